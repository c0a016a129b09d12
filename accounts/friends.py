"""Friendships: asking, answering, parting and blocking."""

from enum import StrEnum

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts import notices
from accounts.blocks import between, is_blocked
from accounts.models import Block, FriendRequest, Friendship, Notice, Player
from common.errors import ForbiddenError, InvalidError, LimitError, NotFoundError

MOST_FRIENDS = 1000
MOST_OPEN_REQUESTS = 200
FRIENDS_PAGE = "/friends/"


class Relation(StrEnum):
    """How one player stands to another. Being blocked is not told, and reads as NONE."""

    SELF = "self"
    FRIENDS = "friends"
    ASKED = "asked"
    ASKED_BY = "asked_by"
    BLOCKED = "blocked"
    NONE = "none"


def friend_ids(player: Player) -> QuerySet[Friendship, int]:
    """Lazy, so it also serves as a subquery. It reads one index, and includes banned friends."""
    return Friendship.objects.filter(player=player).values_list("other_id", flat=True)


def friends_of(player: Player) -> QuerySet[Player]:
    return Player.objects.members().filter(pk__in=friend_ids(player)).order_by("name_key")


def are_friends(one: Player, other: Player) -> bool:
    return Friendship.objects.filter(player=one, other=other).exists()


def requests_to(player: Player) -> QuerySet[Player]:
    askers = FriendRequest.objects.filter(other=player).values("player")
    return Player.objects.members().filter(pk__in=askers).order_by("name_key")


def requests_from(player: Player) -> QuerySet[Player]:
    asked = FriendRequest.objects.filter(player=player).values("other")
    return Player.objects.members().filter(pk__in=asked).order_by("name_key")


def relation(player: Player, other: Player) -> Relation:
    if player == other:
        return Relation.SELF
    if are_friends(player, other):
        return Relation.FRIENDS
    if request := FriendRequest.objects.filter(between(player, other)).first():
        return Relation.ASKED if request.player_id == player.pk else Relation.ASKED_BY
    blocked = Block.objects.filter(player=player, other=other).exists()
    return Relation.BLOCKED if blocked else Relation.NONE


@transaction.atomic
def ask(player: Player, other: Player) -> Relation:
    """Ask, or accept if the other has asked. Answers ASKED or FRIENDS."""
    _lock_pair(player, other)
    _check_may_be_friends(player, other)
    standing = relation(player, other)
    if standing is Relation.ASKED_BY:
        befriend(player, other)
        return Relation.FRIENDS
    if standing is not Relation.NONE:
        return standing
    if FriendRequest.objects.filter(player=player).count() >= MOST_OPEN_REQUESTS:
        raise LimitError(
            gettext("You have %(most)s requests waiting. Withdraw some first.")
            % {"most": MOST_OPEN_REQUESTS}
        )
    FriendRequest.objects.create(player=player, other=other)
    notices.notify(other, "friend_request", player, FRIENDS_PAGE)
    return Relation.ASKED


@transaction.atomic
def accept(player: Player, other: Player) -> None:
    _lock_pair(player, other)
    if relation(player, other) not in (Relation.ASKED_BY, Relation.FRIENDS):
        raise NotFoundError(gettext("There is no request from %(name)s.") % {"name": other})
    befriend(player, other)


@transaction.atomic
def befriend(player: Player, other: Player) -> None:
    """Make friends of two who have both agreed, `player` last."""
    _lock_pair(player, other)
    _check_may_be_friends(player, other)
    if are_friends(player, other):
        return
    for each in (player, other):
        if friend_ids(each).count() >= MOST_FRIENDS:
            raise LimitError(
                gettext("%(name)s has %(most)s friends, which is the most allowed.")
                % {"name": each, "most": MOST_FRIENDS}
            )
    FriendRequest.objects.filter(between(player, other)).delete()
    Friendship.objects.bulk_create(
        [Friendship(player=player, other=other), Friendship(player=other, other=player)]
    )
    notices.withdraw(player, "friend_request", other)
    notices.withdraw(other, "friend_request", player)
    notices.notify(other, "friend_made", player, FRIENDS_PAGE)


@transaction.atomic
def decline(player: Player, other: Player) -> None:
    """Its notice is kept, read and unlisted, so that asking again cannot be used to pester."""
    _lock_pair(player, other)
    FriendRequest.objects.filter(player=other, other=player).delete()
    player.notices.filter(kind="friend_request", actor=other).update(read=True)


@transaction.atomic
def withdraw(player: Player, other: Player) -> None:
    """Take back a request. One that has been accepted meanwhile stays a friendship."""
    _lock_pair(player, other)
    FriendRequest.objects.filter(player=player, other=other).delete()


@transaction.atomic
def remove(player: Player, other: Player) -> None:
    """End a friendship, or withdraw a request."""
    _lock_pair(player, other)
    Friendship.objects.filter(between(player, other)).delete()
    FriendRequest.objects.filter(between(player, other)).delete()
    notices.withdraw(player, "friend_made", other)
    notices.withdraw(other, "friend_made", player)


@transaction.atomic
def block(player: Player, other: Player) -> None:
    remove(player, other)
    Block.objects.get_or_create(player=player, other=other)
    Notice.objects.filter(player__in=[player, other], actor__in=[player, other]).delete()


def unblock(player: Player, other: Player) -> None:
    Block.objects.filter(player=player, other=other).delete()


def _lock_pair(player: Player, other: Player) -> None:
    """Changes between two players take turns, so requests that cross see each other."""
    if player == other:
        raise InvalidError(gettext("That is your own name."))
    pair = Player.objects.filter(pk__in=[player.pk, other.pk]).order_by("pk")
    if len(pair.select_for_update(no_key=True).values_list("pk")) < 2:
        raise NotFoundError(gettext("That account no longer exists."))


def may_ask(player: Player, other: Player) -> bool:
    return not (player.is_guest or other.is_guest or is_blocked(player, other)) and other.is_active


def _check_may_be_friends(player: Player, other: Player) -> None:
    if player.is_guest:
        raise ForbiddenError(gettext("Sign up to add friends."))
    if not may_ask(player, other):
        raise ForbiddenError(gettext("You cannot add %(name)s as a friend.") % {"name": other})
