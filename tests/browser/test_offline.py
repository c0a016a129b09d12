"""The site with no signal."""

from playwright.sync_api import expect

from tests.support.bot import Bot


def wait_for_the_worker(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_after_one_visit_any_page_opens_without_a_signal(new_page, server):
    page = new_page(Bot(server.url), fresh=True)
    page.goto("/")
    wait_for_the_worker(page)
    page.context.set_offline(True)
    for path in ("/", "/boards/"):
        page.goto(path)
        expect(page.get_by_role("heading", name="No signal")).to_be_visible()
