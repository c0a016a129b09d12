"""A player's rows hang from a game, so they follow a guest who signs in and go with an account."""

import msgspec
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Game, Round
from solver.judging import Case, Findings, Option, Sign, Trials


class Job(models.Model):
    """Work for the solver. A worker claims it by putting off ``due_at``, so none is ever lost."""

    due_at = models.DateTimeField(null=True, blank=True, default=timezone.now)  # Null once done.
    claims = models.PositiveSmallIntegerField(default=0)  # Since progress was last stored.

    class Meta:
        abstract = True
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="%(class)s_due")
        ]

    @property
    def done(self) -> bool:
        return self.due_at is None


class Review(Job):
    class Stage(models.IntegerChoices):
        """What is being worked out. Earlier stages are served first."""

        LOSING_MOVE = 0
        BRANCHES = 1
        SKILL = 2

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.LOSING_MOVE)
    stored = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)
    rationed = models.BooleanField(default=False)  # Waiting for the player's solver time.
    party = models.CharField(max_length=32, blank=True, db_default="")  # Whose turns it takes.
    accuracy = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"review of {self.game_id}"

    def findings(self) -> Findings:
        return msgspec.convert(self.stored, Findings)


class Slip(Job):
    """Where one run of a daily first threw the win away, if it did."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="slip")
    round = models.ForeignKey(Round, models.CASCADE, related_name="slips")
    line = models.TextField(blank=True)  # From the deal, to the losing move.
    position = models.CharField(max_length=160, blank=True)  # The key of the one it led to.
    # The points of honest odds that it gave away: 0 for bad luck, and null if it was not judged.
    cost = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"slip in {self.game_id}"


class Puzzle(models.Model):
    """A position where the player went wrong, and had seen enough to do better."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="puzzles")
    position = models.CharField(max_length=160)
    opening = models.TextField(blank=True)
    unseen = models.CharField(max_length=155, blank=True)
    stored = models.JSONField()
    owed = models.PositiveSmallIntegerField(default=1)  # Right answers until it is learned.
    tries = models.PositiveIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)
    last_answer = models.TextField(blank=True)
    due_at = models.DateTimeField(null=True, blank=True, default=timezone.now)  # Null if learned.

    def __str__(self) -> str:
        return f"puzzle {self.pk}"

    @property
    def options(self) -> list[Option]:
        """The move made in the game comes first."""
        return msgspec.convert(self.stored, list[Option])


class Scrutiny(Job):
    """What one run of a daily shows of knowing too much."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="scrutiny")
    stored = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"scrutiny of {self.game_id}"

    @property
    def found(self) -> dict[Sign, Trials]:
        return msgspec.convert(self.stored, dict[Sign, Trials])


class Flag(models.Model):
    """A ranked run that was too fast for a person, or knew too much. It waits for an admin."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="flag")
    ms_a_move = models.PositiveIntegerField(null=True, blank=True)  # If it was too fast.
    stored = models.JSONField(null=True, blank=True)  # If it knew too much.
    earlier = models.ManyToManyField(Game, "later_flags", blank=True)  # The case's other runs.
    created_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    class Meta:
        verbose_name = "flagged run"

    def __str__(self) -> str:
        return f"flag on {self.game_id}"

    @property
    def case(self) -> Case | None:
        return msgspec.convert(self.stored, Case) if self.stored else None

    @property
    def runs(self) -> list[Game]:
        return [*self.earlier.all(), self.game]


class Download(models.Model):
    """A closed day's file. It follows from the results, so it can always be made again."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="download")
    board = models.CharField(max_length=64)  # A fingerprint of the rows that it was made from.
    digest = models.CharField(max_length=64)
    gzipped = models.BinaryField()

    def __str__(self) -> str:
        return f"download of round {self.round_id}"
