"""Whole games, by each kind of input."""

import itertools

import pytest
from playwright.sync_api import expect

from engine import format_deal
from tests.support.bot import Bot
from tests.support.games import open_klondike
from tests.support.table import card
from tests.support.table_deals import GOLF, GOLF_LINE, KLONDIKE, KLONDIKE_LINE

GAMES = {"golf": (GOLF, GOLF_LINE), "klondike": (KLONDIKE, KLONDIKE_LINE)}
SCREENS = {320: {"height": 568, "has_touch": True}, 1280: {"height": 800}}
QUICK_SAMPLE = {("klondike", "taps", 320), ("golf", "drags", 320), ("golf", "keys", 1280)}


@pytest.mark.parametrize(
    ("game", "by", "width"),
    [
        pytest.param(*case, marks=() if case in QUICK_SAMPLE else pytest.mark.thorough)
        for case in itertools.product(GAMES, ["taps", "drags", "keys"], SCREENS)
    ],
)
def test_a_game_is_won_by_one_kind_of_input_alone(sit, game, by, width):
    kind, line = GAMES[game]
    table = sit(kind, width=width, **SCREENS[width])
    table.play(line, by)
    table.expect_win()
    view = table.view()
    assert (view["status"], view["strokes"], view["undos"]) == ("won", len(line), 0)


def test_a_win_is_celebrated_and_counted_and_the_deal_can_be_replayed(sit):
    table = sit(GOLF, GOLF_LINE[:-1], reduced_motion="no-preference", preferences={"sound": True})
    page, first_url = table.page, table.page.url
    table.tap(card(GOLF_LINE[-1]))
    page.wait_for_selector(".is-celebrating")
    assert page.evaluate("document.getAnimations().length") > 26
    table.expect_win()
    expect(table.result).to_contain_text("Level with par")
    expect(page.locator("#statistics dd")).to_contain_text(["1", "1", "1", ":"])
    table.choose("Replay this deal")
    expect(page).not_to_have_url(first_url)
    expect(page.locator(card("AC"))).to_be_attached()


def test_a_plainly_won_game_finishes_itself_through_the_stock(sit):
    _, cards, line = open_klondike()
    table = sit({"game": "klondike", "cards": format_deal(cards)}, [*["d"] * 25, *line[:26]])
    table.play(line[26:28])
    table.expect_win()
    expect(table.result.locator("[data-figure=score]")).to_have_text(str(table.view()["score"]))


def test_a_finish_that_needs_another_pass_is_only_offered(sit):
    _, cards, line = open_klondike()
    table = sit({"game": "klondike", "cards": format_deal(cards)}, [*["d"] * 24, *line[:28]])
    expect(table.note).to_contain_text("The game is yours.")
    assert not table.finishing()
    table.note.get_by_role("button", name="Finish in 49 moves").click()
    table.expect_win()


def test_resigning_a_daily_warns_offers_a_restart_and_ends_with_a_standing(sit, server):
    table = sit({"game": "golf", "daily": True}, ["d"], Bot(server.url).sign_up(), width=1280)
    page = table.page
    expect(page.get_by_role("button", name="Undo +2")).to_be_visible()
    expect(page.get_by_role("button", name="Hint +5")).to_be_visible()
    expect(page.locator("#table [data-figure=total]")).to_have_text("1")
    expect(page.locator(".status")).to_contain_text(f" / {table.view()['par']}")
    expect(page.get_by_role("button", name="Pause")).to_have_count(0)
    table.act("Resign")
    expect(page.get_by_role("dialog")).to_contain_text("Resigning is final")
    table.choose("Restart instead (+2)")
    expect(page.locator("#table [data-figure=total]")).to_have_text("3")
    assert (table.view()["status"], table.view()["moves"]) == ("playing", 0)
    table.act("Resign")
    table.choose("Resign")
    expect(table.result).to_contain_text("35 cards left")

    page.reload()  # The result can be reached again, and shared without a clipboard.
    page.evaluate("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    table.result.get_by_role("button", name="Share").click()
    text = table.result.get_by_role("textbox")
    expect(text).to_be_focused()
    assert not {name for pile in table.view()["piles"] for name in pile} & {
        *text.input_value().split()
    }
