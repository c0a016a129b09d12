"""The archive, the statistics page and the help."""

from datetime import UTC, date, datetime

import pytest

import solver
from engine import (
    DECK,
    HINT_PENALTY,
    PEEK_PENALTY,
    RULE_SETS,
    SOLITAIRES,
    KlondikeRules,
    format_deal,
)
from games.models import Deal, Game, Mode
from tests.support.games import make_daily, make_deal, make_player, play, win
from tests.support.pages import make_game, words

pytestmark = pytest.mark.django_db


def march(day):
    return date(2026, 3, day)


@pytest.fixture
def player(client, time_machine):
    time_machine.move_to(datetime(2026, 3, 6, 12, tzinfo=UTC))
    client.force_login(player := make_player())
    return player


def test_the_archive_offers_closed_days_and_shows_how_each_went(client, player):
    deals = {day: make_daily("golf", march(day)).deal for day in range(1, 9)}
    win(make_game(player, deals[1]))
    play(make_game(player, deals[1]), ["d", "resign"])
    play(make_game(player, deals[2]), ["d", "resign"])
    begun = play(make_game(player, deals[3]), ["d"])
    response = client.get("/archive/golf/")
    days = response.context["month"].days
    assert {when.day: (day.state, day.url, day.submits) for when, day in days.items()} == {
        1: ("won", "", "day"),
        2: ("played", "", "day"),
        3: ("playing", begun.get_absolute_url(), ""),
        4: ("", "", "day"),
        5: ("", "", ""),  # Open until 13:00.
        6: ("", "/", ""),
    }
    assert "1 of 4 won in March" in words(response)


def test_the_archive_says_why_yesterday_is_missing_until_it_closes(client, player, time_machine):
    for day in (4, 5, 6):
        make_daily("golf", march(day))
    assert "all over the world" in words(client.get("/archive/golf/"))
    time_machine.move_to(datetime(2026, 3, 6, 14, tzinfo=UTC))
    assert "all over the world" not in words(client.get("/archive/golf/"))


def test_a_closed_day_is_played_as_a_casual_game_and_an_open_one_is_refused(client, player):
    closed, _ = make_daily("golf", march(4)), make_daily("golf", march(5))
    Deal.objects.filter(round=closed).update(cards=format_deal(DECK))
    assert client.post("/archive/golf/play/", {"day": "2026-03-05"}).status_code == 403
    client.post("/archive/golf/play/", {"day": "2026-03-04"})
    game = Game.objects.get()
    assert (game.deal, game.mode) == (closed.deal, Mode.CASUAL)


@pytest.mark.parametrize(
    ("asked", "shown", "previous", "following"),
    [
        ("0001-01", date(2025, 12, 1), "", "?month=2026-01"),
        ("2026-01", date(2026, 1, 1), "?month=2025-12", "?month=2026-02"),
        ("9999-12", march(1), "?month=2026-02", ""),
    ],
)
def test_the_archive_runs_from_the_first_daily_to_this_month(
    client, player, asked, shown, previous, following
):
    make_daily("golf", date(2025, 12, 31))
    month = client.get(f"/archive/golf/?month={asked}").context["month"]
    assert (month.first, month.previous_url, month.next_url) == (shown, previous, following)


def test_statistics_open_at_the_rules_played_most_and_chart_them(client, player):
    rules = KlondikeRules(draw=3)
    play(make_game(player, make_deal(rules)), ["d", "resign"])
    deal = make_deal(rules)
    play(make_game(player, deal), ["d", "undo", *deal.par_line])
    response = client.get("/statistics/")
    assert response.context["rules"] == rules
    assert "Played 2 Won 1 Win rate 50% Win streak 1" in words(response)
    assert [point.value for point in response.context["form"]] == [0, 50]
    assert [point.value for point in response.context["against_par"]] == [1 + PEEK_PENALTY]
    assert response.context["activity"][-1][:2] == ("6 Mar", 2)
    assert "Strokes over par" not in words(response)  # One win makes no line.
    win(make_game(player, deal))
    assert "Strokes over par" in words(client.get("/statistics/"))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_visitors_statistics_are_empty_under_every_rule_set(client, rules):
    page = words(client.get(f"/statistics/{rules.game}/?rules={rules.key}"))
    assert f"Your record at {rules.title} ({rules.label}) begins with your first move" in page


@pytest.mark.parametrize("solitaire", ["", *(f"{name}/" for name in SOLITAIRES)])
def test_help_leaves_no_figure_unfilled(client, settings, solitaire):
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"OPTIONS": engine["OPTIONS"] | {"string_if_invalid": "GAP"}}]
    assert "GAP" not in words(client.get(f"/help/{solitaire}"))


def test_help_gives_the_figures_that_the_code_applies(client):
    page = words(client.get("/help/klondike/"))
    low, high = solver.level_band(KlondikeRules(), solver.Level.MEDIUM)
    assert f"{100 * low:g}–{100 * high:g}%" in page
    assert f"A card goes home +{KlondikeRules.figures['POINTS_HOME']}" in page
    assert f"for each position) {HINT_PENALTY}" in words(client.get("/help/"))
