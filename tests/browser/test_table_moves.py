"""Taps, drags, undo and safe cards, in the cases that players of other tables complain of."""

from playwright.sync_api import expect

from engine import DECK
from tests.support.table import card, top_of
from tests.support.table_deals import CHOICES, GOLF, GOLF_LINE, klondike

STOCK = top_of("stock")

TWO_TAPS_IN_A_FRAME = """(points) => points.forEach(([clientX, clientY]) => {
  const target = document.elementFromPoint(clientX, clientY);
  for (const type of ["pointerdown", "pointerup"]) {
    target.dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true }));
  }
  window.flown ??= document.getAnimations()[0].effect.getComputedTiming().progress;
})"""


def test_a_card_with_two_places_reaches_both_by_tapping_again_or_by_holding(sit):
    table = sit(CHOICES, width=320, height=568, has_touch=True)
    table.tap(card("7H"))
    assert table.view()["piles"][0] == ["8C", "7H"]
    expect(table.note).to_contain_text("Tap it again")
    table.tap(card("7H"))
    assert table.view()["piles"][1][-1] == "7H"
    table.hold(card("AH"))
    expect(table.page.locator(".board-mark.is-open")).to_have_count(2)
    table.tap(card("2S"))
    view = table.view()
    assert (view["piles"][6][-2:], view["strokes"]) == (["2S", "AH"], 3)


def test_a_card_dropped_half_over_a_legal_pile_lands_there_and_a_wrong_drop_says_why(sit):
    table = sit(CHOICES, reduced_motion="no-preference")
    (x, y), (next_x, _) = table.centre(card("6H")), table.centre(card("AH"))
    table.drag(table.centre(card("7H")), (x, y))
    expect(table.note).to_have_text("Only a black five goes on the six of hearts.")
    table.drag(table.centre(card("5C")), (x + 0.6 * (next_x - x), y))  # Mostly over the ace.
    view = table.view()
    assert (view["piles"][4][-2:], view["strokes"]) == (["6H", "5C"], 1)
    assert view["piles"][3][-1] == "6D"  # It fitted under the five, but was face down.


def test_a_pen_taps_holds_and_drags(sit):
    table = sit(CHOICES)
    table.pointer = "pen"
    table.page.evaluate("addEventListener('pointerup', (event) => (window.by = event.pointerType))")
    table.play(["7H>2", "5C>5"], by="drags")
    table.play(["d", "AH>7"], by="taps")
    view = table.view()
    assert [view["piles"][at][-1] for at in (1, 4, 6)] == ["7H", "5C", "AH"]
    assert (view["strokes"], table.page.evaluate("by")) == (4, "pen")


def test_a_moves_first_frame_has_the_card_on_its_way_and_the_next_tap_finds_the_new_table(sit):
    table = sit(GOLF, GOLF_LINE[:4], reduced_motion="no-preference")
    page = table.page
    [under] = [pile[-2] for pile in table.view()["piles"] if pile[-1] == "9S"]
    page.evaluate(TWO_TAPS_IN_A_FRAME, [table.centre(card(name)) for name in ("9S", under)])
    assert page.evaluate("flown") > 0
    expect(table.note).to_have_text("Only an eight or a ten goes on the nine of spades.")


def test_a_card_played_during_the_deal_leaves_at_once(sit):
    table = sit(GOLF, reduced_motion="no-preference")
    table.tap(card("AC"))
    table.view()
    sprite = table.page.locator('.sprite:has([data-card="AC"])')
    assert sprite.evaluate("(card) => parseFloat(getComputedStyle(card).transitionDelay)") < 0


def test_a_refused_tap_shakes_the_card_and_costs_nothing(sit):
    table = sit(CHOICES, reduced_motion="no-preference")
    table.page.evaluate(
        """() => { const { animate } = Element.prototype; window.shaken = [];
        Element.prototype.animate = function (frames, timing) {
          if (frames[1]?.translate) shaken.push(this.firstChild.dataset.card);
          return animate.call(this, frames, timing); }; }"""
    )
    table.tap(card("8C"))
    expect(table.note).to_contain_text("it needs a free red nine")
    assert (table.page.evaluate("shaken"), table.view()["strokes"]) == (["8C"], 0)


def test_a_double_click_moves_a_card_once_but_draws_twice(sit):
    table = sit(klondike("8C, 8S, 7H, 5C, 6H, AD AH, 2S"))
    for delay in 0, 60:  # Before the card under it has a face, and after.
        table.page.mouse.dblclick(*table.centre(card("AH")), delay=delay)
        assert table.view()["moves"] == 1
        table.press("u")
        table.view()
    table.page.mouse.dblclick(*table.centre(STOCK))
    assert table.view()["moves"] == 2


