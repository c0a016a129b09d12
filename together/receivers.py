"""What this app does when accounts and friendships change."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.models import Block, Friendship, Player, Tie
from accounts.signals import ban_changed, invited_to_club, player_leaving
from leaderboards.models import Strike
from realtime import broadcast
from together import watching
from together.clubs import membership, news
from together.models import Club, Membership
from together.offers import why_not
from together.races import lobby, referee


@receiver(post_save, sender=Block)
@receiver(post_delete, sender=Friendship)
def _review_sockets(instance: Tie, **_: Any) -> None:
    for player_id in (instance.player_id, instance.other_id):
        broadcast.publish(broadcast.player_group(player_id), {"type": "access.changed"})


@receiver(post_delete, sender=Membership)
def _review_club_sockets(instance: Membership, **_: Any) -> None:
    broadcast.publish(broadcast.player_group(instance.player_id), {"type": "access.changed"})


@receiver(post_save, sender=Strike)
@receiver(post_delete, sender=Strike)
def _follow_ruling(instance: Strike, **_: Any) -> None:
    news.tell_clubs(instance.game)


def _leave_races(player: Player) -> None:
    def tell_racers() -> None:
        for key in keys:
            referee.attend(key, changed=True)

    keys = list(player.seats.filter(race__over=False).values_list("race", flat=True))
    for key in keys:
        lobby.leave(player, key)
    transaction.on_commit(tell_racers, robust=True)
    watching.review_audience(player.pk)


@receiver(player_leaving)
def _withdraw(player: Player, **_: Any) -> None:
    for club in player.clubs.order_by("pk"):
        membership.leave(player, club)
    _leave_races(player)


@receiver(ban_changed)
def _follow_ban(player: Player, **_: Any) -> None:
    """A banned player keeps their memberships, unseen, in case the ban is lifted."""
    for club in player.clubs.order_by("pk"):
        membership.review_owner(club)
    if not player.is_active:
        _leave_races(player)


@receiver(invited_to_club)
def _join_club(request: HttpRequest, player: Player, club_key: str, **_: Any) -> None:
    """A club that is full, or gone, does not stop anyone from joining the site."""
    club = Club.objects.filter(pk=club_key).exclude(members=player).first()
    if club is None:
        return
    if refusal := why_not(lambda: membership.join(player, club.invite_key)):
        messages.warning(request, refusal)
    else:
        messages.success(request, gettext("You have joined %(club)s.") % {"club": club})
