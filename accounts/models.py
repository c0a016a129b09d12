from datetime import date
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import F, Q
from django.template import Context, Engine
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts import names
from accounts.fields import NameKeyField, NameShapeField


class PlayerManager(UserManager["Player"]):
    def members(self) -> models.QuerySet["Player"]:
        """Those who can be found, befriended and written to: no guests, nobody banned."""
        return self.filter(is_guest=False, is_active=True)

    def rankable(self) -> models.QuerySet["Player"]:
        return self.members().filter(is_bot=False)


class Player(AbstractUser):
    """Someone who plays. A guest is a player without credentials; a banned one is not active."""

    class Visibility(models.TextChoices):
        EVERYONE = "everyone", gettext_lazy("Everyone")
        FRIENDS = "friends", gettext_lazy("Friends only")

    username = models.CharField(
        "name", max_length=names.LONGEST, unique=True, validators=[names.validate_name]
    )
    name_key = NameKeyField(unique=True, editable=False)
    name_shape = NameShapeField(unique=True, editable=False)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False)
    # Closed, and being deleted a little at a time.
    leaving = models.BooleanField(default=False, db_default=False, editable=False)
    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.EVERYONE)
    preferences = models.JSONField(default=dict, blank=True)
    # Read both through `accounts.languages`. The first is empty until the player chooses.
    language = models.CharField(max_length=16, blank=True, default="")
    browsed_language = models.CharField(max_length=16, blank=True, default="", editable=False)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    invite_token = models.CharField(max_length=32, blank=True, editable=False)

    # The zone last chosen. The rest of the last change is kept here too, so that a player's date
    # needs no query: read all of them through `accounts.zones`.
    time_zone = models.CharField(max_length=64, default="UTC")
    earlier_zone = models.CharField(max_length=64, blank=True)
    zone_applies_at = models.DateTimeField(null=True, blank=True)
    first_daily_at = models.DateTimeField(null=True, blank=True)

    has_unsaved_password = False

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        indexes = [
            models.Index(fields=["last_login"], condition=Q(is_guest=True), name="guest_last_seen"),
            models.Index(fields=["id"], condition=Q(leaving=True), name="player_leaving"),
            models.Index(fields=["invite_token"], name="player_by_invite"),
        ]

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        self.has_unsaved_password = True

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return names.tidy(username)

    @property
    def is_rankable(self) -> bool:
        return self.is_active and not self.is_guest and not self.is_bot


class ZoneChange(models.Model):
    """A change of time zone made after the player's first daily."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="zone_changes")
    old_zone = models.CharField(max_length=64)
    new_zone = models.CharField(max_length=64)
    asked_at = models.DateTimeField()
    applies_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.old_zone} to {self.new_zone}"


class Scope(models.TextChoices):
    READ = "read", pgettext_lazy("what a token may do", "Read")
    PLAY = "play", pgettext_lazy("what a token may do", "Play")


class Token(models.Model):
    """A program's key to an account. Only a digest of its secret is kept."""

    LONGEST_NAME = 60

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=LONGEST_NAME)
    scopes = models.JSONField()
    digest = models.CharField(
        max_length=64, unique=True, null=True, blank=True
    )  # Once it is shown.
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)  # To within an hour.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def session_key(self) -> str:
        """What its sockets go by, as a browser's go by their session."""
        return f"token:{self.pk}"

    @property
    def scope_labels(self) -> list[str]:
        return [str(Scope(each).label) for each in self.scopes]


class Tie(models.Model):
    """Something that holds from one player to another."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["player", "other"], name="%(class)s_once"),
            models.CheckConstraint(condition=~Q(player=F("other")), name="%(class)s_of_another"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} to {self.other_id}"


class FriendRequest(Tie):
    """`player` has asked `other`."""


class Friendship(Tie):
    """Stored once from each side, so that a player's friends are one range of one index."""


class Block(Tie):
    """`player` has blocked `other`."""


class Notice(models.Model):
    """A line in a player's inbox. Its sentence is the template ``notices/<kind>.txt``."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=32)
    actor = models.ForeignKey(Player, models.CASCADE, related_name="+", null=True, blank=True)
    parameters = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)
    text = models.CharField(max_length=200, blank=True)  # Release 1.0's English, after the name.
    url = models.CharField(max_length=200)
    key = models.CharField(max_length=128)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "key"], name="notice_once")
        ]
        indexes = [models.Index(fields=["player"], condition=Q(read=False), name="notice_unread")]

    def __str__(self) -> str:
        return self.sentence(str(self.actor or "")).strip()

    def sentence(self, name: str, *, html: bool = False) -> str:
        """In the active language, with this for the actor's name."""
        values = Context({**self.parameters, "name": name, "text": self.text}, autoescape=html)
        if values.get("day"):  # JSON holds a date as text.
            values["day"] = date.fromisoformat(str(values["day"]))
        template = f"notices/{'as_written' if self.text else self.kind}.txt"
        return Engine.get_default().get_template(template).render(values)


class Invitation(models.Model):
    """The organiser's leave to sign up. A player's link for friends is `Player.invite_token`."""

    token = models.CharField(max_length=32, unique=True, editable=False)
    note = models.CharField(max_length=80, blank=True)  # For the organiser alone.
    club_key = models.CharField(max_length=20, blank=True)  # Clubs are a layer above.
    uses = models.PositiveIntegerField()
    used = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.note or f"invitation {self.pk}"

    @property
    def uses_left(self) -> int:
        return self.uses - self.used


class HeldName(models.Model):
    """A name that was given up, and that only its last holder may have for now."""

    digest = models.CharField(max_length=64, db_index=True)
    player = models.ForeignKey(Player, models.SET_NULL, related_name="+", null=True, blank=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"a name held until {self.until}"


class NameReport(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="name_reports")
    name = models.CharField(max_length=names.LONGEST)  # As it was when reported.
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports_made")
    reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reporter", "player", "name"], name="name_report_once")
        ]

    def __str__(self) -> str:
        return self.name


class Letter(models.Model):
    """An email that has yet to reach the mail server."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="letters")
    kind = models.CharField(max_length=64)
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    headers = models.JSONField(default=dict)
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.subject
