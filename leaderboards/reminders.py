"""The evening email, for players who ask for it, when their streak is at risk."""

from datetime import date, datetime, timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import directory, outbox, zones
from accounts.models import Player
from common.errors import NotFoundError, RefusedError
from leaderboards.models import Reminder
from leaderboards.outlook import Outlook, outlook_of

HOURS_OF_WARNING = 5  # Before the player's midnight.
_LETTER = "reminder"
_SALT = "leaderboards.reminders"


def is_on(player: Player) -> bool:
    return Reminder.objects.filter(player=player).exists()


def turn_on(player: Player, site_url: str) -> None:
    if not directory.verified_email(player):
        raise RefusedError("Add an email address and verify it first.")
    defaults = {"due_at": _evening(player, zones.today(player)), "site_url": site_url}
    Reminder.objects.get_or_create(player=player, defaults=defaults)


def turn_off(player_id: int) -> None:
    Reminder.objects.filter(player=player_id).delete()
    outbox.withdraw(player_id, _LETTER)


def reschedule(player: Player) -> None:
    Reminder.objects.filter(player=player).update(due_at=_evening(player, zones.today(player)))


def way_out(player: Player) -> str:
    """A path that stops the reminder without signing in. It never expires."""
    token = signing.Signer(salt=_SALT).sign(str(player.pk))
    return reverse("leaderboards:stop_reminders", args=[token])


def player_id_in(token: str) -> int:
    try:
        return int(signing.Signer(salt=_SALT).unsign(token))
    except signing.BadSignature:
        raise NotFoundError("That link is not whole. Copy all of it from the email.") from None


def send_due() -> None:
    for player in outbox.awaiting(_LETTER):  # One that is held up may have stopped being true.
        if not _outlook_to_warn_of(player):
            outbox.withdraw(player.pk, _LETTER)
    due = Reminder.objects.filter(due_at__lte=timezone.now()).select_related("player")
    while batch := list(due[:100]):
        for reminder in batch:
            _attend(reminder)


def _evening(player: Player, day: date) -> datetime:
    return zones.day_starts_at(player, day + zones.DAY) - timedelta(hours=HOURS_OF_WARNING)


@transaction.atomic
def _attend(reminder: Reminder) -> None:
    player, now = reminder.player, timezone.now()
    today = zones.today(player, now)
    unclaimed = Reminder.objects.filter(pk=reminder.pk, due_at=reminder.due_at)
    if now < (evening := _evening(player, today)):  # The evening it was due has been missed.
        unclaimed.update(due_at=evening)
        return
    # Of two workers, only one can move the row on from the time that both read.
    next_evening = _evening(player, zones.today(player, zones.next_midnight(player, now)))
    if not unclaimed.update(due_at=next_evening, sent_for=today) or reminder.sent_for == today:
        return
    outlook, address = _outlook_to_warn_of(player), directory.verified_email(player)
    if outlook and address:
        midnight = zones.next_midnight(player, now)
        outbox.post(player, _LETTER, _email(reminder, outlook, address), until=midnight)


def _outlook_to_warn_of(player: Player) -> Outlook | None:
    outlook = outlook_of(player)
    return outlook if player.is_active and outlook.needs_a_win else None


def _email(reminder: Reminder, outlook: Outlook, address: str) -> EmailMessage:
    site = settings.SITE_URL or reminder.site_url
    stop = site + way_out(reminder.player)
    context = {"player": reminder.player, "outlook": outlook, "site": site, "stop": stop}
    return EmailMessage(
        f"Your {outlook.streak.current}-day streak is at risk",
        render_to_string("leaderboards/reminder.txt", context),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
