"""One player with something of every kind, and the people around them."""

from datetime import timedelta
from types import SimpleNamespace

import time_machine
from django.db.models import F
from django.utils import timezone

from accounts import friend_links, friends, invitations, tokens, zones
from accounts.models import Player
from coach.models import Puzzle
from games import ranked_runs, starting
from games.models import Deal, Loan
from leaderboards import reminders, sharing
from tests.support.games import make_daily, make_player, play, win
from tests.support.together import make_challenge, make_lobby, own_deal
from together import challenges, watching
from together.clubs import membership


def _daily_run(player, day):
    daily = make_daily("golf", day)
    Deal.objects.filter(round=daily).update(cards=own_deal().cards, pro_line=F("line"))
    daily.refresh_from_db()
    return win(ranked_runs.enter(player, daily))


def make_world():
    owner = make_player("owner", visibility=Player.Visibility.FRIENDS)
    friend, stranger = make_player("friend"), make_player("stranger")
    friends.befriend(owner, friend)
    watching.set_watchable(owner, True)
    with time_machine.travel(timezone.now() - timedelta(days=3)):
        closed = _daily_run(owner, zones.today(owner))
    ranked_runs.settle_closed()
    daily = _daily_run(owner, zones.today(owner))
    ended = play(starting.start_casual(owner, own_deal()), ["d", "resign"])
    challenge = make_challenge(owner)
    play(challenges.enter(owner, challenge), ["resign"])
    club = membership.found(owner, "The Family", "golf")
    membership.join(friend, club.invite_key)
    return SimpleNamespace(
        owner=owner,
        friend=friend,
        stranger=stranger,
        guest=make_player(is_guest=True),
        token=tokens.make(owner, "Charts", ["read"]).pk,
        playing=play(starting.start_casual(owner, own_deal()), ["d"]).pk,
        ended=ended.pk,
        loan=Loan.objects.create(player=owner, deal=own_deal()).pk,
        daily=daily.pk,
        today=daily.round.day,
        closed=closed.pk,
        past=closed.round.day,
        puzzle=Puzzle.objects.create(game=ended, stored=[], due_at=None).pk,
        challenge=challenge.pk,
        race=make_lobby(owner, friend).pk,
        club=club.pk,
        club_link=club.invite_key,
        invitation=friend_links.invite_path(owner),
        welcome=invitations.link(invitations.make(), ""),
        shared=sharing.path_of(daily.result),
        way_out=reminders.way_out(owner),
    )
