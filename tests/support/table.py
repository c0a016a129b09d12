"""Playing the game page in Chromium as a player would: by taps, by drags or by keys."""

from functools import cached_property

from playwright.sync_api import expect

_PARTS = "await import(document.querySelector('script[src*=\"table/table.\"]').src)"

# Once every move is stored: the view, and whether the game has begun to finish itself.
_SETTLED = f"""async () => {{
  const {{ session, pilot }} = {_PARTS};
  const tick = () => new Promise((go) => setTimeout(go));
  do {{
    while (!session.view || !session.settled) await tick();
    await tick(); // The page's own moves follow a reply at the next tick.
  }} while (!session.settled);
  return {{ view: session.view, finishing: pilot.flying }};
}}"""

_CENTRE = """(selector) => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

_BEST_MOVE = f"""async (card) => {{
  const {{ session }} = {_PARTS};
  const {{ rulesOf }} = await import("/static/table/solitaires/index.js");
  return rulesOf(session.view).movesOf(session.view, card)[0];
}}"""


def card(name):
    return f'[data-holds="{name}"]'


def top_of(place):
    return f'[data-place="{place}"] [data-depth="0"]'


def destination(move):
    target = move.partition(">")[2]
    return {"": "waste", "f": f"home{move[1]}"}.get(target, f"pile{target}")


class Table:
    """The game page, open in `page`. To follow a line, turn the `safe_home` preference off."""

    def __init__(self, page, touch=False):
        self.page = page
        self.touch = touch
        self.note = page.locator("#note")
        self.result = page.locator("#result")
        page.wait_for_selector("#table[data-settled=true]", state="attached")

    @classmethod
    def open(cls, new_page, bot, game_id, preferences=None, **options):
        """With no guide and no safe cards, unless the preferences given say otherwise."""
        quiet = {"guide_seen": ["golf", "klondike"], "safe_home": False}
        bot.api("PATCH", "/api/preferences", quiet | (preferences or {}))
        page = new_page(bot, **options)
        page.goto(f"/play/{game_id}/")
        return cls(page, touch=options.get("has_touch", False))

    def view(self):
        """What the server has confirmed, once nothing is on its way."""
        return self.page.evaluate(_SETTLED)["view"]

    def finishing(self):
        """Or finished: a quick finish may leave no settled moment until its last move."""
        now = self.page.evaluate(_SETTLED)
        return now["finishing"] or now["view"]["status"] == "won"

    def centre(self, selector):
        return self.page.evaluate(_CENTRE, selector)

    def tap(self, selector):
        point = self.centre(selector)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    def hold(self, selector):
        self._down(self.centre(selector))
        self.page.wait_for_selector(".board-mark.is-held")
        self._up()

    def drag(self, start, end):
        self._down(start)
        self._finger("touchMove", end) if self.touch else self.page.mouse.move(*end)
        self._up()

    def _down(self, point):
        if self.touch:
            self._finger("touchStart", point)
        else:
            self.page.mouse.move(*point)
            self.page.mouse.down()

    def _up(self):
        self._finger("touchEnd") if self.touch else self.page.mouse.up()

    def _finger(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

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

    def by_taps(self, move, view=None):
        if move == "d":
            self.tap(top_of("stock"))
        elif ">" not in move or self.page.evaluate(_BEST_MOVE, move[:2]) == move:
            self.tap(card(move[:2]))
        else:
            self.hold(card(move[:2]))
            self.tap(top_of(destination(move)))

    def by_drags(self, move, view=None):
        start, end = (
            (top_of("stock"), "waste") if move == "d" else (card(move[:2]), destination(move))
        )
        self.drag(self.centre(start), self.centre(top_of(end)))

    def by_keys(self, move, view):
        if move == "d":
            return self.press("d")
        name, _, target = move.partition(">")
        self._reach(name, view)
        return self.press(*(["Space", target] if target else ["Enter"]))

    def _reach(self, name, view):
        """Bring the focus to a card. A pile's key would play its card if the focus were there."""
        here = self.page.evaluate("document.activeElement.parentElement.dataset.place")
        for number, pile in enumerate(view["piles"], 1):
            if name in pile:
                go = ["w", str(number)] if here == f"pile{number}" else [str(number)]
                return self.press(*go, *["ArrowUp"] * (len(pile) - 1 - pile.index(name)))
        return self.press(*([] if here == "waste" else ["w"]))

    def play(self, line, by="taps"):
        """Make the moves, until they run out or the game begins to finish itself."""
        for move in map(str, line):
            now = self.page.evaluate(_SETTLED)
            if now["finishing"] or now["view"]["status"] != "playing":
                break
            getattr(self, f"by_{by}")(move, now["view"])

    def expect_win(self):
        expect(self.result.get_by_role("heading", name="You won")).to_be_visible()