def test_repeating_a_move_gains_nothing_and_foundations_do_not_swap_aces(sit):
    table = sit(CHOICES)
    table.press(*["6", "f", "u"] + ["r", "u"] * 19)
    view = table.view()
    assert (view["score"], view["strokes"], view["piles"][5][-2:]) == (0, 20, ["??", "AH"])
    table.press("r")
    table.play(["AH>7", "AH>f"] * 10)  # Down on the two, then home again.
    assert (table.view()["score"], table.view()["strokes"]) == (10, 41)
    table.drag(table.centre(card("AH")), table.centre(top_of("homeC")))
    assert (table.view()["score"], table.view()["strokes"]) == (10, 41)


def test_undo_gives_back_a_short_draw_and_a_pass(sit):
    kind = klondike("8C, 8S, 7H, 5C, 6H, KD, 2S", stock="QC QD AH", draw=3, passes=3)
    table = sit(kind, ["d", "AH>f", *["d"] * 15])
    before = table.view()
    table.tap(STOCK)
    assert table.view()["waste"] == before["waste"] + before["stock_seen"]
    assert len(before["stock_seen"]) == 2
    table.tap(STOCK)
    expect(table.page.locator("[data-figure=pass]")).to_have_text("3")
    table.press("u", "u", "u")  # The last goes back past where this page came in.
    expect(table.page.locator(".board-count")).to_have_attribute("data-count", "5")
    table.press("r")
    after = table.view()
    assert all(after[key] == before[key] for key in ("waste", "stock_seen", "passes_left"))


def test_drawing_with_no_stock_and_no_waste_is_refused(sit):
    kind = klondike("7C, 7S, 7H, 7D, KH, KD, KS", stock=" ".join(DECK[:24]))
    table = sit(kind, [move for name in DECK[:24] for move in ("d", f"{name}>f")])
    before = table.view()
    table.tap(STOCK)
    expect(table.note).to_have_text("The stock and the waste are both empty.")
    assert (table.view()["strokes"], table.view()["score"]) == (48, before["score"])


def test_safe_cards_go_home_stay_down_when_brought_down_and_are_undone_with_their_move(sit):
    kind = klondike("8C, 8S, KD AH 7H, 5C, 6H, KH, 2S", stock="QC")
    table = sit(kind, preferences={"safe_home": True})
    table.tap(card("7H"))
    assert table.view()["undo_moves"] == ["7H>1", "AH>f"]
    table.press("u")
    assert table.view()["moves"] == 0
    table.press("r")
    assert table.view()["undo_moves"] == ["7H>1", "AH>f"]
    table.tap(card("AH"))
    table.tap(STOCK)
    view = table.view()
    assert (view["piles"][6][-1], view["moves"]) == ("AH", 4)


def test_in_draw_three_a_safe_looking_waste_card_is_left_alone(sit):
    kind = klondike("8C, 8S, 7H, 5C, 6H, KD AC, 2S", stock="QC QD AH", draw=3)
    table = sit(kind, preferences={"safe_home": True})
    table.tap(STOCK)
    view = table.view()
    assert (view["waste"][-1], view["undo_moves"]) == ("AH", ["d", "AC>f"])


def test_a_new_deal_before_any_move_records_no_loss(sit):
    table = sit({"game": "golf", "level": "easy"})
    first_url = table.page.url
    table.act("New deal")
    expect(table.page).not_to_have_url(first_url)
    expect(table.page.locator("#statistics dd").first).to_have_text("0")


def test_a_pause_hides_the_cards_and_refuses_moves(sit):
    table = sit(CHOICES)
    table.act("Pause")
    table.press("d")
    assert (table.view()["paused"], table.view()["strokes"]) == (True, 0)
    expect(table.page.locator("#board")).to_have_css("opacity", "0")
    table.page.get_by_role("button", name="Resume").click()
    table.press("d")
    assert table.view()["strokes"] == 1


def test_a_touch_moves_once_and_takes_the_focus_without_a_ring(sit):
    table = sit(GOLF, has_touch=True)
    table.tap(top_of("stock"))
    assert table.view()["strokes"] == 1
    expect(table.page.locator(top_of("stock"))).to_be_focused()
    expect(table.page.locator(":focus-visible")).to_have_count(0)
