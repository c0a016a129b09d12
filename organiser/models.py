import secrets
from typing import Any

from django.db import models
from django.utils import timezone

from accounts.models import Player


class Site(models.Model):
    """The one row behind `common.identity`, once the organiser has edited anything."""

    revision = models.CharField(max_length=16, editable=False)
    name = models.CharField(max_length=40, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    privacy = models.TextField(max_length=20_000, blank=True)
    announcement = models.TextField(max_length=300, blank=True)
    logo = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.revision = secrets.token_hex(8)
        super().save(**options)


class Deed(models.Model):
    """Something that an admin did. It outlives both accounts, but names neither once it is gone."""

    class Kind(models.TextChoices):
        RENAMED = "renamed"
        NAME_KEPT = "name_kept"
        WAY_BACK = "way_back"
        PASSWORD_SET = "password_set"
        SIGN_IN_EDITED = "sign_in_edited"
        BANNED = "banned"
        UNBANNED = "unbanned"
        MARKED_AS_BOT = "marked_as_bot"
        MARKED_AS_HUMAN = "marked_as_human"
        MADE_ADMIN = "made_admin"
        DELETED = "deleted"
        STRUCK = "struck"
        RESTORED = "restored"
        RUNS_KEPT = "runs_kept"
        CLUB_EDITED = "club_edited"
        BACKED_UP = "backed_up"

    kind = models.CharField(max_length=16, choices=Kind)
    admin = models.ForeignKey(Player, models.SET_NULL, related_name="+", null=True, blank=True)
    by_command = models.BooleanField(default=False)
    player = models.ForeignKey(Player, models.SET_NULL, related_name="deeds", null=True, blank=True)
    detail = models.TextField(blank=True)  # Names and dates, which need no translating.
    done_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} at {self.done_at}"
