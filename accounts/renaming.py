"""Taking a name, and reporting one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.urls import reverse

from accounts import names, notices
from accounts.errors import InvalidError
from accounts.models import NameReport, Player

_TAKEN = "That name, or one that looks just like it, is taken."


def check_name(name: str, player: Player | None = None) -> str:
    """The name as it would be stored, if the player may have it."""
    name = Player.normalize_username(name)
    names.validate_name(name)
    alike = Q(name_key=names.name_key(name)) | Q(name_shape=names.name_shape(name))
    if any(holder != player for holder in Player.objects.filter(alike)):
        raise ValidationError(_TAKEN, "username_taken")
    return name


@contextmanager
def claiming_name() -> Iterator[None]:
    """Around a save: the database settles it when two ask for one name together."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise InvalidError(_TAKEN) from None


def rename(player: Player, name: str) -> None:
    with claiming_name():
        Player.objects.filter(pk=player.pk).update(
            username=name, name_key=names.name_key(name), name_shape=names.name_shape(name)
        )
    player.refresh_from_db(fields=["username", "name_key", "name_shape"])


def report_name(reporter: Player, player: Player, reason: str) -> None:
    if reporter == player:
        raise InvalidError("That is your own name.")
    NameReport.objects.get_or_create(
        reporter=reporter, player=player, name=player.username, defaults={"reason": reason}
    )


@transaction.atomic
def take_name_away(player: Player) -> None:
    """Give a neutral name in place of a reported one, and say so."""
    rename(player, f"player-{secrets.token_hex(4)}")
    player.name_reports.update(handled=True)
    text = "Your name was reported and has been replaced. Please choose another."
    notices.notify(player, "renamed", None, reverse("accounts:rename"), text, key=player.username)
