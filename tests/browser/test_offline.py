"""The site with no signal."""

import json
import shutil

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.bot import Bot
from tests.support.phone import GAME_KEYS, Phone
from tests.support.server import PROJECT, Server, wait_until
from tests.support.slow_link import SlowLink
from tests.support.table import Table

pytestmark = pytest.mark.thorough

STOCK_THE_POOL = """
from engine import GolfRules, KlondikeRules
from tests.support.games import make_deal, make_player
for rules in (GolfRules(wrap=True), KlondikeRules()) * 3:
    deal = make_deal(rules, pool="dealt", level="easy", number="123456789")
    make_player().games.create(deal=deal)  # Or the site would clear it as a leftover.
"""
INSTALLED = """{
  const real = matchMedia;
  window.matchMedia = (query) => real(query === "(display-mode: standalone)" ? "all" : query);
}"""


@pytest.fixture(scope="module")
def site(new_data):
    with Server(new_data()) as running:
        running.shell(STOCK_THE_POOL)
        yield running
    assert not running.errors(), running.output()


@pytest.fixture
def link(site):
    yield (link := SlowLink(site.port))
    link.close()


@pytest.fixture
def member(link):
    bot = Bot(link.url)
    bot.sign_up()
    bot.api("PATCH", "/api/preferences", {"guide_seen": ["golf", "klondike"], "safe_home": False})
    return bot


@pytest.fixture
def phone(new_page, link, member):
    phone = Phone(new_page(member, width=390, fresh=True), link)
    phone.get_ready()
    return phone


def stored_games(bot, site):
    """Asked past the link, which may have been cut."""
    url, cookie = f"{site.url}/accounts/export.json", {"Cookie": bot.cookie}
    return httpx.get(url, headers=cookie, timeout=60, trust_env=False).json()["games"]


def test_both_games_are_won_offline_and_count_once_though_the_upload_is_cut(phone, member, site):
    phone.lose_signal()
    for solitaire in ("golf", "klondike"):
        phone.reopen()
        line = phone.line(solitaire)
        table = phone.press(solitaire, "Deal")
        table.play(line)
        table.expect_win()
    phone.reopen()
    expect(phone.page.get_by_text("2 finished games will join")).to_be_visible()
    phone.page.goto("about:blank")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.find_signal()
    phone.page.route("**/api/offline/games", lose_the_answer)
    with phone.page.expect_event("requestfailed", lambda sent: "/offline/games" in sent.url):
        phone.page.goto("/")
    assert len(stored_games(member, site)) == 1
    assert len(phone.page.evaluate(GAME_KEYS)) == 2
    phone.reopen()
    expect(phone.page.locator("#toast")).to_contain_text("2 games played offline have joined")
    games = stored_games(member, site)
    assert [(game["status"], game["offline"]) for game in games] == [("won", True)] * 2
    for game in games:
        phone.page.goto(f"/statistics/{game['rules'].partition('-')[0]}/?rules={game['rules']}")
        for figure in ("Played", "Won"):
            expect(phone.page.locator(f"dt:text-is('{figure}') + dd").first).to_have_text("1")


def test_a_game_with_hints_and_undos_outlives_its_tab_and_goes_on_online(phone):
    phone.lose_signal()
    phone.reopen("/boards/")
    line = phone.line("golf")
    table = phone.press("golf", "Deal")
    table.play([line[0], "d"])
    table.act("Hint")
    expect(table.note).to_contain_text("It is 1 undo back.")
    table.act("Undo")
    table.view()
    table.act("Hint")
    expect(table.note).to_contain_text("Proven win.")
    expect(phone.page.locator("#clock")).not_to_have_text("0:00")
    before = table.view()
    assert before["total"] == 2 + 2 + 5
    phone.page.reload()
    assert Table(phone.page).view()["total"] == before["total"]
    phone.reopen()
    after = phone.press("golf", "Continue").view()
    assert after["elapsed_ms"] >= 1000
    assert (after["total"], after["waste"]) == (before["total"], before["waste"])
    game_id = phone.page.url.partition("=")[2]
    with phone.page.expect_response("**/api/offline/games"):
        phone.find_signal()
    phone.page.goto(f"/play/{game_id}/")
    online = Table(phone.page).view()
    assert (online["total"], online["waste"]) == (before["total"], before["waste"])
    phone.wait_for_uploads()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("game.commands[0].move = 'KS'", "Command 1, “KS”, is not allowed."),
        ("game.deal.loan = crypto.randomUUID()", "That deal was not lent"),
    ],
    ids=["illegal move", "deal not lent"],
)
def test_a_refused_game_is_explained_and_the_others_are_kept(phone, member, site, damage, cause):
    phone.lose_signal()
    phone.draw_and_resign()
    (key,) = map(json.dumps, phone.page.evaluate(GAME_KEYS))
    phone.draw_and_resign()
    phone.page.evaluate(
        f"() => {{ const game = JSON.parse(localStorage[{key}]); {damage};"
        f" localStorage[{key}] = JSON.stringify(game); }}"
    )
    phone.find_signal()
    expect(phone.page.locator("#toast")).to_contain_text(cause)
    assert [game["status"] for game in stored_games(member, site)] == ["resigned"]


