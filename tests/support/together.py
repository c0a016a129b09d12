"""Challenges, races and clubs made straight in the database, with no solver."""

import itertools
import random
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts import friends
from engine import GolfRules, format_deal, format_line
from games import starting
from games.models import Deal, Game, Round
from solver import Level
from tests.support.games import make_deal, make_player, open_golf, play, win
from together import challenges, watching
from together.clubs import membership
from together.races import lobby, state


def own_deal(**fields):
    """The open Golf deal with its deck reordered, so that no other deal has the same cards."""
    deal = make_deal(**fields)
    deck = random.Random(deal.pk).sample(deal.deck[36:], 16)
    deal.cards = format_deal((*deal.deck[:36], *deck))
    deal.save()
    return deal


def stock_deal():
    """The deal that the next medium Golf contest will be given."""
    Deal.objects.filter(pool=Deal.Pool.SECRET).update(pool="")
    return own_deal(pool=Deal.Pool.SECRET, pro_line=format_line(open_golf()[2]))


def make_friends(count=2):
    players = [make_player() for _ in range(count)]
    for pair in itertools.combinations(players, 2):
        friends.befriend(*pair)
    return players


def make_challenge(creator=None):
    stock_deal()
    return challenges.create(creator or make_player(), GolfRules(), Level.MEDIUM)


def make_lobby(host, *others, **options):
    stock_deal()
    race = lobby.create(host, GolfRules(), Level.MEDIUM, **options)
    for player in others:
        lobby.join(player, race.pk)
    return state.find(race.pk)


def skip_countdown(key):
    now = timezone.now() - timedelta(milliseconds=1)
    round_ = state.find(key).round
    Round.objects.filter(pk=round_.pk).update(
        opens_at=now, closes_at=F("closes_at") - (round_.opens_at - now)
    )
    Game.objects.filter(round=round_).update(started_at=now)


def make_race(host, *others, **options):
    """A race that has just started, and its players' games in the order given."""
    key = make_lobby(host, *others, **options).pk
    for player in others:
        lobby.set_ready(player, key, True)
    lobby.start(host, key)
    skip_countdown(key)
    race = state.find(key)
    games = race.round.games.select_related("deal", "round", "player")
    return race, [games.get(player=player) for player in (host, *others)]


def places(race):
    return {racer.player: racer.place for racer in state.racers_of(race)}


def company_for(player, friend):
    """One of everything, for tests of how the pages look."""
    challenge = make_challenge(friend)
    win(challenges.enter(friend, challenge))
    club = membership.found(player, "The Attic", "golf")
    membership.join(friend, club.invite_key)
    _, games = make_race(player, friend, minutes=lobby.MOST_MINUTES)
    watching.set_watchable(friend, True)
    return {
        "challenge": challenge.get_absolute_url(),
        "club": club.get_absolute_url(),
        "lobby": make_lobby(player, friend).get_absolute_url(),
        "racing": games[0].pk,
        "watched": play(starting.start_casual(friend, own_deal()), ["d"]).pk,
    }
