"""The table over a slow link, a broken one, a locked database, and beside a second tab."""

import contextlib
import re
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.support.bot import Bot
from tests.support.server import Server
from tests.support.slow_link import SlowLink
from tests.support.table import Table, card, source, top_of
from tests.support.table_deals import GOLF, GOLF_LINE, KLONDIKE

# Each card that can be played, unless the picture on top at its place is its own face.
MISDRAWN = """async () => {
  await Promise.all(document.getAnimations().map((animation) => animation.finished));
  await new Promise((go) => setTimeout(go, 100));
  const sprites = [...document.querySelectorAll(".sprite")];
  sprites.sort((one, other) => other.style.zIndex - one.style.zIndex);
  const free = document.querySelectorAll('[data-depth="0"]:not([data-holds=""])');
  return [...free].filter((button) => {
    const { x, y } = button.getBoundingClientRect();
    const top = sprites.find((sprite) => {
      const box = sprite.getBoundingClientRect();
      return Math.hypot(box.x - x, box.y - y) < 1;
    });
    const [face, back] = top?.querySelectorAll("svg") ?? [];
    if (!face?.checkVisibility()) return true;
    return face.dataset.card !== button.dataset.holds || getComputedStyle(back).opacity !== "0";
  }).map((button) => button.dataset.holds);
}"""


@pytest.fixture
def link(server):
    link = SlowLink(server.port)
    yield link
    link.close()


def tap_without_waiting(table, moves):
    for move in moves:
        table.tap(source(move))


def tap_in_step(table, start, end):
    """Each tap waits until the last one shows, as a player's would."""
    for at in range(start, end):
        table.tap(source(GOLF_LINE[at]))
        expect(table.page.locator("#table [data-figure=total]")).to_have_text(str(at + 1))


def test_five_quick_taps_on_a_slow_link_all_count_in_order(sit, link):
    table = sit(GOLF, bot=Bot(link.url), reduced_motion="no-preference")
    points = [table.centre(at) for at in (card("AC"), top_of("stock"), card("4H"), card("9S"))]
    link.round_trip = 0.3
    for at in (0, 1, 2, 1, 3):  # The four and the nine go on cards that have no face yet.
        table.tap_at(points[at])
    expect(table.page.locator("#table [data-figure=total]")).to_have_text("5")
    assert table.view()["waste"] == ["2S", "AC", "3S", "4H", "TS", "9S"]
    assert table.page.evaluate(MISDRAWN) == []


@pytest.mark.thorough
def test_a_game_is_won_over_a_slow_link_that_is_cut_with_moves_unanswered(sit, link):
    table = sit(GOLF, bot=Bot(link.url))
    page, total = table.page, table.page.locator("#table [data-figure=total]")
    link.round_trip = 0.3
    tap_in_step(table, 0, 16)
    table.view()
    link.loses_replies = True
    tap_without_waiting(table, GOLF_LINE[16:20])
    page.wait_for_timeout(300)  # Stored, but the page never hears so.
    link.cut()
    tap_without_waiting(table, GOLF_LINE[20:28])  # Never sent.
    expect(total).to_have_text("28")
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    link.mend()
    assert table.view()["strokes"] == 28
    expect(page.locator("#connection")).to_be_empty()
    tap_in_step(table, 28, len(GOLF_LINE))
    table.expect_win()
    assert table.view()["total"] == len(GOLF_LINE)


def test_a_move_shows_at_once_and_is_put_right_if_another_tab_was_quicker(sit, link, server):
    bot = Bot(link.url)
    table = sit(GOLF, bot=bot)
    link.cut()
    table.tap(card("AC"))
    expect(table.page.locator(top_of("waste"))).to_have_attribute("data-holds", "AC")
    with bot.sit(table.page.url.split("/")[-2], server.url) as other_tab:
        other_tab.play("d")
        link.mend()
        assert table.view()["waste"] == ["2S", "3S"]
        assert table.page.evaluate(MISDRAWN) == []
        expect(table.note).to_contain_text("another tab")
        other_tab.play("4H")
        expect(table.page.locator(top_of("waste"))).to_have_attribute("data-holds", "4H")


def test_signing_out_elsewhere_closes_the_table_for_good(new_page, server):
    bot = Bot(server.url).sign_up()
    table = Table.open(new_page, bot, bot.new_game(**GOLF))
    bot.request("POST", "/accounts/logout/")
    expect(table.page.get_by_role("dialog")).to_contain_text("no longer signed in")


@pytest.mark.thorough
def test_a_game_is_won_across_a_locked_database_and_a_closed_tab(sit, new_data):
    with Server(new_data()) as site:
        table = sit(GOLF, bot=Bot(site.url))
        context, address = table.page.context, table.page.url
        table.play(GOLF_LINE[:4])
        table.view()
        database = sqlite3.connect(site.data / "patience.sqlite3", timeout=60)
        with contextlib.closing(database) as holder:
            holder.execute("BEGIN IMMEDIATE")
            tap_in_step(table, 4, 7)
            expect(table.page.locator("#connection")).to_contain_text(re.compile("busy|Reconn"))
            tap_in_step(table, 7, 8)
            table.page.close()  # With no beforeunload, as on iOS.
        page = context.new_page()
        page.goto(address)
        table = Table(page)
        assert table.view()["strokes"] == 8
        table.play(GOLF_LINE[8:])
        table.expect_win()
        assert table.view()["total"] == len(GOLF_LINE)
        assert page.evaluate("Object.keys(localStorage)") == ["offline:shelf"]  # No move is left.


def test_with_the_link_cut_no_draw_passes_a_card_that_has_not_been_shown(sit, link):
    table = sit(KLONDIKE, bot=Bot(link.url))
    link.cut()
    tap_without_waiting(table, "dd")
    expect(table.note).to_contain_text("Waiting for the server to turn the card over")
    expect(table.page.locator("#connection")).to_have_text("Reconnecting to show the card…")
    link.mend()
    assert table.view()["strokes"] == 1


def test_a_proxy_that_drops_websockets_is_named(new_page, server):
    bot, dropping = Bot(server.url), [True]
    game_id = bot.new_game(**GOLF)
    page = new_page(bot, width=390, fresh=True)
    page.route_web_socket(
        re.compile("/ws/"),
        lambda socket: socket.close() if dropping else socket.connect_to_server(),
    )
    page.goto(f"/play/{game_id}/")
    expect(page.locator("#note")).to_contain_text("WebSocket")
    expect(page.locator("#connection")).to_have_text("Connection blocked")
    dropping.clear()
    expect(page.locator("#connection")).to_be_empty()
    expect(page.locator("#note")).to_be_empty()
