"""Hints, verdicts and the other things that the solver tells the player."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.table import Table, card
from tests.support.table_deals import (
    BLOCKED,
    CHOICES,
    GOLF,
    GOLF_LINE,
    KLONDIKE,
    KLONDIKE_LINE,
    klondike,
)


def follow_hint(table):
    """Tap the card that the hint outlines."""
    table.press("h")
    expect(table.note).to_contain_text("Proven win.")
    box = table.page.locator(".board-mark.is-from").bounding_box()
    table.tap_at((box["x"] + box["width"] / 2, box["y"] + 8))


@pytest.mark.thorough
def test_following_hints_ends_in_a_win_even_with_safe_cards_going_home(sit):
    table = sit(KLONDIKE, KLONDIKE_LINE[:54], preferences={"safe_home": True})
    hints = 0
    while not table.finishing():
        assert hints < 60
        follow_hint(table)
        hints += 1
    table.expect_win()
    view = table.view()
    assert view["total"] == view["strokes"] + 5 * hints


def test_in_a_lost_position_the_light_says_so_and_a_hint_leads_back(sit):
    table = sit(GOLF, [*GOLF_LINE[:9], *["d"] * 9], preferences={"winnable_light": True})
    light = table.page.locator("#light")
    expect(light).to_have_text("No win from here")
    table.act("Hint")
    expect(table.note).to_contain_text("No win from here. It was last winnable")
    go_back, before = table.note.get_by_role("button", name="Go back"), table.view()["total"]
    label = go_back.inner_text()
    go_back.click()
    expect(light).to_have_text("Still winnable")
    assert label == f"Go back (+{table.view()['total'] - before})"
    table.act("Can it be won?")
    expect(table.note).to_contain_text("This position can be won")
    table.press("r")  # It went back no further than it had to.
    expect(light).to_have_text("No win from here")


def test_the_solution_plays_itself_and_can_be_stopped(sit):
    table = sit(GOLF, GOLF_LINE[:-4], width=320, height=568)
    table.act("Show the solution")
    table.choose("Show me")
    table.note.get_by_role("button", name="Stop").click()
    assert not table.finishing()
    table.act("Show the solution")
    table.choose("Show me")
    expect(table.result.get_by_role("heading", name="Solution shown")).to_be_visible()


def test_a_paused_solution_goes_on_from_where_it_was(sit):
    table = sit(GOLF, GOLF_LINE[:-6])
    table.act("Show the solution")
    table.choose("Show me")
    table.note.get_by_role("button", name="Pause").click()
    table.act("Pause")
    table.page.get_by_role("button", name="Resume").click()
    table.note.get_by_role("button", name="Go on").click()
    table.press("p")
    table.page.get_by_role("button", name="Resume").click()
    expect(table.result.get_by_role("heading", name="Solution shown")).to_be_visible()


def test_a_game_with_no_useful_move_names_its_costs_and_leads_to_its_review(sit):
    table = sit(BLOCKED, ["d"] * 25)
    expect(table.note.get_by_role("button", name="Restart (+48)")).to_be_visible()
    table.note.get_by_role("button", name="Review").click()
    table.choose("Resign")
    expect(table.page).to_have_url(re.compile("review"))


def test_a_hint_is_not_overtaken_by_a_safe_card_and_a_fair_hint_is_free(sit):
    table = sit(CHOICES, preferences={"safe_home": True}, reduced_motion="no-preference")
    table.page.evaluate(
        """() => ["d", "h"].forEach((key) =>
            board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))"""
    )
    expect(table.note).to_contain_text(re.compile("Proven win|No win from here"))
    table.act("Fair hint")
    expect(table.note).to_contain_text("Fair hint.")
    view = table.view()
    assert (view["moves"], view["total"]) == (1, 6)


def test_a_golf_deal_with_no_win_is_announced_first(sit):
    table = sit({"game": "golf", "deal": 1})
    expect(table.page.get_by_role("dialog", name="This deal has no win")).to_be_visible()
    table.choose("Play anyway")
    table.press("d")
    assert table.view()["strokes"] == 1


def test_a_stock_that_only_goes_round_is_called_useless_and_not_hinted(sit):
    table = sit(BLOCKED, ["d"] * 25)
    expect(table.note).to_contain_text("No useful move is left.")
    table.press("h")
    expect(table.note).to_contain_text("No win from here.")
    expect(table.page.locator(".board-mark")).to_have_count(0)


def test_a_game_whose_only_way_on_is_to_draw_is_not_called_stuck(sit):
    kind = klondike("KC, KD, KH, KS, AC AD AH 2C, QC QD QH QS 2D, 2H", stock="5C 5D AS")
    table = sit(kind, ["d"] * 24)
    with table.page.expect_websocket() as opened:
        table.page.reload()
    opened.value.wait_for_event("framereceived", lambda frame: '"stuck"' in frame)
    table.view()
    expect(table.note).to_be_empty()


def answer_hints(table, answer):
    """Reload with a server whose hints are `answer(socket, request)`'s."""

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda text: answer(socket, json.loads(text)) if '"hint"' in text else server.send(text)
        )

    table.page.route_web_socket(re.compile("/ws/games/"), relay)
    table.page.reload()
    return Table(table.page)


def test_a_search_that_runs_out_is_a_best_guess_and_a_late_hint_is_dropped(sit):
    asked = []

    def reply(outlook):
        socket, request = asked.pop()
        hint = {"outlook": outlook, "move": "AC", "hints": request["version"] + 1}
        socket.send(json.dumps(request | hint))

    table = answer_hints(sit(GOLF, fresh=True), lambda *question: asked.append(question))
    total = table.page.locator("#table [data-figure=total]")
    table.press("h")
    expect(table.note).to_contain_text("Thinking…")
    reply("unknown")
    expect(table.note).to_contain_text("Best guess. Ace of clubs to the pile.")
    expect(table.page.locator(".board-mark")).to_have_count(2)
    table.tap(card("AC"))
    table.view()  # A question is asked only of a position that has been stored.
    table.press("h", "d")
    table.view()
    reply("winnable")
    expect(total).to_have_text("12")  # It was paid for all the same.
    expect(table.note).to_be_empty()
    expect(table.page.locator(".board-mark")).to_have_count(0)
