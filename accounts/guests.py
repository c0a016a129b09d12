"""Guests: players without credentials, known only to one browser's session."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.moderation import delete_account
from accounts.signals import guest_joined

KEPT_FOR = timedelta(days=90)
_VISITS_NOTED_EVERY = timedelta(days=1)


def new_guest() -> Player:
    name = f"guest-{secrets.token_hex(8)}"
    return Player.objects.create_user(name, is_guest=True, last_login=timezone.now())


def returning_guest(guest_id: int) -> Player | None:
    guest = Player.objects.filter(pk=guest_id, is_guest=True, is_active=True).first()
    now = timezone.now()
    if guest and now - (guest.last_login or guest.date_joined) > _VISITS_NOTED_EVERY:
        Player.objects.filter(pk=guest.pk).update(last_login=now)
    return guest


@transaction.atomic
def join(guest_id: int, player: Player) -> None:
    """Give the player all that the guest has. The player's own preferences win."""
    guest = Player.objects.select_for_update().filter(pk=guest_id, is_guest=True).first()
    if guest is None:
        return
    player.preferences = {**guest.preferences, **player.preferences}
    player.save(update_fields=["preferences"])
    guest_joined.send(Player, guest=guest, player=player)
    delete_account(guest)


def delete_stale_guests(at_most: int = 2000) -> None:
    """Each in a transaction of its own, so that moves never wait long behind it."""
    stale = Player.objects.filter(is_guest=True, last_login__lt=timezone.now() - KEPT_FOR)
    for guest in stale[:at_most]:
        delete_account(guest)
