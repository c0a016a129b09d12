"""A game is its deal, an append-only log of commands, and its hints. The rest is derived."""

import uuid
from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from engine import RULE_SETS, Action, Cards, Entry, Line, Outcome, Rules, Status, parse_deal
from games.faces import face_of


class Mode(models.TextChoices):
    DAILY = "daily"
    CONTEST = "contest"
    CASUAL = "casual"


class Deal(models.Model):
    """Fifty-two cards under one rule set, with what the solver has found out about them."""

    class Pool(models.TextChoices):
        FRESH = "fresh"  # Nobody has seen it.
        DEALT = "dealt"  # Still good for players who have not met it.
        SECRET = "secret"  # For a contest.

    rules_key = models.CharField(max_length=32)
    cards = models.CharField(max_length=155, db_index=True)
    number = models.CharField(max_length=20, blank=True)  # Text, as they outgrow 64 bits.
    verdict = models.CharField(max_length=10, blank=True)  # Blank until it is solved.
    line = models.TextField(blank=True)  # The par line.
    par = models.PositiveSmallIntegerField(null=True, blank=True)
    par_proven = models.BooleanField(default=False)
    pro_line = models.TextField(blank=True, default="", db_default="")  # If picked as fair.
    plain_win_rate = models.FloatField(null=True, blank=True)
    level = models.CharField(max_length=6, blank=True)
    pool = models.CharField(max_length=6, choices=Pool, blank=True)
    unchecked = models.BooleanField(default=False)  # Dealt at random, at the player's wish.
    typed_in = models.BooleanField(default=False, db_default=False)  # A player gave its cards.

    class Meta:
        indexes = [models.Index(fields=["pool", "rules_key", "level"], name="deal_pool")]

    def __str__(self) -> str:
        return f"{self.rules_key} deal {self.pk}"

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.rules_key]

    @property
    def deck(self) -> Cards:
        return parse_deal(self.cards)

    @property
    def par_line(self) -> Line:
        return self.rules.parse_line(self.line)

    @property
    def pro_moves(self) -> Line:
        return self.rules.parse_line(self.pro_line)

    @property
    def pro_total(self) -> int | None:
        """The pro takes no hint and undoes nothing, so its total is the length of its line."""
        return len(self.pro_line.split()) or None


class Round(models.Model):
    """A secret deal that each player may play once for rank: a daily or a contest."""

    deal = models.OneToOneField(Deal, models.PROTECT, related_name="round")
    solitaire = models.CharField(max_length=16)
    day = models.DateField(null=True, blank=True)  # Dailies only.
    salt = models.CharField(max_length=32)  # For the hash that is published before it opens.
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField(db_index=True)
    face = models.CharField(max_length=32, db_index=True, editable=False, db_default="")
    hints_allowed = models.BooleanField(default=True)
    settled = models.BooleanField(default=False)  # It has closed, and every run has been ended.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["solitaire", "day"], name="one_daily_a_day")]
        indexes = [
            models.Index(fields=["closes_at"], condition=Q(settled=False), name="round_unsettled")
        ]

    def __str__(self) -> str:
        return f"{self.solitaire} {self.day or f'contest {self.pk}'}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.face = face_of(self.deal.rules, self.deal.deck)
        super().save(*args, **kwargs)

    @property
    def mode(self) -> Mode:
        return Mode.DAILY if self.day else Mode.CONTEST

    @property
    def closed(self) -> bool:
        return timezone.now() >= self.closes_at


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    round = models.ForeignKey(
        Round, models.PROTECT, related_name="games", null=True, blank=True, db_index=False
    )
    status = models.CharField(max_length=8, default=Status.PLAYING.value)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)  # When its cards were first sent.
    ended_at = models.DateTimeField(null=True, blank=True)
    played = models.BooleanField(default=False)  # A move has been made.
    # Begun part-way, or shown its solution, so winning it counts for nothing.
    practice = models.BooleanField(default=False)
    solution_shown = models.BooleanField(default=False, db_default=False)
    # It already counted when its solution was shown, so it stays in statistics, as not won.
    forfeited = models.BooleanField(default=False, db_default=False)

    # Played on a lent deal, so its hints and times are only its device's word.
    offline = models.BooleanField(default=False, db_default=False)

    # A ranked run in which a token made a command, so that it counts for nothing.
    by_bot = models.BooleanField(default=False, db_default=False)

    # A casual game's clock when a table last stored it. Its commands may have got further.
    clock_ms = models.PositiveBigIntegerField(default=0, db_default=0)
    tables_in_view = models.PositiveIntegerField(default=0, db_default=0)  # Too many after a crash.

    # The outcome, written as the game ends.
    total = models.PositiveIntegerField(default=0)
    strokes = models.PositiveIntegerField(default=0)
    hints = models.PositiveIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    cards_left = models.PositiveSmallIntegerField(default=0)
    ms = models.PositiveBigIntegerField(default=0)
    score = models.PositiveIntegerField(null=True, blank=True)

    packed = models.BooleanField(default=False, db_default=False, editable=False)  # Its log is.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_run_a_round")]
        indexes = [
            models.Index(fields=["player", "status"], name="game_by_player"),
            models.Index(
                fields=["ended_at"],
                condition=Q(packed=False, ended_at__isnull=False),
                name="game_to_pack",
            ),
            models.Index(fields=["player", "created_at"], name="game_history"),
        ]

    def __str__(self) -> str:
        return str(self.id)

    def get_absolute_url(self) -> str:
        return f"/play/{self.id}/"

    @property
    def mode(self) -> Mode:
        return self.round.mode if self.round else Mode.CASUAL

    @property
    def ended(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def won(self) -> bool:
        return self.status == Status.WON

    @property
    def ran_out(self) -> bool:
        """It was still open when its round closed."""
        if self.round is None or self.ended_at is None or self.won:
            return False
        return self.round.closes_at - self.ended_at < timedelta(milliseconds=1)

    @property
    def outcome(self) -> Outcome:
        figures = (getattr(self, name) for name in Outcome._fields[1:])
        return Outcome(self.won, *figures)


class Command(models.Model):
    """An accepted command. The key settles races between tabs and processes."""

    pk = models.CompositePrimaryKey("game_id", "version")
    game = models.ForeignKey(Game, models.CASCADE, related_name="commands", db_index=False)
    version = models.PositiveIntegerField()  # The game's version after it, from 1.
    action = models.CharField(max_length=7)
    ms = models.PositiveBigIntegerField()  # On the game's clock, pauses included.
    move = models.CharField(max_length=4, blank=True)
    auto = models.BooleanField(default=False)
    client_id = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"{self.version}: {self.move or self.action}"

    @property
    def entry(self) -> Entry:
        return Entry(Action(self.action), self.ms, self.move, self.auto)


class Hint(models.Model):
    """A hint that was given, and so paid for. Asking again in the same position is free."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="given_hints", db_index=False)
    position = models.CharField(max_length=160)
    version = models.PositiveIntegerField()  # When it was first asked for.
    line = models.TextField(blank=True)  # The proven win that it began, if any.
    client_id = models.CharField(max_length=64, blank=True)  # Of the latest request for it.
    given_at = models.DateTimeField(default=timezone.now)  # Most recently.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="one_hint_a_position")
        ]

    def __str__(self) -> str:
        return f"hint at version {self.version}"


class PackedLog(models.Model):
    """What an ended game's commands and hints become. Read either through `games.log`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="packed_log")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"log of {self.game_id}"


class Loan(models.Model):
    """A deal that a player's devices hold, with its solution, for play with no signal."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="loans")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="loans")
    lent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"loan of {self.deal}"
