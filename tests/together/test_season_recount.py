"""Clubs live through random weeks, and their cards are held to a recount that shares no code."""

import random
from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from math import floor

import pytest
import time_machine
from django.utils import timezone

from accounts import zones
from common.errors import LimitError
from games.models import Round
from tests.support.clubs import make_hole, put_result
from tests.support.games import make_player
from together import tasks
from together.clubs import handicaps, membership, seasons
from together.clubs.schedule import Rules, Schedule
from together.models import Club

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)
GAMES = ("golf", "klondike")
ZONES = ["Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu", "America/New_York", "UTC"]


def closing(day):
    return datetime.combine(day + DAY, time(13), UTC)


def half_up(number):
    return floor(number + Fraction(1, 2))


class Recount:
    def __init__(self):
        self.dailies = {}  # (game, day): (par, the pro's total)
        self.runs = {}  # (name, game, day): the total of a win, or "resigned", or "struck"
        self.seasons = []  # (rules, days)

    def plan(self, rules, begun_by):
        """Keeps the seasons that have begun, and walks the calendar from there."""
        self.seasons = [each for each in self.seasons if each[1][0] <= begun_by]
        day = max([begun_by, *(days[-1] for _, days in self.seasons)])
        while len(self.seasons) < 120:
            days = []
            while len(days) < rules.length:
                day += DAY
                days += [day] if day.weekday() in rules.weekdays else []
            self.seasons.append((rules, days))

    def strokes(self, name, game, day):
        par, run = self.dailies[game, day][0], self.runs.get((name, game, day))
        if run in (None, "struck"):
            return 2 * par + 10 if closing(day) <= timezone.now() else None
        return 2 * par + 5 if run == "resigned" else min(run, 2 * par)

    def has_played(self, name, game, day):
        return self.runs.get((name, game, day)) not in (None, "struck")

    def handicap(self, name, game, before):
        margins = [
            self.strokes(name, game, day) - pro
            for (of, day), (_, pro) in sorted(self.dailies.items())
            if of == game and day < before and pro and self.has_played(name, game, day)
        ][-20:]
        if len(margins) < 5:
            return None
        best = sorted(margins)[: floor(len(margins) * Fraction(2, 5))]
        return Fraction(half_up(10 * max(0, Fraction(sum(best), len(best)))), 10)

    def standings(self, season, names):
        """By name, the score and place of each who has played."""
        rules, days = self.seasons[season - 1]
        holes = [(game, day) for game in rules.games for day in days if (game, day) in self.dailies]
        scores = {}
        for name in names:
            given = {game: rules.net and self.handicap(name, game, days[0]) for game in GAMES}
            counted = sorted(
                strokes - self.dailies[game, day][0] - (given[game] or 0)
                for game, day in holes
                if (strokes := self.strokes(name, game, day)) is not None
            )
            if any(self.has_played(name, *hole) for hole in holes):
                scores[name] = half_up(sum(counted[: max(1, len(counted) - rules.dropped)]))
        return {
            name: (score, 1 + sum(other < score for other in scores.values()))
            for name, score in scores.items()
        }


def some_rules(chance):
    games, length = chance.choice([GAMES[:1], GAMES[1:], GAMES]), chance.randint(1, 5)
    weekdays = tuple(sorted(chance.sample(range(7), chance.choice([1, 3, 5, 7, 7]))))
    return Rules(games, weekdays, length, chance.randrange(length), chance.random() < 0.7)


def play_some(chance, recount, players):
    for player in players:
        day, game = zones.today(player), chance.choice(GAMES)
        if (game, day) in recount.dailies and (player.username, game, day) not in recount.runs:
            par = recount.dailies[game, day][0]
            run = chance.choice(["resigned", "struck", 3 * par, *range(par - 1, par + 14)])
            recount.runs[player.username, game, day] = run
            put_result(player, Round.objects.get(solitaire=game, day=day), run)


def deal_dailies(chance, recount, day):
    for game in GAMES:
        if chance.random() < 0.9:
            par = chance.randint(36, 45)
            pro = par + chance.randint(0, 9) if chance.random() < 0.9 else None
            make_hole(game, day, par, pro)
            recount.dailies[game, day] = par, pro


