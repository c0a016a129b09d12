import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.bot import Bot
from tests.support.browser import QUIET_FLAGS, find_chromium
from tests.support.table import Table

expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


# For a module only, as Playwright's event loop would trip Django's guard in other tests.
@pytest.fixture(scope="module")
def browser():
    if not (path := find_chromium()):
        reason = "No Chromium is installed (put it on PATH, or name it in CHROMIUM)"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a browser of its own, as the given Bot. Script errors fail the test."""
    contexts, errors = [], []

    def open_page(bot=None, width=1280, height=800, **options):
        url = bot.url if bot else server.url
        size = {"width": width, "height": height}
        defaults = {"base_url": url, "viewport": size, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        if bot:
            cookies = bot.http.cookies.items()
            context.add_cookies([{"name": k, "value": v, "url": url} for k, v in cookies])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console", lambda said: "Content Security" in said.text and errors.append(said.text)
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def sit(new_page, server):
    """Opens a Table on a new game of the given kind, after any moves, as a guest or a Bot."""

    def open_table(kind, moves=(), bot=None, **options):
        bot = bot or Bot(server.url)
        game_id = bot.new_game(**kind)
        if moves:
            with bot.sit(game_id) as seat:
                seat.play(*moves)
        return Table.open(new_page, bot, game_id, **{"width": 390} | options)

    return open_table
