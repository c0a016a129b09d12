"""The game page in Chromium: its weight when cold, its layout shift, and how soon a tap shows.

python -m benchmarks.table [--slowdown 4] [--taps 40]
"""

import argparse
import statistics
import tempfile
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.support.bot import Bot
from tests.support.browser import QUIET_FLAGS, find_chromium
from tests.support.server import Server
from tests.support.table import Table
from tests.support.table_deals import GOLF, GOLF_LINE, KLONDIKE, KLONDIKE_LINE

GAMES = {"Golf": (GOLF, GOLF_LINE), "Klondike": (KLONDIKE, KLONDIKE_LINE)}
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
SETTLE_MS = 400  # Between taps: each meets a table at rest.

# "painted" runs from the finger lifting to the end of the next frame's painting. "shown" is the
# browser's own figure up to the screen, which it gives in steps of 8 ms and only from 16 ms.
WATCH = """
window.seen = { shift: 0, painted: [], shown: [] };
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) seen.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });
new PerformanceObserver((list) => {
  for (const entry of list.getEntriesByName("pointerup")) seen.shown.push(entry.duration);
}).observe({ type: "event", durationThreshold: 16 });
addEventListener("pointerup", ({ timeStamp }) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => seen.painted.push(performance.now() - timeStamp);
  port2.postMessage(null);
}), true);
"""


def spread(times: list[float]) -> str:
    return f"{statistics.median(times):.0f} / {statistics.quantiles(times, n=20)[-1]:.0f} ms"


def measure(browser: Browser, url: str, game: str, slowdown: float, taps: int) -> dict[str, Any]:
    kind, line = GAMES[game]
    bot = Bot(url)
    game_id = bot.new_game(**kind)
    bot.api("PATCH", "/api/preferences", {"safe_home": False})
    context = browser.new_context(**PHONE)
    context.add_cookies([{"name": k, "value": v, "url": url} for k, v in bot.http.cookies.items()])
    page = context.new_page()
    page.add_init_script(WATCH)
    tools = context.new_cdp_session(page)
    sizes: list[int] = []
    addresses: list[str] = []
    tools.send("Network.enable")
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.on("Network.requestWillBeSent", lambda event: addresses.append(event["request"]["url"]))
    page.goto(f"{url}/play/{game_id}/", wait_until="networkidle")
    table = Table(page, touch=True)
    figures: dict[str, Any] = {
        "Cold page, headers included": f"{sum(sizes) / 1000:.0f} KB in {len(sizes)} requests",
        "Requests to other hosts": sum(not address.startswith(url) for address in addresses),
    }
    page.get_by_role("button", name="Skip").click()
    page.evaluate("seen.painted = []; seen.shown = []")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    for move in line[:taps]:
        table.play([move])
        page.wait_for_timeout(SETTLE_MS)
    seen = page.evaluate("seen")
    context.close()
    shown = seen["shown"] + [16] * (len(seen["painted"]) - len(seen["shown"]))
    return figures | {
        "Layout shift, load and play": round(seen["shift"], 4),
        f"Tap to paint at {slowdown:g}×, median / p95": spread(seen["painted"]),
        f"Tap to screen at {slowdown:g}×, median / p95": spread(shown),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--taps", type=int, default=40, choices=range(2, 41), metavar="2..40")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        for game in GAMES:
            print(game)
            figures = measure(browser, server.url, game, options.slowdown, options.taps)
            for name, figure in figures.items():
                print(f"  {name:<40}{figure}")


if __name__ == "__main__":
    main()
