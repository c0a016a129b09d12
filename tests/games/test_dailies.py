import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection

import solver
from common.errors import BusyError
from games import dailies, deals, starting, tasks
from games.models import Deal, Game, Round
from games.ranked_runs import enter
from solver.judging import fair_line
from tests.support.games import make_daily, make_deal, make_player, play

pytestmark = pytest.mark.django_db

FRIDAY = date(2027, 1, 8)


@pytest.fixture
def quick_deals(monkeypatch):
    def unsaved(rules, level):
        made = make_deal(rules)
        Deal.objects.filter(pk=made.pk).delete()
        made.pk = None
        return made

    monkeypatch.setattr(deals, "find_fair", unsaved)


def test_a_day_is_open_from_its_first_midnight_until_an_hour_after_its_last():
    assert dailies.opens_at(FRIDAY) == datetime(2027, 1, 7, 10, tzinfo=UTC)
    assert dailies.closes_at(FRIDAY) == datetime(2027, 1, 9, 13, tzinfo=UTC)


@pytest.mark.parametrize(
    ("hour", "days"), [(9.99, [7, 8]), (10, [7, 8, 9]), (12.99, [7, 8, 9]), (13, [8, 9])]
)
def test_two_or_three_days_are_open_at_once(time_machine, hour, days):
    time_machine.move_to(datetime(2027, 1, 8, tzinfo=UTC) + timedelta(hours=hour), tick=False)
    assert [day.day for day in dailies.open_days()] == days


def test_klondike_draws_three_at_weekends():
    week = [dailies.daily_rules("klondike", FRIDAY + timedelta(days=step)) for step in range(4)]
    assert [rules.draw for rules in week] == [1, 3, 3, 1]


@pytest.mark.parametrize("solitaire", ["golf", "klondike"])
def test_a_daily_is_a_fair_medium_deal_whose_par_line_wins(solitaire):
    deal = dailies.ensure_daily(solitaire, FRIDAY).deal
    start = deal.rules.start(deal.deck)
    assert start.is_won_by(deal.par_line)
    assert start.is_won_by(deal.pro_moves)
    assert (deal.pro_moves, deal.pro_total) == (line := fair_line(deal.rules, deal.deck), len(line))
    assert (deal.par, deal.level, deal.number) == (len(deal.par_line), "medium", "")
    assert solver.level_band(deal.rules, solver.Level.MEDIUM).holds(solver.plain_win_rate(start))


def test_the_task_keeps_a_week_in_hand_and_is_harmless_twice(quick_deals, time_machine):
    time_machine.move_to(datetime(2027, 1, 8, 14, tzinfo=UTC))
    tasks.prepare_dailies()
    made = list(Round.objects.order_by("pk").values_list("pk", "day"))
    tasks.prepare_dailies()
    assert list(Round.objects.order_by("pk").values_list("pk", "day")) == made
    assert (len(made), made[0][1], made[-1][1]) == (18, FRIDAY, date(2027, 1, 16))


@pytest.mark.django_db(transaction=True)
def test_two_workers_making_one_daily_give_one_daily(quick_deals, monkeypatch):
    both_solving, find = threading.Barrier(2), deals.find_fair
    monkeypatch.setattr(deals, "find_fair", lambda *kind: (both_solving.wait(30), find(*kind))[1])

    def make(_):
        try:
            return dailies.ensure_daily("golf", FRIDAY).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as workers:
        assert len(set(workers.map(make, range(2)))) == 1
    assert (Round.objects.count(), Deal.objects.count()) == (1, 1)


def test_after_three_days_off_stale_runs_are_closed_and_today_is_made(quick_deals, time_machine):
    daily = make_daily()
    begun, never_opened = play(enter(make_player(), daily), ["d"]), enter(make_player(), daily)
    time_machine.move_to(daily.closes_at + timedelta(days=3))
    assert not dailies.open_dailies_are_ready()
    tasks.close_rounds()
    tasks.prepare_dailies()
    begun.refresh_from_db()
    assert (begun.status, begun.strokes) == ("resigned", 1)
    assert abs(begun.ended_at - daily.closes_at) < timedelta(milliseconds=1)
    assert not Game.objects.filter(pk=never_opened.pk).exists()
    assert dailies.open_dailies_are_ready()


def test_a_daily_whose_hash_is_out_is_kept_though_the_pro_never_tried_it(quick_deals):
    last = make_daily(day=dailies.days_to_keep_ready()[-1])
    tasks.prepare_dailies()
    kept = dailies.find_daily("golf", last.day)
    assert (kept.deal, kept.salt, kept.deal.pro_total) == (last.deal, last.salt, None)


def test_todays_dailies_are_made_before_yesterdays(quick_deals, time_machine):
    time_machine.move_to(datetime(2027, 1, 8, 11, tzinfo=UTC))
    tasks.prepare_dailies()
    assert [each.day.day for each in Round.objects.order_by("pk")[:6]] == [8, 8, 7, 7, 9, 9]


def test_players_waiting_for_a_daily_put_one_task_before_other_players_deals(monkeypatch):
    queued = []
    monkeypatch.setattr(dailies, "enqueue", queued.append)
    for _ in range(3):
        with pytest.raises(BusyError, match="still being prepared"):
            starting.start_daily(make_player(), "golf")
    assert queued == ["games.tasks.prepare_dailies"]
