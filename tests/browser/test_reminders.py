"""The reminders page. Subscribing is faked, so the browser never meets a push service."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.bot import Bot
from tests.support.push import PushService
from tests.support.server import Server, wait_until
from tests.support.table import Table

pytestmark = pytest.mark.thorough

FAKE = """
Object.defineProperty(Notification, "permission", { get: () => window.answer ?? "default" });
Notification.requestPermission = async () => (window.answer = %s);
const pushManager = {
  getSubscription: async () => null,
  subscribe: async () => ({ toJSON: () => (%s) }),
};
Object.defineProperty(navigator.serviceWorker, "ready", { value: { pushManager } });
"""
PUSH = """
from django.utils import timezone
from leaderboards.models import Device
from leaderboards.push import outbox
outbox.post(Device.objects.get(), "turn", {"title": "Hello"}, timezone.now().replace(year=9000))
"""


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def site(new_data, service):
    with Server(new_data(), PATIENCE_PUSH_SERVICES=service.url) as site:
        yield site
    assert not site.errors(), site.output()


@pytest.fixture
def page(new_page, site):
    return new_page(Bot(site.url).sign_up(), width=390)


def fake_push(page, service, answer):
    keys = service.subscription()
    subscription = {"endpoint": keys.pop("endpoint"), "keys": keys}
    page.add_init_script(FAKE % (json.dumps(answer), json.dumps(subscription)))


def test_notifications_are_turned_on_sent_and_stopped_in_one_tap(page, site, service):
    fake_push(page, service, "granted")
    page.goto("/reminders/")
    page.get_by_label("It is my turn").check()
    page.get_by_role("button", name="Turn on notifications").click()
    expect(page.get_by_text("Notifications are on")).to_be_visible()
    expect(page.get_by_label("It is my turn")).to_be_checked()
    expect(page.get_by_label("A friend nudges")).not_to_be_checked()
    site.shell(PUSH)
    assert wait_until(service.messages) == [{"title": "Hello"}]
    assert service.claims(page.locator("#push").get_attribute("data-key"))
    page.get_by_role("button", name="Stop all reminders").click()
    expect(page.get_by_role("button", name="Turn on notifications")).to_be_visible()


def test_a_refusal_is_explained_and_a_calendar_entry_offered(page, service):
    fake_push(page, service, "denied")
    page.goto("/reminders/")
    expect(page.get_by_role("link", name="Add to my calendar")).to_be_hidden()
    page.get_by_role("button", name="Turn on notifications").click()
    expect(page.get_by_text("Notifications are blocked")).to_be_visible()
    expect(page.get_by_role("link", name="Add to my calendar")).to_be_visible()


def test_an_iphone_is_told_to_install_the_site(page):
    page.add_init_script("delete window.PushManager; navigator.standalone = false;")
    page.goto("/reminders/")
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("link", name="Add to my calendar")).to_be_visible()


def test_the_offer_comes_with_a_win_and_goes_when_declined(new_page, site):
    bot, line = Bot(site.url).sign_up(), site.par_line("golf")
    game_id = bot.new_game(game="golf", daily=True)
    with bot.sit(game_id) as seat:
        seat.play(*line[:-1])
    table = Table.open(new_page, bot, game_id, width=390)
    table.play(line[-1:])
    with table.page.expect_response("**/reminders/decline/") as declined:
        table.result.get_by_role("button", name="No, thanks").click()
    assert declined.value.ok
    expect(table.result.get_by_text("Remind me tomorrow")).to_be_hidden()
