"""The table in the pseudo-language, on the smallest phone, and in Japanese."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import english, pseudo
from tests.support.bot import PASSWORD
from tests.support.browser import devtools_of, evaluate
from tests.support.server import Server
from tests.support.table import Table
from tests.support.table_deals import CHOICES, GOLF, GOLF_LINE

SMALL_PHONE = {"width": 320, "height": 568, "locale": pseudo.CODE}
# The log keeps only its last lines.
HEAR_ALL = """window.heard = [];
new MutationObserver((changes) => heard.push(...changes.flatMap((each) => [...each.addedNodes])))
  .observe(document.getElementById("spoken"), { childList: true })"""


def faults(page):
    said = evaluate(page, "heard.map((line) => line.textContent)")
    unspoken = [words for line in said for words in english.in_text(line)]
    return unspoken + english.in_page(page.content()) + pseudo.cut_off(page)


def press(page, action):
    button = page.locator(f".tools [data-action={action}], #menu [data-action={action}]").last
    if not button.is_visible():
        page.click(".tools [popovertarget]")
        assert not faults(page)
    button.click()


@pytest.mark.parametrize("kind", [GOLF, CHOICES], ids=["golf", "klondike"])
@pytest.mark.thorough
def test_all_that_the_table_shows_and_speaks_is_translated_and_fits(sit, kind):
    table = sit(kind, preferences={"guide_seen": []}, **SMALL_PHONE)
    page, found = table.page, []
    evaluate(page, HEAR_ALL)
    while page.locator("#guide").is_visible():
        found += faults(page)
        page.click("#guide-next")
    table.press("1", "Space", "Escape", "Enter", "d", "s", "u", "r")
    table.view()
    for action in ("hint", "fairHint", "verdict"):
        press(page, action)
        expect(table.note.locator(".note-close")).to_be_visible()
        expect(table.note).not_to_contain_text(pseudo.disguised("Thinking"))
        found += faults(page)
        table.note.locator(".note-close").click()
    for action in ("settings", "keys", "solution", "restart", "new", "resign"):
        press(page, action)
        found += faults(page)
        page.click("dialog[open] [value=resign]") if action == "resign" else table.press("Escape")
    table.result.locator("summary").click()
    assert not sorted({*found, *faults(page)})
    assert evaluate(page, "heard.length") > 6


@pytest.mark.thorough
def test_a_game_is_won_by_keys_under_a_japanese_input_method(sit):
    table = sit(GOLF, **SMALL_PHONE)
    evaluate(table.page, HEAR_ALL)
    # As it comes with the method on, with full-width letters, and on the kana layout.
    for key in ("Process", "ｄ", "し"):
        event = {"type": "keyDown", "key": key, "code": "KeyD", "windowsVirtualKeyCode": 229}
        devtools_of(table.page).send("Input.dispatchKeyEvent", event)
        assert table.view()["moves"] == 1
        event |= {"key": "Process", "code": "KeyU"}
        devtools_of(table.page).send("Input.dispatchKeyEvent", event)
        assert table.view()["moves"] == 0
    table.play(GOLF_LINE, "keys")
    expect(table.result).to_contain_text(pseudo.disguised("You won"))
    assert not faults(table.page)


def tab_to(target):
    expect(target).to_be_visible()
    for _ in range(40):
        if target.evaluate("(element) => element === document.activeElement"):
            break
        target.page.keyboard.press("Tab")
    expect(target).to_be_focused()


@pytest.mark.thorough
def test_a_visitor_wins_a_daily_by_keys_alone_in_the_shipped_japanese(new_page, new_data):
    with Server(new_data()) as site:
        page = new_page(base_url=site.url, locale="ja-JP", timezone_id="UTC")
        page.goto("/")
        tab_to(page.get_by_role("button", name="今日のゴルフをプレイ"))
        page.keyboard.press("Enter")
        for field, text in {"username": "さくら", "password1": PASSWORD}.items():
            tab_to(page.locator(f"[name={field}]"))
            page.keyboard.type(text)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="次へ")).to_be_focused()
        evaluate(page, HEAR_ALL)
        while page.locator("#guide").is_visible():
            page.keyboard.press("Enter")
        table = Table(page)
        table.play(site.par_line("golf"), "keys")
        expect(table.result.get_by_role("heading", name="クリア")).to_be_visible()
        expect(table.result.locator("#standing")).to_contain_text("1位")
        tab_to(table.result.get_by_role("button", name="シェア"))
        said = evaluate(page, "heard.map((line) => line.textContent)")
        assert "台札へ" in "".join(said)
        shown = table.result.inner_text()
        assert not [words for text in (*said, shown) for words in english.in_text(text)]
    assert not site.errors()


@pytest.mark.thorough
def test_the_offline_pages_follow_a_change_of_language(new_page):
    page = new_page(width=320, height=568, fresh=True)
    page.goto("/help/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.click("footer a[href^='/language/']")
    page.click(f"button[value={pseudo.CODE}]")
    expect(page.locator("h1")).to_have_text(pseudo.disguised("How the dailies work"))
    worker = "navigator.serviceWorker.controller"
    page.wait_for_function(
        f"() => {worker}.scriptURL.endsWith('?ru') && {worker}.state == 'activated'"
    )
    kept = evaluate(page, "caches.match('/offline/', {ignoreVary: true}).then((it) => it.text())")
    assert pseudo.disguised("No signal") in kept
    assert not english.in_page(kept)


def test_the_installed_apps_shortcuts_follow_a_choice_of_language(new_page):
    page = new_page()
    page.goto("/language/?next=/help/")
    page.click(f"button[value={pseudo.CODE}]")
    page.wait_for_url("/help/")
    manifest = json.loads(devtools_of(page).send("Page.getAppManifest")["data"])
    assert pseudo.disguised("Boards") in [each["name"] for each in manifest["shortcuts"]]
