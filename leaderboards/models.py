"""Results, points and streaks are derived from the games, and `manage rebuild` remakes them.

Each `by_...` column sorts one board, lowest first. A row is on that board when it is not null.
"""

from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from engine import Outcome
from games.models import Game, Round
from leaderboards.head_to_head import Placings
from leaderboards.streak_rules import History

EITHER = "either"  # In place of a solitaire's name: the streak that any daily keeps going.


def _board_index(name: str, board: list[str], key: str, *filters: str) -> models.Index:
    """Holds all that counting and paging read, so neither touches the table."""
    on_board = Q(**{f"{key}__isnull": False})
    return models.Index(fields=[*board, key, "player", *filters], condition=on_board, name=name)


class Result(models.Model):
    """An ended run of a daily or a contest."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="result")
    round = models.ForeignKey(Round, models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    solitaire = models.CharField(max_length=16)
    day = models.DateField(null=True, blank=True)

    won = models.BooleanField()
    total = models.PositiveIntegerField()
    strokes = models.PositiveIntegerField()
    hints = models.PositiveIntegerField()
    undos = models.PositiveIntegerField()
    cards_left = models.PositiveSmallIntegerField()
    ms = models.PositiveBigIntegerField()
    score = models.PositiveIntegerField(null=True, blank=True)

    points = models.PositiveSmallIntegerField()
    unaided = models.BooleanField()
    struck = models.BooleanField(default=False)  # By an admin, or for being played by a token.
    by_total = models.BigIntegerField(null=True, blank=True)
    by_time = models.BigIntegerField(null=True, blank=True)
    by_score = models.BigIntegerField(null=True, blank=True)
    announced = models.BooleanField(default=True)  # Every step of its ending has been taken.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_result")]
        indexes = [
            _board_index("result_by_total", ["round"], "by_total", "unaided"),
            _board_index("result_by_time", ["round"], "by_time", "unaided"),
            _board_index("result_by_score", ["round"], "by_score", "unaided"),
            models.Index(fields=["player", "day", "solitaire"], name="result_history"),
            models.Index(fields=["id"], condition=Q(announced=False), name="result_unannounced"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.round}"

    @property
    def outcome(self) -> Outcome:
        return Outcome(*(getattr(self, name) for name in Outcome._fields))


class Strike(models.Model):
    """An admin's ruling that a run counts for nothing. Kept apart, so a rebuild honours it."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="strike")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"strike of {self.game_id}"


class Tally(models.Model):
    """A player's points at one solitaire in a week, in a month or in all time."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tallies", db_index=False)
    solitaire = models.CharField(max_length=16)
    period = models.CharField(max_length=8)
    points = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    by_points = models.IntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "solitaire", "period"], name="one_tally")
        ]
        indexes = [_board_index("tally_by_points", ["solitaire", "period"], "by_points")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points} at {self.solitaire} in {self.period}"


class Streak(models.Model):
    """A player's dailies at one solitaire, or at either, and the streak that they make."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="streaks", db_index=False)
    solitaire = models.CharField(max_length=16)

    # Both texts have one letter for each date from `first_day`.
    first_day = models.DateField()
    results = models.TextField()
    marks = models.TextField()  # The results, with freezes and bridged dates drawn in.

    current = models.PositiveIntegerField(default=0)
    best = models.PositiveIntegerField(default=0)
    freezes = models.PositiveSmallIntegerField(default=0)
    unbroken_since = models.DateField(null=True, blank=True)  # No missed date, frozen or not.
    review_at = models.DateTimeField(null=True, blank=True)  # When time alone may change all this.
    by_current = models.IntegerField(null=True, blank=True)
    by_best = models.IntegerField(null=True, blank=True)

    # For one solitaire only. Last, since it is long and seldom read.
    keys = models.BinaryField(default=b"")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "solitaire"], name="one_streak")]
        indexes = [
            _board_index("streak_by_current", ["solitaire"], "by_current"),
            _board_index("streak_by_best", ["solitaire"], "by_best"),
            models.Index(
                fields=["review_at"], condition=Q(review_at__isnull=False), name="streak_due"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.current} at {self.solitaire}"

    @property
    def history(self) -> History:
        return History(self.first_day, self.results)

    @property
    def calendar(self) -> History:
        return History(self.first_day, self.marks)

    @property
    def placings(self) -> Placings:
        return Placings(self.first_day, bytes(self.keys))


class Reminder(models.Model):
    """When a player's next evening reminder is due. Whoever has a row is not offered one again."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="reminder")
    due_at = models.DateTimeField(db_index=True)
    sent_for = models.DateField(null=True, blank=True)
    site_url = models.TextField()  # Where they asked, for links if the site has no set address.
    by_email = models.BooleanField(default=True, db_default=True)
    last_told = models.JSONField(default=dict)  # For each topic, the last notice that was pushed.

    def __str__(self) -> str:
        return f"reminder for {self.player}"


class Device(models.Model):
    """A browser's subscription to push reminders. It ends with the session that made it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    topics = models.JSONField(default=list)
    site_url = models.TextField()

    def __str__(self) -> str:
        return f"device of {self.player}"


class Push(models.Model):
    """A reminder that has yet to reach a device's push service."""

    device = models.OneToOneField(Device, models.CASCADE, related_name="push")
    topic = models.CharField(max_length=16)
    message = models.JSONField()
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"push to {self.device}"


class PushKeys(models.Model):
    """The site's one VAPID pair, in PEM. Every subscription is bound to it, so it never changes."""

    private = models.TextField()
    public = models.TextField()
    for_browsers = models.TextField()  # The public key, as `applicationServerKey`.

    def __str__(self) -> str:
        return self.for_browsers


class RankIndex(models.Model):
    """Which copy of a set of boards Redis must hold to be believed."""

    name = models.CharField(max_length=32, primary_key=True)  # As in `index.sets`.
    copy = models.CharField(max_length=32)
    version = models.PositiveBigIntegerField(default=0)  # 0 while the copy is being made.
    begun_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"index of {self.name}"


class IndexChange(models.Model):
    """A change to a board that Redis has yet to take in. It commits with the change itself."""

    name = models.CharField(max_length=32, db_index=True)  # Of the set.
    member = models.BinaryField()
    present = models.BooleanField()

    def __str__(self) -> str:
        return f"change {self.pk} to {self.name}"
