"""Founding, joining and leaving a club."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts import notices, zones
from accounts.models import Player
from common.errors import ForbiddenError, InvalidError, LimitError, NotFoundError
from engine import rules_for
from games import dailies
from together import limits, lookup
from together.clubs import news, rulebook, seasons
from together.clubs.schedule import Rules
from together.models import Club, new_key

NAME_LENGTH = 40
_NO_SUCH_CLUB = gettext_noop("You are in no such club.")
_DEAD_LINK = gettext_noop("This invitation no longer works. Ask the club's owner for a new link.")
_JOINERS = "\u200c\u200d"  # Invisible, but some scripts and emoji are spelt with them.


def own_club(player: Player, key: str) -> Club:
    """To anyone but its members, a club does not exist."""
    return lookup.by_key(player.clubs.select_related("owner"), key, _(_NO_SUCH_CLUB))


def own_club_up_to_date(player: Player, key: str) -> Club:
    """With every season that has ended made final."""
    seasons.close_due(Club.objects.filter(pk=own_club(player, key).pk))
    return own_club(player, key)


def invited_to(invite_key: str) -> Club:
    clubs = Club.objects.filter(owner__is_active=True).select_related("owner")
    return lookup.by_key(clubs, invite_key, _(_DEAD_LINK), "invite_key")


def members_of(club: Club) -> QuerySet[Player]:
    return Player.objects.members().filter(memberships__club=club)


def member_ids(club: Club) -> QuerySet[Player, int]:
    """Lazy, to serve as a board's `among`."""
    return members_of(club).values_list("pk", flat=True)


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not 1 <= len(name) <= NAME_LENGTH:
        refusal = _("A club's name has from 1 to %(most)d characters.")
        raise InvalidError(refusal % {"most": NAME_LENGTH})
    kinds = {unicodedata.category(each)[0] for each in name if each not in _JOINERS}
    if "C" in kinds or not kinds & {"L", "N", "S"}:
        raise InvalidError(_("A club's name needs a letter, and no control characters."))
    return name


def _check_room_for(player: Player) -> None:
    if player.memberships.count() >= limits.CLUBS_A_PLAYER:
        refusal = ngettext(
            "You are in %(count)d club. Leave one first.",
            "You are in %(count)d clubs. Leave one first.",
            limits.CLUBS_A_PLAYER,
        )
        raise LimitError(refusal % {"count": limits.CLUBS_A_PLAYER})


@transaction.atomic
def found(player: Player, name: str, solitaire: str, rules: Rules | None = None) -> Club:
    """With no rules, its seasons are the usual ones at that game."""
    lookup.take_turn(player)
    _check_room_for(player)
    club = Club(name=clean_name(name), owner=player, solitaire=rules_for(solitaire).game)
    club.first_day = zones.today(player)
    club.season_closes_at = dailies.closes_at(club.first_day)  # Until it has its rules.
    club.save()
    rulebook.write(club, rulebook.checked(rules or Rules((club.solitaire,))), 1, club.first_day)
    club.memberships.create(player=player)
    return club


@contextmanager
def _changing(club: Club) -> Iterator[Club]:
    """A season that has ended is closed first, with the members that it had."""
    with transaction.atomic():
        yield seasons.lock_and_close(club.pk)
        news.announce(club.pk)


def check_is_owner(player: Player, club: Club) -> None:
    if club.owner_id != player.pk:
        raise ForbiddenError(_("Only the club's owner can do that."))


@contextmanager
def _changing_as_owner(player: Player, club: Club) -> Iterator[Club]:
    with _changing(club) as locked:
        check_is_owner(player, locked)
        yield locked


def check_may_join(player: Player | None, club: Club) -> None:
    members = list(club.memberships.values_list("player", flat=True))
    if player and club.removed.contains(player):
        refusal = _("You were removed from this club, and can return only by a new link.")
        raise ForbiddenError(refusal)
    if player and lookup.blocked_with_any(player, members):
        raise ForbiddenError(_("You cannot join this club."))
    if len(members) >= limits.MEMBERS_A_CLUB:
        refusal = ngettext(
            "This club is full: it has %(count)d member.",
            "This club is full: it has %(count)d members.",
            len(members),
        )
        raise LimitError(refusal % {"count": len(members)})
    if player:
        _check_room_for(player)


@transaction.atomic
def join(player: Player, invite_key: str) -> Club:
    lookup.take_turn(player)
    with _changing(invited_to(invite_key)) as club:
        if club.members.contains(player):
            return club
        if club.invite_key != invite_key:
            raise NotFoundError(_(_DEAD_LINK))
        check_may_join(player, club)
        club.memberships.create(player=player)
        if club.owner:
            url = club.get_absolute_url()
            notices.notify(club.owner, "club_joined", player, url, key=club.pk, club=club.name)
        return club


def leave(player: Player, club: Club) -> None:
    """The last to leave takes the club with them."""
    with _changing(club) as locked:
        locked.memberships.filter(player=player).delete()
        player.notices.filter(url=locked.get_absolute_url()).delete()  # They would lead nowhere.
        if locked.memberships.exists():
            _keep_an_owner(locked)
        else:
            locked.delete()


def review_owner(club: Club) -> None:
    with _changing(club) as locked:
        _keep_an_owner(locked)


def _keep_an_owner(club: Club) -> None:
    """An owner who has left or been banned gives way to the member of longest standing."""
    active = club.memberships.filter(player__is_active=True).order_by("pk")
    if not active.filter(player=club.owner_id).exists():
        heir = active.first()
        club.owner = heir.player if heir else None
        club.save(update_fields=["owner"])


def remove(owner: Player, club: Club, player_id: int) -> None:
    """The link that they came by no longer works for them."""
    with _changing_as_owner(owner, club) as locked:
        others = {each.player_id: each for each in locked.memberships.exclude(player=owner)}
        if player_id not in others:
            raise NotFoundError(_("The club has no such member to remove."))
        others[player_id].delete()
        locked.removed.add(player_id)


def renew_link(owner: Player, club: Club) -> None:
    with _changing_as_owner(owner, club) as locked:
        locked.invite_key = new_key()
        locked.save(update_fields=["invite_key"])
        locked.removed.clear()


def change_rules(owner: Player, club: Club, rules: Rules) -> int:
    """The season that they apply from."""
    with _changing_as_owner(owner, club) as locked:
        return rulebook.choose(locked, rules)


def rename(owner: Player, club: Club, name: str) -> None:
    with _changing_as_owner(owner, club) as locked:
        locked.name = clean_name(name)
        locked.save(update_fields=["name"])
