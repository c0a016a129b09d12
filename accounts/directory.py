"""Finding players by name, and who may see whose profile."""

import sys

from allauth.account.models import EmailAddress
from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts.blocks import is_blocked
from accounts.friends import are_friends
from accounts.models import Block, Player
from accounts.names import LONGEST, name_key
from common.errors import NotFoundError


def _searchable(text: str) -> str:
    """Empty for text that is in no name, some of which a database would choke on."""
    text = text.strip()
    key = name_key(text) if len(text) <= LONGEST else ""
    return key if key.isprintable() else ""


def member_named(name: str) -> Player | None:
    return Player.objects.members().filter(name_key=_searchable(name)).first()


def find_player(name: str) -> Player:
    if player := member_named(name):
        return player
    raise NotFoundError(gettext("No player has that name."))


def names_beginning(text: str) -> QuerySet[Player]:
    prefix = _searchable(text)
    if not prefix:
        return Player.objects.none()
    found = Player.objects.members().filter(name_key__startswith=prefix)
    if connection.vendor == "sqlite":  # Its LIKE cannot use the index, but a range can.
        found = found.filter(name_key__range=(prefix, prefix + chr(sys.maxunicode)))
    return found.order_by("name_key")


def accounts_like(text: str) -> QuerySet[Player]:
    """For organisers: any part of a name will do, and the banned are found too."""
    part = _searchable(text)
    found = Player.objects.filter(is_guest=False, name_key__contains=part)
    return found if part else found.none()


def search(text: str, viewer: Player | None = None, limit: int = 10) -> list[Player]:
    """Members whose names begin with the text, without the viewer and any who blocked them."""
    found = names_beginning(text)
    if viewer:
        blockers = Block.objects.filter(other=viewer).values("player")
        found = found.exclude(pk=viewer.pk).exclude(pk__in=blockers)
    return list(found[:limit])


def may_see_profile(viewer: Player | None, owner: Player) -> bool:
    if viewer == owner:
        return True
    if owner.is_guest or not owner.is_active or (viewer and is_blocked(viewer, owner)):
        return False
    if owner.visibility == Player.Visibility.EVERYONE:
        return True
    return viewer is not None and are_friends(viewer, owner)


def verified_email(player: Player) -> str | None:
    addresses = EmailAddress.objects.filter(user=player, verified=True)
    address: str | None = addresses.values_list("email", flat=True).first()
    return address
