import os
import shutil
from itertools import product
from weakref import WeakKeyDictionary

# Chromium heeds one such list, so the quiet part of Playwright's own is repeated here.
_UNWANTED_FEATURES = [
    "AimEnabled",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    # The address bar's pop-ups are web pages, loaded anew for each test's window.
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
]

QUIET_FLAGS = [
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find_chromium(light=False):
    """With `light`, the headless shell if there is one: the same engine, for half the work."""
    names = ["chromium-headless-shell"] * light + ["chromium", "chromium-browser", "google-chrome"]
    if named := os.environ.get("CHROMIUM"):
        names.insert(0, named)
    return next(filter(None, map(shutil.which, names)), None)


_sessions = WeakKeyDictionary()


def devtools_of(page):
    """A line to the page in Chromium's own protocol, which costs less than Playwright's calls."""
    if page not in _sessions:
        _sessions[page] = page.context.new_cdp_session(page)
    return _sessions[page]


def evaluate(page, script):
    options = {"expression": script, "awaitPromise": True, "returnByValue": True}
    answer = devtools_of(page).send("Runtime.evaluate", options)
    assert "exceptionDetails" not in answer, answer["exceptionDetails"]
    return answer["result"].get("value")


_LASTING_CHANGES = ("add_init_script", "route", "route_web_socket", "set_offline")


def _refuse_a_lasting_change(*_arguments, **_options):
    raise AssertionError("Later tests get this tab. Ask for a `fresh` one.")


class Tabs:
    """Tabs that serve one test after another, as a warm one loads a page for half the work."""

    def __init__(self, browser, url):
        self._browser = browser
        self._url = url
        self._spare = {False: [], True: []}  # By whether they have a touch screen.
        self._lent = []
        self._errors = []

    def open(self, bot=None, width=1280, height=800, *, fresh=False, **options):
        """Ask for a `fresh` one to change its clock, its routes or its network."""
        url = bot.url if bot else self._url
        touch, motion = options.pop("has_touch", False), options.pop("reduced_motion", "reduce")
        spare = [] if fresh or options or url != self._url else self._spare[touch]
        page = spare.pop() if spare else self._new({"base_url": url, "has_touch": touch} | options)
        self._lent.append((page, spare))
        if spare is self._spare[touch]:
            for owner, name in product((page, page.context), _LASTING_CHANGES):
                setattr(owner, name, _refuse_a_lasting_change)
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(reduced_motion=motion)
        if bot:
            cookies = bot.http.cookies.items()
            page.context.add_cookies([{"name": k, "value": v, "url": url} for k, v in cookies])
        return page

    def put_away(self):
        """Take back the tabs that are out. Returns the script errors that they met."""
        while self._lent:
            page, spare = self._lent.pop()
            if page.is_closed() or not any(spare is kept for kept in self._spare.values()):
                page.context.close()
                continue
            page.goto("/robots.txt")
            evaluate(page, "localStorage.clear(), sessionStorage.clear()")
            page.context.clear_cookies()
            spare.append(page)
        errors, self._errors = self._errors, []
        return errors

    def _new(self, options):
        page = self._browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("console", self._heed_console)
        return page

    def _heed_console(self, said):
        if "Content Security" in said.text:
            self._errors.append(said.text)
