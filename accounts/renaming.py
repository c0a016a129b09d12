"""Taking a name, and reporting one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import ceil

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, ngettext

from accounts import held_names, names, notices
from accounts.models import NameReport, Player
from accounts.reserved_names import is_reserved
from accounts.signals import name_changed, name_changing
from common.errors import InvalidError

_TAKEN = gettext_lazy("That name, or one that looks just like it, is taken.")


def check_name(name: str, player: Player | None = None) -> str:
    """The name as it would be stored, if the player may have it."""
    name = Player.normalize_username(name)
    names.validate_name(name)
    if is_reserved(name) and not _may_look_official(player, name):
        raise ValidationError(
            gettext("That name is reserved, as it looks like the site’s own."), "reserved"
        )
    alike = Q(name_key=names.name_key(name)) | Q(name_shape=names.name_shape(name))
    if any(holder != player for holder in Player.objects.filter(alike)):
        raise ValidationError(_TAKEN, "username_taken")
    if until := held_names.held_until(name, player):
        raise ValidationError(_held_for(until - timezone.now()), "username_taken")
    return name


def _held_for(wait: timedelta) -> str:
    hours = ceil(wait / timedelta(hours=1))
    return ngettext(
        "That name, or one just like it, has played a daily that is still open. "
        "It will be free within %(hours)d hour.",
        "That name, or one just like it, has played a daily that is still open. "
        "It will be free within %(hours)d hours.",
        hours,
    ) % {"hours": hours}


def _may_look_official(player: Player | None, name: str) -> bool:
    return player is not None and (player.is_staff or player.name_key == names.name_key(name))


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
        name_changing.send(Player, player=player)
        Player.objects.filter(pk=player.pk).update(
            username=name, name_key=names.name_key(name), name_shape=names.name_shape(name)
        )
    player.refresh_from_db(fields=["username", "name_key", "name_shape"])
    name_changed.send(Player, player=player)
    notices.withdraw(player, "renamed", None)


def report_name(reporter: Player, player: Player, reason: str) -> None:
    if reporter == player:
        raise InvalidError(gettext("That is your own name."))
    # One that was handled opens again: the name is back, or was wrongly let stand.
    NameReport.objects.update_or_create(
        reporter=reporter,
        player=player,
        name=player.username,
        defaults={"reason": reason, "handled": False, "created_at": timezone.now()},
    )


@transaction.atomic
def take_name_away(player: Player) -> None:
    """Give a neutral name in place of a reported one, and say so."""
    rename(player, f"player-{secrets.token_hex(4)}")
    player.name_reports.update(handled=True)
    notices.notify(player, "renamed", None, reverse("accounts:rename"), key=player.username)
