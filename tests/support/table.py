"""Playing the game page in Chromium as a player would: by taps, by drags or by keys."""

import json
import time

from playwright.sync_api import expect

from tests.support.browser import devtools_of, evaluate

# A whole game asks the page hundreds of questions, so each is one short call.
_PROBE = """window.probe ??= (async () => {
  const page = document.querySelector('[src*="table/table."]').src;
  const { session, pilot, turns } = await import(page);
  const { $load } = await import(document.querySelector('[href*="js/joined."]').href);
  const { rulesOf } = $load("table/solitaires/index.js");
  const { afterPaint } = $load("table/drawing/frames.js");
  const animated = !matchMedia("(prefers-reduced-motion)").matches;
  let heard = () => {};
  session.on("change", () => heard());
  return {
    async settled() {
      if (animated) await new Promise(afterPaint); // A tap's move follows its first frame.
      do {
        while (!session.view || !session.settled) await new Promise((go) => (heard = go));
        await new Promise((go) => setTimeout(go)); // The page's own moves follow at the next tick.
      } while (!session.settled || !turns.idle);
      return { view: session.view, finishing: pilot.flying || session.view.status === "won" };
    },
    centre(selector) {
      const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    },
    async before(card, ...selectors) {
      const { view, finishing } = await this.settled();
      if (finishing || view.status !== "playing") return null;
      const best = card && rulesOf(view).movesOf(view, card)[0];
      const focus = document.activeElement.parentElement?.dataset.place ?? null;
      return { best, focus, piles: view.piles, points: selectors.map(this.centre) };
    },
  };
})()"""

_EVENTS = {
    "down": ("touchStart", "mousePressed"),
    "move": ("touchMove", "mouseMoved"),
    "up": ("touchEnd", "mouseReleased"),
}


def card(name):
    return f'[data-holds="{name}"]'


def top_of(place):
    return f'[data-place="{place}"] [data-depth="0"]'


def destination(move):
    name, _, target = move.partition(">")
    return {"": "waste", "f": f"home{name[-1]}"}.get(target, f"pile{target}")


def source(move):
    return top_of("stock") if move == "d" else card(move[:2])


class Table:
    """The game page, open in `page`. To follow a line, turn the `safe_home` preference off."""

    def __init__(self, page, pointer="mouse", press_ms=0):
        self.page = page
        self.pointer = pointer  # Or "touch", or "pen".
        self.press_ms = press_ms  # How long a tap stays down.
        self.note = page.locator("#note")
        self.result = page.locator("#result")
        self._devtools = devtools_of(page)
        page.wait_for_selector("#table[data-settled=true]", state="attached")

    @classmethod
    def open(cls, new_page, bot, game_id, preferences=None, **options):
        """With no guide and no safe cards, unless the preferences given say otherwise."""
        quiet = {"guide_seen": ["golf", "klondike"], "safe_home": False}
        bot.api("PATCH", "/api/preferences", quiet | (preferences or {}))
        page = new_page(bot, **options)
        page.goto(f"/play/{game_id}/")
        return cls(page, "touch" if options.get("has_touch") else "mouse")

    def _ask(self, question, *arguments):
        call = f"({_PROBE}).then((probe) => probe.{question}(...{json.dumps(arguments)}))"
        return json.loads(evaluate(self.page, f"{call}.then(JSON.stringify)"))

    def view(self):
        """What the server has confirmed, once nothing is on its way."""
        return self._ask("settled")["view"]

    def finishing(self):
        """Or finished: a quick finish may leave no settled moment until its last move."""
        return self._ask("settled")["finishing"]

    def centre(self, selector):
        return self._ask("centre", selector)

    def tap(self, selector):
        self.tap_at(self.centre(selector))

    def tap_at(self, point):
        """An instant tap's events bear one time, or a busy machine would make a hold of it."""
        now = time.time()
        self._send("down", point, timestamp=now)
        if self.press_ms:
            self.page.wait_for_timeout(self.press_ms)
        self._send("up", point, timestamp=time.time() if self.press_ms else now)

    def hold(self, selector):
        self._send("down", point := self.centre(selector))
        self.page.wait_for_selector(".board-mark.is-held")
        self._send("up", point)

    def drag(self, start, end):
        self._send("down", start)
        self._send("move", end)
        self._send("up", end)

    def _send(self, stage, point, **details):
        touch, mouse = _EVENTS[stage]
        place = {"x": point[0], "y": point[1]}
        if self.pointer == "touch":
            details |= {"type": touch, "touchPoints": [] if stage == "up" else [place]}
            return self._devtools.send("Input.dispatchTouchEvent", details)
        details |= place | {"type": mouse, "button": "left", "clickCount": 1}
        details |= {"buttons": int(stage != "up"), "pointerType": self.pointer}
        return self._devtools.send("Input.dispatchMouseEvent", details)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def act(self, name):
        """Press a button of the tools or the menu, which a phone must open first."""
        button = self.page.locator(".tools, #menu").get_by_role("button", name=name).first
        if not button.is_visible():
            self.page.get_by_role("button", name="More").click()
        button.click()

    def choose(self, name):
        """Press a button of the open dialog."""
        self.page.get_by_role("dialog").get_by_role("button", name=name).click()

    def _by_taps(self, move, now):
        if ">" not in move or now["best"] == move:
            self.tap_at(now["points"][0])
        else:
            self.hold(source(move))
            self.tap_at(now["points"][1])

    def _by_drags(self, move, now):
        self.drag(*now["points"])

    def _by_keys(self, move, now):
        if move == "d":
            return self.press("d")
        name, _, target = move.partition(">")
        self._reach(name, now["piles"], now["focus"])
        return self.press(*(["Space", target] if target else ["Enter"]))

    def _reach(self, name, piles, here):
        """Bring the focus to a card. A pile's key would play its card if the focus were there."""
        for number, pile in enumerate(piles, 1):
            if name in pile:
                go = ["w", str(number)] if here == f"pile{number}" else [str(number)]
                return self.press(*go, *["ArrowUp"] * (len(pile) - 1 - pile.index(name)))
        return self.press(*([] if here == "waste" else ["w"]))

    def play(self, line, by="taps"):
        """Make the moves, until they run out or the game begins to finish itself."""
        for move in map(str, line):
            name = None if move == "d" else move[:2]
            if not (now := self._ask("before", name, source(move), top_of(destination(move)))):
                break
            getattr(self, f"_by_{by}")(move, now)

    def expect_win(self):
        expect(self.result.get_by_role("heading", name="You won")).to_be_visible()
