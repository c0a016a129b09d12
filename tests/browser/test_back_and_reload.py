"""Back, reload and a second tap, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.bot import PASSWORD, Bot

TABLE = re.compile("/play/")


@pytest.mark.parametrize("java_script_enabled", [True, False])
def test_back_from_a_deal_that_was_judged_shows_its_verdict(new_page, java_script_enabled):
    page = new_page(java_script_enabled=java_script_enabled)
    page.goto("/deal/golf-classic/2/")
    page.get_by_role("button", name="Can it be won?").click()
    expect(page.get_by_text("This deal can be won.")).to_be_visible()
    page.get_by_role("button", name="Play this deal").click()
    page.wait_for_url(TABLE)
    first = page.url
    page.go_back()
    expect(page.get_by_text("This deal can be won.")).to_be_visible()
    page.get_by_role("button", name="Play this deal").click()
    page.wait_for_url(TABLE)
    assert page.url != first


def test_a_deal_that_can_be_won_leads_to_its_solution(new_page):
    page = new_page(width=390)
    page.goto("/deal/golf-classic/2/?verdict=")
    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_text(re.compile(r"A win in \d+ moves")).first).to_be_visible()
    assert "?" not in page.url


def test_back_after_a_change_of_theme_shows_the_new_one(new_page):
    page = new_page()
    page.goto("/help/")
    page.goto("/settings/")
    with page.expect_response("/api/preferences"):
        page.get_by_label("Dark").check()
    page.go_back()
    expect(page).to_have_url("/help/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_back_to_a_form_that_was_refused_shows_the_form(new_page):
    page = new_page()
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill("nobody at all")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("main form button").first.click()
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_role("link", name="How to play").last.click()
    page.wait_for_url("/help/")
    page.go_back()
    expect(page.locator("[name=login]")).to_be_visible()


def test_a_small_phone_shows_a_pasted_deal_and_what_is_wrong_with_it(new_page):
    def is_in_the_clear(selector):
        return page.locator(selector).evaluate("""(element) => {
          const { left, top, bottom } = element.getBoundingClientRect();
          return [top + 2, (top + bottom) / 2, bottom - 2].every((y) =>
            element.contains(document.elementFromPoint(left + 40, y)));
        }""")

    page = new_page(width=375, height=667)
    page.goto("/new/klondike/")
    page.get_by_text("Other kinds of deal").click()
    page.get_by_label("Pasted in").check()
    assert is_in_the_clear("textarea")
    page.locator("textarea").fill("AS AS")
    with page.expect_event("load"):
        page.get_by_role("button", name="Deal Klondike").click()
    assert is_in_the_clear(".errorlist")
    assert is_in_the_clear("textarea")


def test_two_taps_on_sign_up_keep_a_guests_game(server, new_page):
    guest = Bot(server.url)
    game = guest.new_game(game="golf", deal=2)
    page = new_page(guest)
    page.goto("/accounts/signup/")
    page.locator("[name=username]").fill(f"tap{game[:8]}")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    # The first tap's request is dropped by the second, while the server is still at work on it.
    page.locator("main form").evaluate(
        "(form) => { form.submit(); setTimeout(() => form.submit(), 30); }"
    )
    expect(page.get_by_text(re.compile(r"(\w{5}-){3}\w{5}")).first).to_be_visible()
    assert page.request.get(f"/api/games/{game}").ok
    assert page.request.get("/api/me").ok
