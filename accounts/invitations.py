"""The organiser's invitations to the site. A player's own link is in `friend_links`."""

import secrets
from datetime import timedelta

import segno
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accounts.models import Invitation
from common.errors import InvalidError

MOST_USES = 10_000
MOST_DAYS = 365
NOTE_LENGTH = 80
USUAL_DAYS = 14


def make(uses: int = 1, days: int = USUAL_DAYS, note: str = "", club_key: str = "") -> Invitation:
    """Whoever uses it joins the club with this key, if there is one."""
    if not 1 <= uses <= MOST_USES:
        raise InvalidError(_("An invitation has from 1 to %(most)s uses.") % {"most": MOST_USES})
    if not 1 <= days <= MOST_DAYS:
        raise InvalidError(_("An invitation lasts from 1 to %(most)s days.") % {"most": MOST_DAYS})
    if len(note := " ".join(note.split())) > NOTE_LENGTH:
        raise InvalidError(_("A note has at most %(most)s characters.") % {"most": NOTE_LENGTH})
    return Invitation.objects.create(
        token=secrets.token_urlsafe(16),
        uses=uses,
        expires_at=timezone.now() + timedelta(days=days),
        note=note,
        club_key=club_key,
    )


def usable() -> QuerySet[Invitation]:
    """Those that would admit somebody now, newest first."""
    unspent = Invitation.objects.filter(revoked=False, used__lt=F("uses"))
    return unspent.filter(expires_at__gt=timezone.now()).order_by("-pk")


def revoke(invitation_id: int) -> None:
    Invitation.objects.filter(pk=invitation_id).update(revoked=True)


def link(invitation: Invitation, site_url: str) -> str:
    return site_url + reverse("accounts:welcome", args=[invitation.token])


def qr_code(address: str) -> SafeString:
    """An `<svg>` that fills its box. It is dark on white in any theme, as cameras need."""
    code = segno.make_qr(address, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", title=_("QR code of the link")))


def find(token: str) -> Invitation | None:
    return usable().filter(token=token).first()


def spend(invitation: Invitation) -> bool:
    """One statement checks and counts, so of two who race for the last use only one has it."""
    return bool(usable().filter(pk=invitation.pk).update(used=F("used") + 1))


def no_longer_works() -> str:
    return _("This invitation no longer works. Ask the organiser for a new one.")


def delete_expired() -> None:
    Invitation.objects.filter(expires_at__lt=timezone.now()).delete()
