"""How soon a table is playable over a slow link, against another checkout in the same run.

git worktree add ../release-1.0 1586b30
./run benchmark loading ../release-1.0 [--loads 5]
"""

import argparse
import statistics
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.table import PHONE
from tests.support.bot import Bot
from tests.support.browser import QUIET_FLAGS, find_chromium
from tests.support.server import Server
from tests.support.slow_link import SlowLink
from tests.support.table_deals import KLONDIKE

BYTES_A_SECOND = 1_600_000 / 8
ROUND_TRIP = 0.150
GAMES = {"A casual game": KLONDIKE, "A new daily": {"game": "klondike", "daily": True}}

# Playable: the table has its cards and takes input, and the drawing of their faces has come.
WATCH = """
window.playable = new Promise((done) => {
  let [dealt, drawn] = [0, 0];
  const check = () => dealt && drawn && done(Math.max(dealt, drawn));
  new MutationObserver(() => check((dealt ||= performance.now())))
    .observe(document, { subtree: true, attributeFilter: ["data-settled"] });
  new PerformanceObserver((list) => {
    const deck = list.getEntries().find(({ name }) => name.includes("cards/deck."));
    check((drawn ||= deck?.responseEnd ?? 0));
  }).observe({ type: "resource" });
});
"""


class Load(NamedTuple):
    ms: float
    sizes: list[int]


def load(browser: Browser, server: Server, kind: dict[str, object], *, held: bool) -> Load:
    """A new member's first table. With `held`, an earlier visit has left the service worker."""
    bot = Bot(server.url).sign_up()
    bot.api("PATCH", "/api/preferences", {"guide_seen": ["klondike"]})
    game_id = bot.new_game(**kind)
    with closing(SlowLink(server.port)) as link, browser.new_context(**PHONE) as context:
        cookies = bot.http.cookies.items()
        context.add_cookies([{"name": k, "value": v, "url": link.url} for k, v in cookies])
        page = context.new_page()
        tools = context.new_cdp_session(page)
        if held:
            page.goto(link.url)
            page.wait_for_function("() => navigator.serviceWorker.controller")
            page.goto("about:blank")
            # As on the next day: no open connection, no running worker, and only its own cache.
            tools.send("Network.clearBrowserCache")
            tools.send("ServiceWorker.enable")
            tools.send("ServiceWorker.stopAllWorkers")
            link.cut()
            link.mend()
        link.round_trip, link.bytes_a_second = ROUND_TRIP, BYTES_A_SECOND
        sizes: list[int] = []
        tools.send("Network.enable")
        tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        page.add_init_script(WATCH)
        page.goto(f"{link.url}/play/{game_id}/", wait_until="networkidle")
        return Load(page.evaluate("playable"), list(sizes))


def compare(browser: Browser, old: Server, new: Server, game: str, loads: int) -> None:
    ways = {"other, cold": (old, False), "this, cold": (new, False), "this, held": (new, True)}
    seen = defaultdict(list)
    for _ in range(loads):  # In turns, so that a busy spell slows all alike.
        for way, (server, held) in ways.items():
            seen[way].append(load(browser, server, GAMES[game], held=held))
    medians = {way: statistics.median(each.ms for each in seen[way]) for way in ways}
    print(game)
    for way, ms in medians.items():
        sizes = seen[way][-1].sizes
        weight = f"{sum(sizes) / 1000:.0f} KB in {len(sizes)} requests"
        print(f"  {way:<12}{ms:6.0f} ms  {ms / medians['other, cold']:.2f}×  {weight}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the checkout to compare with")
    parser.add_argument("--loads", type=int, default=5)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data, "old"), checkout=options.other) as old,
        Server(Path(data, "new")) as new,
        sync_playwright() as tool,
    ):
        for server in (old, new):
            server.make_the_weeks_dailies()
        browser = tool.chromium.launch(executable_path=find_chromium(light=True), args=QUIET_FLAGS)
        for game in GAMES:
            compare(browser, old, new, game, options.loads)


if __name__ == "__main__":
    main()
