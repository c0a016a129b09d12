"""A phone and its signal. The link is really cut, as Chromium's switch may spare a worker."""

from playwright.sync_api import expect

from tests.support.table import Table

SHELF = 'JSON.parse(localStorage["offline:shelf"] ?? "{}")'
GAME_KEYS = 'Object.keys(localStorage).filter((key) => key.startsWith("offline:game:"))'


class Phone:
    """One browser's storage and signal, under whichever tab is open."""

    def __init__(self, page, link):
        self.page, self.link, self.context = page, link, page.context

    def get_ready(self):
        self.page.goto("/")
        self.page.wait_for_function(f"() => {SHELF}.deals?.length === 6")
        self.page.wait_for_function("() => navigator.serviceWorker.controller")

    def lose_signal(self):
        self.link.cut()
        self.context.set_offline(True)

    def find_signal(self):
        self.link.mend()
        self.context.set_offline(False)

    def reopen(self, path="/"):
        closing, self.page = self.page, self.context.new_page()
        self.page.emulate_media(reduced_motion="reduce")
        closing.close()
        self.page.goto(path)

    def press(self, solitaire, label):
        self.page.locator(f"[data-solitaire={solitaire}]").get_by_text(label, exact=True).click()
        return Table(self.page)

    def line(self, solitaire):
        deals = self.page.evaluate(f"{SHELF}.deals")
        return next(deal["line"] for deal in deals if deal["view"]["rules"]["game"] == solitaire)

    def draw_and_resign(self):
        self.page.goto("/")
        table = self.press("golf", "Deal")
        table.play(["d"])
        table.act("Resign")
        table.choose("Resign")
        expect(table.result).to_be_visible()

    def wait_for_uploads(self):
        self.page.wait_for_function(f"() => !{GAME_KEYS}.length")