def test_after_signing_out_the_device_shows_nothing_and_keeps_unsent_games(phone, member, site):
    phone.lose_signal()
    phone.reopen()
    phone.press("golf", "Deal").play(["d"])
    table_address = phone.page.url
    phone.page.goto("about:blank")
    cookies = phone.context.cookies()
    phone.context.clear_cookies()
    phone.find_signal()
    phone.page.goto("/")
    phone.lose_signal()
    for path in ("/", "/accounts/", table_address):
        phone.reopen(path)
        expect(phone.page.get_by_text("This device has no deals")).to_be_visible()
        assert member.name not in phone.page.content()
    phone.page.goto("about:blank")  # Or the signal would reload it while the next page is opened.
    phone.context.add_cookies(cookies)
    phone.find_signal()
    with phone.page.expect_response("**/api/offline/games"):
        phone.page.goto("/help/")
    assert [game["status"] for game in stored_games(member, site)] == ["playing"]


def test_a_proxy_that_cannot_reach_the_site_leads_to_the_games_on_the_device(phone):
    for status in (502, 504):
        phone.link.answer_as_a_proxy(status)
        phone.page.goto("/boards/")
        expect(phone.page.locator("[data-solitaire=golf] [data-begin]")).to_be_visible()
    phone.link.mend()
    assert phone.page.goto("/no-such-page/").status == 404


def test_a_flicker_of_signal_does_not_cancel_a_deal(phone):
    phone.lose_signal()
    phone.reopen()
    flicker = "addEventListener('click', () => dispatchEvent(new Event('online')))"
    phone.page.evaluate(flicker)
    assert phone.press("golf", "Deal").view()["cards_left"] == 35


def test_a_visitor_is_lent_deals_once_the_site_is_installed(new_page, link):
    phone = Phone(new_page(Bot(link.url), fresh=True), link)
    phone.page.goto("/")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    assert "sessionid" not in {cookie["name"] for cookie in phone.context.cookies()}
    phone.context.add_init_script(INSTALLED)
    phone.get_ready()
    phone.lose_signal()
    phone.reopen()
    assert phone.press("klondike", "Deal").view()["cards_left"] == 52


def test_a_ranked_games_waiting_moves_are_sent_from_any_page(phone, member):
    game_id = member.new_game(game="golf", daily=True)
    phone.page.goto(f"/play/{game_id}/")
    table = Table(phone.page)
    phone.lose_signal()
    table.press("d")
    expect(table.note).to_contain_text("A ranked game needs the server")
    phone.page.goto("about:blank")
    phone.find_signal()
    phone.reopen("/help/")
    expect(phone.page.locator("#toast")).to_have_text(
        "The moves that were waiting have been saved."
    )
    with member.sit(game_id) as seat:
        assert seat.view["strokes"] == 1


def test_forms_and_downloads_pass_the_worker_and_a_form_with_no_signal_leads_to_a_game(phone):
    page = phone.page
    page.goto("/accounts/")
    with page.expect_download() as download:
        page.locator("[href$='export.json']").click()
    assert len(json.loads(download.value.path().read_text())["lent_deals"]) == 6
    page.goto("/new/golf/")
    page.get_by_role("button", name="Deal Golf").click()
    Table(page)
    page.go_back()
    phone.lose_signal()
    page.get_by_role("button", name="Deal Golf").click()
    assert phone.press("golf", "Deal").view()["offline"]


def test_a_new_release_is_taken_whole_at_the_next_load(new_page, new_data, tmp_path):
    skipped = shutil.ignore_patterns(".*", "node_modules", "tests", "docs")
    checkout = shutil.copytree(PROJECT, tmp_path / "release", ignore=skipped)
    kept_files = """async () => {
      const caches_ = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
      const requests = await Promise.all(caches_.map((cache) => cache.keys()));
      return requests.flat().map(({ url }) => url).filter((url) => url.includes("offline/home."));
    }"""
    with Server(new_data(), checkout=checkout) as old:
        page = new_page(Bot(old.url), fresh=True)
        page.goto("/")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        (before,) = page.evaluate(kept_files)
    with (checkout / "games/static/table/drawing/elements.js").open("a") as module:
        module.write('document.title = "The next release";\n')
    with Server(old.data, port=old.port, checkout=checkout):
        page.goto("/")
        wait_until(lambda: before not in page.evaluate(kept_files), what="the old release to go")
    page.goto("/boards/")
    expect(page.get_by_role("heading", name="No signal")).to_be_visible()
    expect(page).to_have_title("The next release")
