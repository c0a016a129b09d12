"""Menus under a finger, keyboards of other layouts, and a stand-in for Safari 16."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.bot import Bot
from tests.support.browser import devtools_of
from tests.support.server import PROJECT
from tests.support.table import Table, top_of
from tests.support.table_deals import GOLF, KLONDIKE

NEWER_THAN_SAFARI_16 = re.compile(
    r"light-dark\(|color-mix\(|\bfrom (?:var\(|#)|subgrid|@scope|@starting-style|:user-(?:in)?valid"
    r"|text-wrap: nowrap|@media[^{\n]*[<>]|(?<![\w-])\d+r?lh\b|(?:^|[{;])\s*&[ :.\[]|importmap"
    r"|\(\?<[=!]|\.(?:groupBy|withResolvers|fromAsync|canParse|checkVisibility)\(|AbortSignal\.any"
    r"|requestIdleCallback|(?:show|hide|toggle)Popover",
    re.MULTILINE,
)

MISSPELL_ATTRIBUTES = """addEventListener("DOMContentLoaded", () => {
  for (const element of document.querySelectorAll("[popover], [popovertarget]")) {
    for (const { name, value } of [...element.attributes]) {
      element.removeAttribute(name);
      element.setAttribute(name.replace("opover", "opunder"), value);
    }
  }
})"""


def test_pages_use_nothing_known_to_be_newer_than_safari_16():
    patterns = "*/static/**/*.css", "*/static/**/*.js", "*/templates/**/*.html"
    files = [path for pattern in patterns for path in PROJECT.glob(pattern)]
    ours = [
        path
        for path in files
        if (PROJECT / path.relative_to(PROJECT).parts[0] / "__init__.py").exists()
    ]
    found = {
        (path.name, use) for path in ours for use in NEWER_THAN_SAFARI_16.findall(path.read_text())
    }
    assert found == {("menus.js", "hidePopover")}  # Which asks first.


def make_old(page):
    """Misspell the newer features in all that the page loads, so that Chromium knows none.

    The page must have no service worker, which would bring its own copies.
    """

    def misspell(route):
        response = route.fetch()
        text = response.text().replace("opover", "opunder").replace("light-dark(", "dark-light(")
        route.fulfill(response=response, body=text)

    page.route(re.compile(r"\.(js|css)$"), misspell)
    page.add_init_script(MISSPELL_ATTRIBUTES)
    return page


@pytest.mark.parametrize("touch", [True, False], ids=["finger", "mouse"])
def test_a_tap_that_closes_the_menu_draws_no_card(sit, touch):
    table = sit(KLONDIKE, has_touch=touch, preferences={"classic_stock": True})
    table.page.get_by_role("button", name="More").click()
    expect(table.page.locator("#menu")).to_be_visible()
    table.tap(top_of("stock"))
    expect(table.page.locator("#menu")).to_be_hidden()
    assert table.view()["strokes"] == 0
    table.tap(top_of("stock"))
    assert table.view()["strokes"] == 1


def test_a_tap_that_closes_the_sites_menu_follows_no_link(new_page):
    page = new_page(width=390, has_touch=True)
    page.goto("/help/")
    page.evaluate("addEventListener('click', ({ target }) => (window.clicked = target.className))")
    page.get_by_role("button", name="More").tap()
    expect(page.locator("#site-menu")).to_be_visible()
    page.locator(".brand").tap()
    expect(page.locator("#site-menu")).to_be_hidden()
    assert page.url.endswith("/help/")
    assert "brand" not in str(page.evaluate("window.clicked"))


def test_a_double_tap_on_a_dialogs_button_does_not_reach_the_table(sit):
    table = sit(GOLF)
    table.act("Controls")
    table.page.evaluate("addEventListener('pointerdown', (e) => (pressed = e.target.textContent))")
    table.page.locator("#keys [data-close]").scroll_into_view_if_needed()
    x, y = table.centre("#keys [data-close]")
    click = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": time.time()}
    for kind in ("mousePressed", "mouseReleased") * 2:
        devtools_of(table.page).send("Input.dispatchMouseEvent", click | {"type": kind})
    expect(table.page.locator("#keys")).to_be_hidden()
    assert table.page.evaluate("window.pressed") == "Done"


def test_keys_work_on_russian_and_azerty_layouts(sit):
    table = sit(GOLF)

    def strokes_and_moves_after(key, code):
        event = {"type": "keyDown", "key": key, "code": code}
        devtools_of(table.page).send("Input.dispatchKeyEvent", event)
        view = table.view()
        return view["strokes"], view["moves"]

    assert strokes_and_moves_after("в", "KeyD") == (1, 1)
    assert strokes_and_moves_after("г", "KeyU") == (1, 0)
    strokes_and_moves_after("é", "Digit2")
    expect(table.page.locator(top_of("pile2"))).to_be_focused()


@pytest.mark.parametrize(("theme", "felt"), [("light", "14, 58, 42"), ("dark", "10, 38, 27")])
@pytest.mark.thorough
def test_an_older_browser_has_its_colours_and_menus(new_page, server, theme, felt):
    bot = Bot(server.url)
    game_id = bot.new_game(**KLONDIKE)
    table = Table.open(
        lambda *bot, **options: make_old(new_page(*bot, service_workers="block", **options)),
        bot,
        game_id,
        preferences={"classic_stock": True},
        width=390,
        color_scheme=theme,
    )
    page, menu = table.page, table.page.locator("#menu")
    expect(page.locator("body")).to_have_css("background-color", f"rgb({felt})")
    expect(menu).to_be_hidden()
    table.press("d")
    table.view()
    table.act("Undo")
    assert (table.view()["strokes"], table.view()["moves"]) == (1, 0)
    page.get_by_role("button", name="More").click()
    expect(menu).to_be_in_viewport(ratio=1)
    table.tap(top_of("stock"))
    expect(menu).to_be_hidden()
    table.act("Pause")
    expect(menu).to_be_hidden()
    assert (table.view()["paused"], table.view()["strokes"]) == (True, 1)
    page.goto("/help/")
    expect(page.locator("#site-menu")).to_be_hidden()
    page.get_by_role("button", name="More").click()
    expect(page.locator("#site-menu")).to_be_in_viewport(ratio=1)
