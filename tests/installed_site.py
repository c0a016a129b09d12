"""A first visit to the newly installed site at the address given, for `.ci/try-wheel`."""

import re
import sys
from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.bot import Bot
from tests.support.browser import QUIET_FLAGS, Tabs, find_chromium
from tests.support.phone import Phone
from tests.support.server import wait_until
from tests.support.slow_link import SlowLink
from tests.support.table import Table

PAGES = ["/", "/accounts/signup/", "/audit/", "/boards/golf/today/", "/help/", "/together/"]
PATIENCE_SECONDS = 900  # A site deals at a low priority, so tests beside it go first.


def read_pages(guest):
    html = [guest.http.get(page, follow_redirects=True).raise_for_status().text for page in PAGES]
    table = guest.request("POST", "/deal/klondike-draw1/2/", follow_redirects=True)
    assert table.raise_for_status().url.path.startswith("/play/")
    files = set(re.findall(r'"(/static/[^"#]+)', "".join([*html, table.text])))
    assert files
    for file in files:
        guest.http.get(file).raise_for_status()
    print(f"Served {len(PAGES) + 1} pages and {len(files)} static files")


def begin_the_daily(phone, member):
    daily = member.request("POST", "/daily/golf/")
    phone.page.goto(daily.headers["Location"])
    table = Table(phone.page)
    table.play(["d"])
    assert table.view()["strokes"] == 1
    assert "Tagesspiel" in phone.page.title()
    print("Played a move of the daily in German")


def win_with_no_signal(phone, member):
    phone.get_ready()
    phone.lose_signal()
    phone.reopen()
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")
    line = phone.line("golf")
    phone.page.click("[data-solitaire=golf] [data-begin]")
    table = Table(phone.page)
    table.play(line)
    assert table.view()["status"] == "won"
    phone.find_signal()
    wait_until(lambda: member.api("GET", "/api/games?status=won")["rows"], pause=1)
    print("Won a game with no signal, which the site then stored")


def main(url):
    link = SlowLink(urlsplit(url).port)
    member = Bot(link.url)
    read_pages(member)
    wait_until(lambda: member.http.get("/healthz").is_success, PATIENCE_SECONDS, pause=3)
    member.http.headers["Accept-Language"] = "de"
    member.sign_up("Jürgen")
    member.api("PATCH", "/api/preferences", {"guide_seen": ["golf"], "safe_home": False})
    borrow = partial(member.api, "POST", "/api/offline/deals", {})
    wait_until(lambda: borrow()["full"], PATIENCE_SECONDS, "the pools to be stocked", pause=3)
    with sync_playwright() as playwright:
        # Playwright's own `locale` would not reach the service worker's requests.
        flags = [*QUIET_FLAGS, "--accept-lang=de"]
        browser = playwright.chromium.launch(executable_path=find_chromium(light=True), args=flags)
        tabs = Tabs(browser, url)
        phone = Phone(tabs.open(member, width=390), link)
        phone.context.set_default_timeout(120_000)
        begin_the_daily(phone, member)
        win_with_no_signal(phone, member)
        assert not tabs.put_away()


if __name__ == "__main__":
    main(sys.argv[1])
