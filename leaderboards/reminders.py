"""The evening reminder, for players who ask for it: one a day at most, by push or else by email."""

from datetime import date, datetime, timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts import directory, languages, outbox, zones
from accounts.models import Notice, Player
from common import identity
from common.errors import NotFoundError, RefusedError
from frontend.branding import icon_url
from leaderboards.models import Device, Reminder
from leaderboards.push import devices, topics
from leaderboards.push import outbox as push_outbox
from leaderboards.push.topics import Topic
from leaderboards.streak_today import StreakToday, streak_today

HOURS_OF_WARNING = 5  # Before the player's midnight.
_QUIET_BEFORE_MIDNIGHT = timedelta(hours=2)
_BETWEEN_LOOKS = timedelta(minutes=15)
_LETTER = "reminder"
_SALT = "leaderboards.reminders"


def is_on(player: Player) -> bool:
    """By email."""
    return Reminder.objects.filter(player=player, by_email=True).exists()


def has_answered(player_id: int) -> bool:
    return Reminder.objects.filter(player=player_id).exists()


def note_answer(player: Player, site_url: str) -> None:
    """Whether yes or no. A second look at this evening sends nothing twice."""
    due = {"due_at": _evening(player, zones.today(player)), "site_url": site_url}
    Reminder.objects.update_or_create(
        player=player, defaults=due, create_defaults={**due, "by_email": False}
    )


@transaction.atomic
def turn_on(player: Player, site_url: str) -> None:
    if not directory.verified_email(player):
        raise RefusedError(gettext("Add an email address and verify it first."))
    note_answer(player, site_url)
    Reminder.objects.filter(player=player).update(by_email=True)


def turn_off(player_id: int) -> None:
    Reminder.objects.filter(player=player_id).update(by_email=False)
    outbox.withdraw(player_id, _LETTER)


def stop_all(player_id: int) -> None:
    turn_off(player_id)
    Device.objects.filter(player=player_id).delete()


def reschedule(player: Player) -> None:
    Reminder.objects.filter(player=player).update(due_at=_evening(player, zones.today(player)))


def way_out(player: Player) -> str:
    """A path that stops every reminder without signing in. It never expires."""
    token = signing.Signer(salt=_SALT).sign(str(player.pk))
    return reverse("leaderboards:stop_reminders", args=[token])


def player_id_in(token: str) -> int:
    try:
        return int(signing.Signer(salt=_SALT).unsign(token))
    except signing.BadSignature:
        raise NotFoundError(
            gettext("That link is not whole. Copy all of it from the email.")
        ) from None


def send_due() -> None:
    for player in outbox.awaiting(_LETTER):  # One that is held up may have stopped being true.
        if not _outlook_to_warn_of(player):
            outbox.withdraw(player.pk, _LETTER)
    for player in push_outbox.awaiting(Topic.STREAK):
        if not _outlook_to_warn_of(player):
            push_outbox.withdraw(player.pk, Topic.STREAK)
    due = Reminder.objects.filter(due_at__lte=timezone.now()).select_related("player")
    while batch := list(due[:100]):
        for reminder in batch:
            with languages.writing_to(reminder.player):
                _attend(reminder)


def deliver_pushes() -> None:
    for dead in push_outbox.send_due():
        with transaction.atomic():
            dead.delete()
            if not Device.objects.filter(player=dead.player_id).exists():  # An email may still go.
                unreached = Reminder.objects.filter(player=dead.player_id)
                unreached.update(sent_for=None, due_at=timezone.now())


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
    midnight = zones.next_midnight(player, now)
    next_evening = _evening(player, zones.today(player, midnight))
    if not unclaimed.update(due_at=next_evening):
        return
    if reminder.sent_for == today or not player.is_active:
        return
    wanted, again = devices.topics_wanted(player), now + _BETWEEN_LOOKS
    if _warn_of_streak(reminder, wanted, midnight) or _tell_news(reminder, wanted, midnight):
        reminder.sent_for = today
        reminder.save(update_fields=["sent_for", "last_told"])
    elif topics.any_from_notices(wanted) and again <= midnight - _QUIET_BEFORE_MIDNIGHT:
        reminder.due_at = again  # A friend may yet give a reason.
        reminder.save(update_fields=["due_at"])


def _warn_of_streak(reminder: Reminder, wanted: set[str], until: datetime) -> bool:
    player, by_push = reminder.player, Topic.STREAK in wanted
    if not (by_push or reminder.by_email) or not (outlook := _outlook_to_warn_of(player)):
        return False
    if by_push:
        _push(player, Topic.STREAK, outlook, until)
    elif address := directory.verified_email(player):
        outbox.post(player, _LETTER, _email(reminder, outlook, address), until=until)
    else:
        return False
    return True


def _tell_news(reminder: Reminder, wanted: set[str], until: datetime) -> bool:
    if not (found := topics.news(reminder.player, wanted, reminder.last_told)):
        return False
    topic, notice = found
    reminder.last_told[topic] = notice.pk
    _push(reminder.player, topic, notice, until)
    return True


def _push(player: Player, topic: Topic, about: StreakToday | Notice, until: datetime) -> None:
    for device in player.devices.select_for_update():  # Or a sign-out could take it meanwhile.
        if topic in device.topics:
            push_outbox.post(device, topic, _notification(player, topic, about), until)


def _notification(player: Player, topic: Topic, about: StreakToday | Notice) -> dict[str, str]:
    """As `push-worker.js` reads it."""
    if isinstance(about, Notice):
        title = gettext("It is your turn") if topic == Topic.TURN else identity.current().name
        words = {"title": title, "body": str(about), "url": about.url}
    else:
        words = {"title": _warning(about), "body": about.sentence, "url": "/"}
    stop = {"stop": way_out(player), "stop_label": gettext("Stop reminders")}
    return {**words, **stop, "icon": icon_url()}


def _warning(outlook: StreakToday) -> str:
    days = outlook.streak.current
    return ngettext(
        "Your %(days)d-day streak is at risk", "Your %(days)d-day streak is at risk", days
    ) % {"days": days}


def _outlook_to_warn_of(player: Player) -> StreakToday | None:
    outlook = streak_today(player)
    return outlook if player.is_active and outlook.needs_a_win else None


def _email(reminder: Reminder, outlook: StreakToday, address: str) -> EmailMessage:
    site = settings.SITE_URL or reminder.site_url
    stop = site + way_out(reminder.player)
    context = {"player": reminder.player, "outlook": outlook, "site": site, "stop": stop}
    return EmailMessage(
        _warning(outlook),
        render_to_string("leaderboards/reminder.txt", context),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
