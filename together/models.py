import secrets
from enum import StrEnum

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.models import Deal, Game, Round
from together.clubs.posts.models import Webhook  # noqa: F401 (Django looks for models here.)

KEY_PATTERN = "[0-9a-f]{20}"


def new_key() -> str:
    """The secret in a link."""
    return secrets.token_hex(10)


class Linked(models.Model):
    """Something reached by a link that cannot be guessed."""

    id = models.CharField(primary_key=True, max_length=20, default=new_key, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.model_name} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse(f"together:{self._meta.model_name}", args=[self.id])


class Challenge(Linked):
    round = models.OneToOneField(Round, models.CASCADE, related_name="challenge")
    creator = models.ForeignKey(Player, models.SET_NULL, related_name="challenges", null=True)
    rematch_of = models.ForeignKey(
        "self", models.SET_NULL, related_name="rematches", null=True, blank=True
    )


class Phase(StrEnum):
    LOBBY = "lobby"
    RACING = "racing"  # From the start of the countdown.
    OVER = "over"
    ABANDONED = "abandoned"  # It never started.


class Race(Linked):
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="+")
    round = models.OneToOneField(Round, models.CASCADE, related_name="race", null=True, blank=True)
    creator = models.ForeignKey(Player, models.SET_NULL, related_name="races_made", null=True)
    host = models.ForeignKey(Player, models.SET_NULL, related_name="+", null=True, blank=True)
    minutes = models.PositiveSmallIntegerField()
    watchable = models.BooleanField()
    removed = models.ManyToManyField(Player, related_name="+", blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, related_name="+", null=True, blank=True)
    version = models.PositiveIntegerField(default=0)  # Raised by every change but a move.
    over = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["created_at"], condition=Q(over=False), name="race_open")]

    @property
    def phase(self) -> Phase:
        if self.round_id:
            return Phase.OVER if self.over else Phase.RACING
        return Phase.ABANDONED if self.over else Phase.LOBBY


class Racer(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    game = models.OneToOneField(Game, models.CASCADE, related_name="racer", null=True, blank=True)
    lane = models.PositiveSmallIntegerField()
    ready = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)
    away = models.BooleanField(default=False)
    done = models.BooleanField(default=False)  # The referee has seen that the run ended.
    place = models.PositiveSmallIntegerField(null=True, blank=True)  # Never changed once given.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "player"], name="one_seat_a_race"),
            models.UniqueConstraint(fields=["race", "lane"], name="one_racer_a_lane"),
        ]

    def __str__(self) -> str:
        return f"lane {self.lane} of race {self.race_id}"


class Ghost(models.Model):
    """The pace that a player has chosen to race in one game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="ghost")
    run = models.ForeignKey(
        Game, models.CASCADE, related_name="+", null=True, blank=True
    )  # Or par, or the pro.
    pro = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"ghost in {self.game_id}"


class Presence(models.Model):
    """What a player's friends may know of them right now."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="presence")
    seen_at = models.DateTimeField(null=True, blank=True)
    watchable = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"presence of {self.player_id}"


class Club(Linked):
    name = models.CharField(max_length=40)
    owner = models.ForeignKey(Player, models.SET_NULL, related_name="owned_clubs", null=True)
    members = models.ManyToManyField(Player, through="Membership", related_name="clubs")
    invite_key = models.CharField(max_length=20, default=new_key, unique=True)
    removed = models.ManyToManyField(Player, related_name="+", blank=True)  # Since the last link.
    solitaire = models.CharField(max_length=16)  # Its game, until it has `SeasonRules`.
    first_day = models.DateField()
    season = models.PositiveIntegerField(default=1)  # The first whose cards are not yet final.
    season_closes_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.name


class SeasonRules(models.Model):
    """What a club plays from one season on, until its next such row. See `clubs.schedule`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="season_rules", db_index=False)
    season = models.PositiveIntegerField()
    first_day = models.DateField()  # That season begins on the first playing day from this.
    games = models.JSONField()
    weekdays = models.JSONField()
    length = models.PositiveSmallIntegerField()
    dropped = models.PositiveSmallIntegerField()
    net = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "season"], name="one_rule_a_season")]
        verbose_name_plural = "season rules"

    def __str__(self) -> str:
        return f"rules of club {self.club_id} from season {self.season}"


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player_id} in club {self.club_id}"


class Card(models.Model):
    """One player's line on a season's scorecard. It is stored once the season has closed."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="cards", db_index=False)
    season = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="season_cards")
    holes = models.JSONField()  # [mark, strokes over par], by day and then by game.
    dropped = models.JSONField(default=list)  # The places in `holes` that do not count.
    handicaps = models.JSONField(default=dict)  # By game, in a net season.
    score = models.IntegerField()
    rank = models.PositiveSmallIntegerField(null=True, blank=True)  # None with no hole played.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "season", "player"], name="one_card_a_season")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in season {self.season} of club {self.club_id}"
