"""A whole game, by real clicks, in the two engines that the other tests do not use."""

import json
import os
import shutil

import pytest

from tests.support.bot import Bot
from tests.support.other_browsers import Firefox, WebKit
from tests.support.server import wait_until
from tests.support.table import source
from tests.support.table_deals import GOLF, GOLF_LINE

pytestmark = [pytest.mark.browser, pytest.mark.thorough]

# Where to click, once the server has confirmed so many strokes and nothing else lies there.
CENTRE = """((selector, strokes) => {
  const total = document.querySelector("[data-settled=true] [data-figure=total]");
  const target = total?.textContent === String(strokes) && document.querySelector(selector);
  if (!target) return null;
  const { x, y, width, height } = target.getBoundingClientRect();
  const centre = [x + width / 2, y + height / 2];
  return document.elementFromPoint(...centre) === target ? centre : null;
})"""
FACES_ARE_DRAWN = "[...document.querySelectorAll('#board use')].some((use) => use.getBBox().width)"


@pytest.fixture(params=[Firefox, WebKit], ids=lambda kind: kind.__name__)
def other_browser(request, tmp_path):
    if not all(map(shutil.which, request.param.PROGRAMS)):
        reason = f"This needs {' and '.join(request.param.PROGRAMS)}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with request.param.launch(tmp_path) as browser:
        yield browser


def test_a_game_is_won(other_browser, server):
    def wait_for(script):
        return wait_until(lambda: other_browser.evaluate(script), what=script)

    bot = Bot(server.url)
    game_id = bot.new_game(**GOLF)
    bot.api("PATCH", "/api/preferences", {"guide_seen": ["golf"]})
    other_browser.open(f"{server.url}/robots.txt")
    for name, value in bot.http.cookies.items():
        other_browser.evaluate(f"(document.cookie = '{name}={value}; path=/')")
    other_browser.open(f"{server.url}/play/{game_id}/")
    wait_for(FACES_ARE_DRAWN)
    for strokes, move in enumerate(GOLF_LINE):
        other_browser.click(*wait_for(f"{CENTRE}({json.dumps(source(move))}, {strokes})"))
    wait_for("document.querySelector('#result[open]')?.innerText.includes('You won')")
    assert bot.api("GET", f"/api/games/{game_id}")["status"] == "won"
