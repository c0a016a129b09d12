"""The game page in Chromium: its weight when cold, its layout shift, and how soon a tap shows.

./run benchmark table [--slowdown 4] [--taps 40] [--press-ms 80]
"""

import argparse
import statistics
import tempfile
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.bot import Bot
from tests.support.browser import QUIET_FLAGS, find_chromium
from tests.support.server import Server
from tests.support.table import Table
from tests.support.table_deals import GOLF, GOLF_LINE, KLONDIKE, KLONDIKE_LINE

GAMES = {"Golf": (GOLF, GOLF_LINE), "Klondike": (KLONDIKE, KLONDIKE_LINE)}
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
SETTLE_MS = 400  # Between taps: each meets a table at rest.

# "painted" runs from the finger lifting to the end of the first frame in which a card has left its
# place. "shown" is the browser's own figure up to the screen, in steps of 8 ms and only from 16 ms.
WATCH = """
window.seen = { shift: 0, taps: [], shown: {} };
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) seen.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });
new PerformanceObserver((list) => {
  for (const entry of list.getEntriesByName("pointerup")) {
    seen.shown[Math.round(entry.startTime)] = entry.duration;
  }
}).observe({ type: "event", durationThreshold: 16 });
const underWay = ({ transitionProperty, effect }) =>
  transitionProperty === "transform" && effect.getComputedTiming().progress > 0;
let frame = 0;
addEventListener("pointerdown", () => cancelAnimationFrame(frame), true); // A hold moves nothing.
addEventListener("pointerup", ({ timeStamp }) => {
  let frames = 0;
  frame = requestAnimationFrame(function look() {
    frames += 1;
    if (!document.getAnimations().some(underWay)) return void (frame = requestAnimationFrame(look));
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => seen.taps.push([timeStamp, performance.now() - timeStamp, frames]);
    port2.postMessage(null);
  });
}, true);
"""

# The least that a page can do: it shows what the browser and the machine take by themselves.
BARE_PAGE = """
<meta name="viewport" content="width=device-width">
<body style="height: 100vh; touch-action: none" ontouchend="return false"
      onpointerup="box.style.transform = `translateX(${++window.taps % 2 * 99}px)`">
<div id="box" style="width: 50px; height: 70px; background: red; transform: translateX(0);
                     transition: transform 270ms -10ms; will-change: transform"></div>
<script>window.taps = 0</script>
"""


def percentiles(times: list[float]) -> str:
    return f"{statistics.median(times):.0f} / {statistics.quantiles(times, n=20)[-1]:.0f} ms"


def latencies(page: Page) -> dict[str, Any]:
    seen = page.evaluate("seen")
    starts, painted, frames = zip(*seen["taps"], strict=True)
    shown = [seen["shown"].get(str(int(start + 0.5)), 16) for start in starts]
    return {
        "Moves shown in the first frame": f"{frames.count(1)} of {len(frames)}",
        "Tap to paint, median / p95": percentiles(list(painted)),
        "Tap to screen, median / p95": percentiles(shown),
    }


def measure_bare_page(browser: Browser, options: argparse.Namespace) -> dict[str, Any]:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.set_content(f"{BARE_PAGE}<script>{WATCH}</script>")
        tools = context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
        for _ in range(options.taps):
            for kind, points, wait in (
                ("touchStart", [{"x": 99, "y": 99}], options.press_ms),
                ("touchEnd", [], SETTLE_MS),
            ):
                tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
                page.wait_for_timeout(wait)
        return latencies(page)


def measure(browser: Browser, url: str, game: str, options: argparse.Namespace) -> dict[str, Any]:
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
    table = Table(page, "touch", options.press_ms)
    figures: dict[str, Any] = {
        "Cold page, headers included": f"{sum(sizes) / 1000:.0f} KB in {len(sizes)} requests",
        "Requests to other hosts": sum(not address.startswith(url) for address in addresses),
    }
    page.get_by_role("button", name="Skip").click()
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    page.evaluate("seen.taps = []")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
    for move in line[: options.taps]:
        table.play([move])
        page.wait_for_timeout(SETTLE_MS)
    figures["Layout shift, load and play"] = round(page.evaluate("seen.shift"), 4)
    figures |= latencies(page)
    context.close()
    return figures


def report(title: str, figures: dict[str, Any]) -> None:
    print(title)
    for name, figure in figures.items():
        print(f"  {name:<40}{figure}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--taps", type=int, default=40, choices=range(2, 41), metavar="2..40")
    parser.add_argument("--press-ms", type=float, default=80, help="how long a finger stays down")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        print(f"The page's thread is slowed {options.slowdown:g}×.")
        for game in GAMES:
            report(game, measure(browser, server.url, game, options))
        report("A bare page that moves one box", measure_bare_page(browser, options))


if __name__ == "__main__":
    main()
