"""The table on the smallest screens, without colour, left-handed and through a screen reader."""

import re

import pytest
from playwright.sync_api import expect

from engine import card_name
from frontend.preferences import LOOKS as CHOSEN_LOOKS
from tests.support.axe import EVERY_RULE, violations
from tests.support.bot import Bot
from tests.support.table import Table, card, top_of
from tests.support.table_deals import CHOICES, GOLF, GOLF_LINE, TALLEST, TALLEST_LINE

INDEX_BOTTOM = 41.4 / 140  # Of a large-index face, as a share of the card's height.

SHOW_A_LONG_NOTE = """import(document.querySelector('[src*="table/table."]').src).then(
  async ({ notices }) => {
    notices.show("This note runs on. ".repeat(9), { offers: { Restart() {} } });
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  },
)"""


def box(table, selector):
    return table.page.locator(selector).bounding_box()


def test_a_pile_of_nineteen_can_be_read_and_reached_on_a_small_phone_either_way_up(sit):
    table = sit(TALLEST, TALLEST_LINE, width=320, height=568, has_touch=True)
    run = table.view()["piles"][6][6:]
    assert len(run) == 13
    for width, height in (320, 568), (568, 320):
        table.page.set_viewport_size({"width": width, "height": height})
        table.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
        last = box(table, card(run[-1]))
        assert last["width"] >= 40
        assert last["y"] + last["height"] <= height
        for name in run:
            assert box(table, card(name))["height"] >= int(INDEX_BOTTOM * last["height"])
            point = table.centre(card(name))
            touched = "([x, y]) => document.elementFromPoint(x, y).dataset.holds"
            assert table.page.evaluate(touched, point) == name
            drawn = table.page.locator(f'.sprite [data-card="{name}"] use')
            assert drawn.get_attribute("href").endswith(f"#{name}-large")


def luminance(colour):
    channels = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    red, green, blue = (((value + 0.055) / 1.055) ** 2.4 for value in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_red_and_black_differ_by_more_than_hue_and_the_deck_follows_the_settings(sit):
    table = sit(GOLF, width=1280)
    page = table.page
    expect(page.locator('.sprite use[href$="#4H"]')).to_be_attached()

    def inks():
        faces = (page.locator(f'.sprite [data-card="4{suit}"]') for suit in "CDHS")
        return [face.evaluate("(face) => getComputedStyle(face).color") for face in faces]

    clubs, diamonds, hearts, spades = inks()
    assert (clubs, diamonds) == (spades, hearts)
    assert (luminance(hearts) + 0.05) / (luminance(spades) + 0.05) >= 3
    deck = page.request.get("/static/cards/deck.svg").text()
    bordered = re.findall(r'<g id="(..)(?:-large)?"><use href="#border"/>', deck)
    assert (len(bordered), {name[1] for name in bordered}) == (52, {"D", "H"})

    table.act("Settings")
    page.get_by_label("Four-colour deck").check()
    page.get_by_label("Large-index cards").check()
    assert len(set(inks())) == 4
    expect(page.locator('.sprite use[href$="#4H-large"]')).to_be_attached()


@pytest.mark.parametrize("kind", [GOLF, CHOICES], ids=["golf", "klondike"])
def test_the_stock_can_be_on_either_side(sit, kind):
    table = sit(kind, width=320, height=568)
    assert table.centre(top_of("stock"))[0] > 200
    table.act("Settings")
    table.page.get_by_label("Left hand").check()
    assert table.centre(top_of("stock"))[0] < 120


def test_a_phone_has_the_stock_under_the_thumb_and_clear_of_notes_or_else_at_the_top(sit):
    table = sit(CHOICES, width=320, height=568, preferences={"guide_seen": []})
    guide, stock = box(table, "#guide"), box(table, top_of("stock"))
    assert stock["y"] > max(400, guide["y"] + guide["height"])
    table.act("Settings")
    table.page.get_by_label("Stock at the top").check()
    assert table.centre(top_of("stock"))[1] < 150


def test_a_long_note_keeps_off_the_tallest_pile(sit):
    table = sit(TALLEST, TALLEST_LINE)
    for width, height in ((320, 568), (390, 664), (390, 844), (1280, 800)):
        table.page.set_viewport_size({"width": width, "height": height})
        table.page.evaluate(SHOW_A_LONG_NOTE)
        note, king, ace = (box(table, each) for each in ("#note", card("KS"), card("AS")))
        is_above = note["y"] + note["height"] <= king["y"]
        is_below = note["y"] >= ace["y"] + ace["height"]
        assert is_above or is_below or note["x"] + note["width"] <= king["x"], (width, height)


def test_a_chain_is_shown_spoken_and_felt_until_the_next_draw(sit):
    table = sit(GOLF, GOLF_LINE[:4], preferences={"haptics": True})
    table.page.evaluate("window.buzzes = []; navigator.vibrate = (buzz) => buzzes.push(buzz); 0")
    table.play(GOLF_LINE[4:8])
    expect(table.page.locator(".chain")).to_have_text("Chain of 4")
    expect(table.page.get_by_role("log")).to_contain_text("Chain of 4.")
    assert table.page.evaluate("buzzes.length") == 4
    table.play(["d"])
    expect(table.page.locator(".chain")).to_have_text("")


def test_each_felt_and_back_is_its_own_and_the_status_can_be_read_on_every_felt(sit):
    table = sit(GOLF)
    page, felts, backs = table.page, set(), set()
    style = "([at, name]) => getComputedStyle(document.querySelector(at))[name]"
    table.act("Settings")
    page.get_by_text("Theme, felt and card back").click()
    ink = luminance(page.evaluate(style, [".status dt", "color"]))
    for theme in "light", "dark":
        page.locator(f"[name=theme][value={theme}]").check()
        for felt in CHOSEN_LOOKS["felt"]:
            page.locator(f"[name=felt][value={felt}]").check()
            felts.add(cloth := page.evaluate(style, ["#table", "backgroundImage"]))
            lightest = max(map(luminance, re.findall(r"rgb\(.*?\)", cloth)))
            assert (ink + 0.05) / (lightest + 0.05) >= 4.5
    for back in CHOSEN_LOOKS["card_back"]:
        page.locator(f"[name=card_back][value={back}]").check()
        backs.add(page.evaluate(style, ['.sprite [data-card="??"]', "backgroundImage"]))
    assert (len(felts), len(backs - {"none"})) == (8, 4)


def test_a_screen_reader_hears_piles_empty_places_moves_and_hints(sit):
    page = sit(CHOICES).page
    spoken = page.get_by_role("log")

    def activate(name):
        page.get_by_role("button", name=name).dispatch_event("click")

    expect(spoken).to_contain_text("Stock: 24. Waste: empty. Clubs foundation: empty.")
    expect(page.get_by_role("group", name="Pile 6, 5 face down")).to_be_attached()
    activate("Ace of hearts, pile 6")
    expect(spoken).to_contain_text("Ace of hearts to the hearts foundation.")
    expect(spoken).to_contain_text("Pile 6: king of diamonds.")
    activate("Draw: 24 cards in the stock")
    expect(spoken).to_contain_text("Waste: queen of clubs.")
    page.get_by_role("button", name="Seven of hearts, pile 3").press("Space")
    expect(spoken).to_contain_text("Holding the seven of hearts. It can go to pile 1 or pile 2.")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Eight of spades, pile 2")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Seven of hearts, pile 2")).to_be_focused()
    expect(
        page.get_by_role("button", name="Eight of spades, pile 2, under 1 card")
    ).to_be_attached()
    activate("Eight of clubs")
    expect(spoken).to_contain_text("The eight of clubs has nowhere to go")


