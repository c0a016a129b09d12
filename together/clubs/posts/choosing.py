"""An owner's choice of where and when the club posts."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from accounts.models import Player
from common.errors import ForbiddenError, InvalidError
from together.clubs import membership, seasons
from together.clubs.posts import schedule
from together.clubs.posts.models import Webhook
from together.models import Club


def owned_club(player: Player, key: str) -> Club:
    club = membership.own_club(player, key)
    if club.owner_id != player.pk:
        raise ForbiddenError(_("Only the club’s owner can choose where it posts."))
    return club


def webhook_of(club: Club) -> Webhook | None:
    return Webhook.objects.filter(club=club).first()


@sensitive_variables()
@transaction.atomic
def choose(
    owner: Player, club: Club, site_url: str, address: str, hour: int, language: str
) -> None:
    """An empty address keeps the present one. Seasons that have closed already are not told."""
    club = seasons.lock_and_close(club.pk)
    webhook = Webhook.objects.select_for_update().filter(club=club).first()
    if webhook is None:
        if not address:
            raise InvalidError(_("Give the webhook’s address."))
        webhook = Webhook(club=club, told_season=club.season - 1)
    is_new = address not in ("", webhook.address)
    is_moved = (webhook.hour, webhook.time_zone) != (hour, owner.time_zone)
    webhook.hour, webhook.time_zone = hour, owner.time_zone
    webhook.language, webhook.site_url = language, site_url
    if is_new:
        webhook.address, webhook.failure = address, ""
        webhook.delivered_at = webhook.failed_at = webhook.failure_status = None
    if is_new or (is_moved and webhook.due_at):
        webhook.due_at, webhook.attempts = schedule.next_moment(webhook, timezone.now()), 0
    webhook.save()


def stop(club: Club) -> None:
    Webhook.objects.filter(club=club).delete()