def placed(club, season):
    cards = seasons.scorecard(Club.objects.get(pk=club.pk), season).cards
    return {card.player.username: (card.score, card.rank) for card in cards if card.rank}


@pytest.mark.parametrize("seed", range(3))
def test_seasons_equal_a_recount_across_zones_joins_leaves_and_changes_of_rules(seed):
    chance, recount, final, seen = random.Random(seed), Recount(), {}, Counter()
    with time_machine.travel(datetime(2027, 2, 20 + seed, 9, tzinfo=UTC), tick=False) as clock:
        owner, *others = players = [
            make_player(f"p{at}", time_zone=zone, first_daily_at=timezone.now())
            for at, zone in enumerate(chance.sample(ZONES, 4))
        ]
        rules, members, dealt = some_rules(chance), {owner}, timezone.now().date() - 2 * DAY
        club = membership.found(owner, "The Attic", rules.games[0], rules)
        recount.plan(rules, zones.today(owner) - DAY)
        for _ in range(90):
            while timezone.now() >= datetime.combine(dealt, time(10), UTC):
                deal_dailies(chance, recount, dealt := dealt + DAY)
            Round.objects.filter(closes_at__lte=timezone.now()).update(settled=True)
            names = [each.username for each in members]
            while closing(recount.seasons[len(final)][1][-1]) <= timezone.now():
                final[len(final) + 1] = recount.standings(len(final) + 1, names)
            play_some(chance, recount, players)
            someone = chance.choice(others)
            match event := chance.choice(["join", "join", "leave", "fly", "rules", "look", "", ""]):
                case "join":
                    membership.join(someone, club.invite_key)
                    members.add(someone)
                case "leave":
                    membership.leave(someone, club)
                    members.discard(someone)
                case "fly":
                    with suppress(LimitError):
                        zones.change_zone(someone, chance.choice(ZONES))
                case "rules":
                    membership.change_rules(owner, club, rules := some_rules(chance))
                    recount.plan(rules, max(map(zones.today, members)))
                case "look":
                    tasks.tidy_up()
                    now_playing = len(final) + 1
                    assert placed(club, now_playing) == recount.standings(now_playing, names)
                    begun = sum(days[0] <= zones.today(someone) for _, days in recount.seasons)
                    assert Schedule(club).seasons_begun_by(zones.today(someone)) == begun
            seen[event] += 1
            ended_at = timezone.now()
            clock.shift(timedelta(hours=chance.randint(3, 21)))
        clock.move_to(ended_at)
        tasks.tidy_up()
        assert Club.objects.get().season == len(final) + 1
        assert {season: placed(club, season) for season in final} == final
        schedule = Schedule(club)
        for season, planned in enumerate(recount.seasons[: len(final) + 3], 1):
            assert (schedule.rules_of(season), schedule.days_of(season)) == planned
    assert all(seen[event] for event in ("join", "leave", "fly", "rules", "look"))
    assert any(len(standings) > 1 for standings in final.values())
    assert club.cards.exclude(handicaps={}).exists()
    assert club.cards.exclude(dropped=[]).exists()


def test_handicaps_equal_a_recount_on_every_day_of_a_long_history():
    chance, recount, first = random.Random(7), Recount(), date(2026, 1, 1)
    players = [make_player(f"p{at}") for at in range(3)]
    found = Counter()
    for day in (first + step * DAY for step in range(45)):
        deal_dailies(chance, recount, day)
        for skill, player in enumerate(players):
            for daily in Round.objects.filter(day=day).select_related("deal"):
                if chance.random() < 1 - skill / 4:
                    wins = range(daily.deal.par, daily.deal.par + 6 + 40 * skill, 1 + 8 * skill)
                    run = chance.choice(["resigned", "struck", *wins])
                    recount.runs[player.username, daily.solitaire, day] = run
                    put_result(player, daily, run)
        game = chance.choice(GAMES)
        worked_out = handicaps.before(day, game, [each.pk for each in players])
        for player in players:
            expected = recount.handicap(player.username, game, day)
            assert worked_out.get(player.pk) == expected
            found[expected and "some"] += 1
    assert set(found) == {None, 0, "some"}
