"""The scripts of the pages around the table."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.bot import Bot
from tests.support.browser import QUIET_FLAGS, devtools_of, find_chromium


def test_a_page_left_open_offers_the_new_daily_at_midnight_whatever_the_devices_clock_says(
    server, new_page
):
    bot = Bot(server.url).sign_up()
    bot.api("PATCH", "/api/me", {"time_zone": "Pacific/Pago_Pago"})
    page = new_page(bot, fresh=True)
    page.clock.install()
    page.clock.set_fixed_time(datetime(2001, 1, 1, tzinfo=UTC))
    page.goto("/")
    page.evaluate("window.neverReloaded = true")
    today = page.locator("#today")
    day, ms_left = today.get_attribute("data-day"), int(today.get_attribute("data-ms-left"))

    # The server's clock cannot be moved, but 25 hours to the east it is always a later date.
    bot.api("PATCH", "/api/me", {"time_zone": "Pacific/Kiritimati"})
    page.clock.fast_forward(max(0, ms_left - 60_000))
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(0:\d\d|1:00)$"))
    expect(today).to_have_attribute("data-day", day)
    page.clock.fast_forward(61_000)
    expect(today).not_to_have_attribute("data-day", day)
    expect(page.locator("#toast")).to_have_text("A new day’s deals are ready.")
    assert page.evaluate("window.neverReloaded")


def test_settings_apply_at_once_and_are_kept_for_a_visitor(new_page):
    page = new_page(fresh=True)
    page.goto("/settings/")
    page.get_by_label("Dark").check()
    with page.expect_response(lambda sent: "four_colour" in (sent.request.post_data or "")):
        page.get_by_label("Four-colour deck").check()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.get_by_label("Four-colour deck")).to_be_checked()
    page.context.set_offline(True)
    page.get_by_label("Left-handed").check()
    expect(page.locator("#toast")).to_contain_text("That setting was not saved.")


def test_the_new_game_form_keeps_level_and_rules_in_step_and_leads_to_a_numbered_deal(new_page):
    page = new_page(width=320, height=640)
    page.goto("/new/golf/")
    page.get_by_label("Hard").check()
    expect(page.get_by_label("Classic")).to_be_checked()
    page.get_by_label("Wrap").check()
    expect(page.get_by_role("radio", name="Easy Many")).to_be_checked()
    page.get_by_text("Other kinds of deal").click()
    page.get_by_label("By number").check()
    page.get_by_label("Deal number").fill("2")
    page.get_by_role("button", name="Deal Golf").click()
    page.get_by_role("button", name="Can it be won?").click()
    expect(page.get_by_text("This deal can be won.")).to_be_visible()
    page.get_by_role("button", name="Play this deal").click()
    expect(page).to_have_url(re.compile("/play/"))


def test_chromium_finds_the_site_installable(browser, server, tmp_path):
    if not (path := find_chromium()):
        pytest.skip("Only a whole Chromium installs apps")
    # With a profile of its own, as nothing is installed from a private window.
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=path, args=QUIET_FLAGS) as context:
        page = context.pages[0]

        def faults(address):
            page.goto(server.url + address)
            found = devtools_of(page).send("Page.getInstallabilityErrors")
            return [fault["errorId"] for fault in found["installabilityErrors"]]

        assert faults("/") == []
        assert devtools_of(page).send("Page.getAppManifest")["errors"] == []
        assert "no-manifest" in faults("/robots.txt")
