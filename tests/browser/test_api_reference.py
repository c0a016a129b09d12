import pytest
from playwright.sync_api import expect

from tests.support.bot import Bot


@pytest.mark.thorough
def test_a_token_from_the_account_page_is_tried_in_the_reference(new_page, server):
    bot = Bot(server.url).sign_up()
    page, asked = new_page(bot, width=390, fresh=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/accounts/")
    page.get_by_role("link", name="Tokens and bots").click()
    page.get_by_label("What is it for?").fill("Charts")
    page.get_by_role("button", name="Make a token").dblclick()
    token = page.get_by_label("Your token").input_value()
    page.get_by_role("link", name="Back to your tokens").click()
    expect(page.get_by_role("button", name="Revoke Charts")).to_have_count(1)
    page.go_back()
    expect(page.get_by_text("A token is shown only once.")).to_be_visible()

    def answer_to(route):
        block = page.locator(f".opblock[id$='-{route}']")
        block.locator(".opblock-summary-control").click()
        block.get_by_role("button", name="Execute").click()
        return block.locator(".live-responses-table")

    page.goto("/api/docs")
    expect(answer_to("create_token")).to_contain_text("pct_")  # A write, by the session.
    page.context.clear_cookies()
    page.locator("button.authorize").click()
    dialog = page.locator(".auth-container", has_text="ReadToken")
    dialog.get_by_role("textbox").fill(token)
    dialog.get_by_text("Authorize", exact=True).click()
    dialog.get_by_text("Close").click()
    expect(answer_to("get_me")).to_contain_text(bot.name)
    assert [url for url in asked if not url.startswith((server.url, "data:", "blob:"))] == []
