"""All mail waits in the database until the `mail` queue's worker hands it to the server."""

import logging
import time
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import formataddr, make_msgid, parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import notices
from accounts.models import Letter, Notice, Player
from common import identity

logger = logging.getLogger(__name__)

TRIED_FOR = timedelta(days=1)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=10)
_CLAIMED_FOR = timedelta(minutes=3)  # Longer than the server can keep one letter waiting.
_SECONDS_A_ROUND = 30
_UNDELIVERED = "mail_undelivered"


def has_mail_server() -> bool:
    """Without one, letters are only printed, and no page offers mail."""
    return settings.EMAIL_BACKEND != "django.core.mail.backends.console.EmailBackend"


@transaction.atomic
def post(
    player: Player, kind: str, message: mail.EmailMessage, until: datetime | None = None
) -> None:
    """Queue a message in plain text, in place of one of its kind that the player still awaits."""
    (address,) = message.to
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    withdraw(player.pk, kind)
    Letter.objects.create(
        player=player,
        kind=kind,
        address=address,
        subject=str(message.subject),
        body=str(message.body),
        headers={"Message-ID": make_msgid(domain=sender.split("@")[-1]), **message.extra_headers},
        expires_at=until or timezone.now() + TRIED_FOR,
    )


def withdraw(player_id: int, kind: str) -> None:
    Letter.objects.filter(player=player_id, kind=kind).delete()


def awaiting(kind: str) -> QuerySet[Player]:
    return Player.objects.filter(letters__kind=kind)


def undelivered_since(moment: datetime) -> int:
    """How many players have had a letter given up, and none sent after it."""
    return Notice.objects.filter(kind=_UNDELIVERED, created_at__gte=moment).count()


def send_due() -> None:
    for expired in Letter.objects.filter(expires_at__lte=timezone.now()):
        _give_up(expired, "it has waited too long")
    if not _due().exists():
        return
    server = mail.get_connection()
    try:
        server.open()  # Before any claim, so that a restart during this wait delays nothing.
    except OSError as error:
        logger.warning("The mail server cannot be used, and will be tried again: %r", error)
        for attempts in set(_due().values_list("attempts", flat=True)):
            _put_off(_due().filter(attempts=attempts), attempts)
    else:
        stop_at = time.monotonic() + _SECONDS_A_ROUND
        # The newest first: a reset must not wait behind an evening's reminders.
        while time.monotonic() < stop_at and (letter := _due().order_by("pk").last()):
            if _claim(letter) and not _send(letter, server):
                break
    finally:
        with suppress(OSError):
            server.close()


def _due() -> QuerySet[Letter]:
    return Letter.objects.filter(due_at__lte=timezone.now())


def _claim(letter: Letter) -> bool:
    """Of two workers, only one can move the row on. If that one dies, it falls due again."""
    return bool(_due().filter(pk=letter.pk).update(due_at=timezone.now() + _CLAIMED_FOR))


def _send(letter: Letter, server: BaseEmailBackend) -> bool:
    """Whether it went. If not, the connection may be of no more use."""
    try:
        _message(letter, server).send()
    except (OSError, ValueError) as error:
        if _is_final(error):
            _give_up(letter, repr(error))
        else:
            logger.warning("An email could not be sent, and will be tried again: %r", error)
            _put_off(Letter.objects.filter(pk=letter.pk), letter.attempts)
        return False
    letter.delete()
    Notice.objects.filter(player=letter.player_id, kind=_UNDELIVERED).delete()
    return True


def _message(letter: Letter, server: BaseEmailBackend) -> mail.EmailMessage:
    """From the site by name, with its organiser's contact for an answer."""
    site = identity.current()
    name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    signature = f"\n\n-- \n{site.name}\n{site.contact}\n" if site.contact else ""
    return mail.EmailMessage(
        letter.subject,
        letter.body + signature,
        settings.DEFAULT_FROM_EMAIL if name else formataddr((site.name, sender)),
        to=[letter.address],
        reply_to=[site.email] if site.email else [],
        headers=letter.headers,
        connection=server,
    )


def _is_final(error: Exception) -> bool:
    """Whether the letter itself is at fault. The server's troubles, and ours, can be mended."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    if isinstance(error, SMTPDataError):
        return error.smtp_code >= 500
    return not isinstance(error, OSError)


def _put_off(letters: QuerySet[Letter], attempts: int) -> None:
    wait = min(_FIRST_WAIT * 2 ** min(attempts, 10), _LONGEST_WAIT)
    letters.update(attempts=F("attempts") + 1, due_at=timezone.now() + wait)


@transaction.atomic
def _give_up(letter: Letter, reason: str) -> None:
    if Letter.objects.filter(pk=letter.pk).delete()[0]:
        logger.warning("An email to player %s is given up: %s", letter.player_id, reason)
        notices.notify(letter.player, _UNDELIVERED, None, reverse("account_email"))
