import asyncio
import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.bot import Bot
from tests.support.browser import QUIET_FLAGS, Tabs, find_chromium
from tests.support.table import Table

expect.set_options(timeout=30_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def _chromium():
    """Playwright leaves its event loop marked as running, which would trip Django's guard and
    pytest-asyncio in other tests. So the mark is there only while `browser` is in use."""
    if not (path := find_chromium(light=True)):
        reason = "No Chromium is installed (put it on PATH, or name it in CHROMIUM)"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield browser, loop
        asyncio._set_running_loop(loop)


@pytest.fixture(scope="module")
def browser(_chromium):
    browser, loop = _chromium
    asyncio._set_running_loop(loop)
    yield browser
    asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def _tabs(_chromium, server):
    return Tabs(_chromium[0], server.url)


@pytest.fixture
def new_page(browser, _tabs):
    """Opens a page with cookies of its own, as the given Bot. Script errors fail the test."""
    yield _tabs.open
    assert not _tabs.put_away()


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