def test_a_game_can_be_won_from_its_names_and_announcements_alone(sit):
    page = sit(GOLF, GOLF_LINE[:-7]).page
    latest = page.get_by_role("log").locator("p").last
    for move in GOLF_LINE[-7:]:
        page.get_by_role("button", name="Hint").dispatch_event("click")
        expect(latest).to_have_text(re.compile(r"Proven win\. [^.]+\.$"))
        name = re.search(r"win\. (\w+(?: of \w+)?)", latest.text_content())[1]
        assert name.lower() == ("draw" if move == "d" else card_name(move))
        page.get_by_role("button", name=name).dispatch_event("click")
        expect(latest).not_to_contain_text("Proven win.")
    expect(latest).to_contain_text("You won. 35 over par.")


@pytest.mark.parametrize(("width", "theme"), [(320, "light"), (1280, "dark")])
@pytest.mark.thorough
def test_axe_finds_nothing_in_the_guide_the_menu_the_settings_or_the_result(sit, width, theme):
    table = sit(CHOICES, width=width, height=640, preferences={"theme": theme, "guide_seen": []})
    page = table.page
    table.tap(card("7H"))
    table.press("s")
    assert violations(page, EVERY_RULE) == []
    if width == 320:
        page.get_by_role("button", name="More").click()
        assert violations(page, EVERY_RULE) == []
    table.act("Settings")
    assert violations(page, EVERY_RULE) == []
    table.choose("Done")
    table.act("Resign")
    table.choose("Resign")
    expect(table.result).to_be_visible()
    assert violations(page, EVERY_RULE) == []


def test_the_guided_start_is_shown_once_and_can_be_skipped(sit):
    table = sit(GOLF, preferences={"guide_seen": ["klondike"]})
    guide = table.page.get_by_role("region", name="Guided start")
    guide.get_by_role("button", name="Next").click()
    expect(guide).to_contain_text("2 of 4")
    with table.page.expect_response("**/api/preferences"):
        guide.get_by_role("button", name="Skip").click()
    table.page.reload()
    table.view()
    expect(guide).to_be_hidden()


def test_a_first_dailys_clock_waits_for_the_guided_start(new_page, server):
    bot = Bot(server.url).sign_up()
    page = new_page(bot, width=320, height=568, fresh=True)
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(f"/play/{bot.new_game(game='golf', daily=True)}/")
    guide = page.get_by_role("region", name="Guided start")
    expect(page.locator(".sprite.is-down")).to_have_count(52)
    for _ in range(3):
        expect(page.locator(".board-mark").first).to_be_visible()
        guide.get_by_role("button", name="Next").click()
    assert not [url for url in sockets if "/ws/games/" in url]
    guide.get_by_role("button", name="Deal").press("Enter")
    table = Table(page)
    table.press("d")
    assert table.view()["strokes"] == 1
    expect(guide).to_be_hidden()
    expect(page.locator(".sprite:not(.is-down)")).not_to_have_count(0)
