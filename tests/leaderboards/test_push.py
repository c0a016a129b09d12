import json
import re
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts import friends, notices, zones
from common import exports, outbound
from common.errors import StartupError
from config import environment
from config.celery import app
from leaderboards import calendar_entry, nudges, reminders, tasks
from leaderboards.models import Device, Push
from leaderboards.push import services
from organiser import wellbeing
from tests.support.accounts import delivered
from tests.support.boards import at, finish
from tests.support.games import play
from tests.support.push import SILENCE, PushService
from tests.support.together import make_challenge
from together import challenges

ZONE = "Asia/Kolkata"
EVERYTHING = ("streak", "turn", "friends")


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setattr("leaderboards.push.outbox._SECONDS_A_ROUND", 60)
    monkeypatch.setattr(services, "SECONDS_OF_PATIENCE", 60)
    with PushService() as service:
        settings.PUSH_SERVICES = [service.url]
        yield service


def subscribe(client, service, topics=EVERYTHING, name="phone", **changes):
    form = service.subscription(name) | {"topics": topics} | changes
    return client.post("/reminders/device/", form)


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


@pytest.fixture
def run_at(clock):
    def run(time, day=3):
        clock(f"2026-03-{day:02} {time}", ZONE)
        tasks.send_reminders()
        tasks.send_pushes()

    return run


@pytest.fixture
def subscribed(client, ann, bob, service):
    zones.change_zone(ann, ZONE)
    friends.befriend(ann, bob)
    assert subscribe(client, service).status_code == 302


@pytest.fixture
def at_risk(subscribed, ann):
    finish(ann)


@pytest.fixture
def by_email_too(client, ann):
    EmailAddress.objects.create(user=ann, email="ann@example.com", verified=True)
    client.post("/reminders/", {"on": ""})


def test_the_service_can_decrypt_a_push_and_check_its_signature(at_risk, client, service, run_at):
    [key] = re.findall(r'data-key="(.+?)"', client.get("/reminders/").text)
    run_at("19:00")
    [(path, headers, _)], [message] = service.posts, service.messages()
    assert (path, headers["TTL"]) == ("/phone?token=a%2Fb", str(5 * 3600))
    assert message["title"] == "Your 1-day streak is at risk"
    assert message["body"] == "Win either daily today to keep it."
    assert service.claims(key) == {"aud": "http://127.0.0.1", "sub": "mailto:postmaster@testserver"}


def test_the_organiser_sees_whether_pushes_get_through(at_risk, service, run_at):
    assert wellbeing.checks()[2].state == "well"
    service.status = 403
    run_at("19:00")
    assert f"{service.url} refused a reminder" in wellbeing.checks()[2].sentence


def test_the_contact_is_the_sites_sender_if_it_has_one(at_risk, service, run_at, settings):
    settings.DEFAULT_FROM_EMAIL = "Cards <cards@example.org>"
    run_at("19:00")
    assert service.claims(services.keys().for_browsers)["sub"] == "mailto:cards@example.org"


def test_one_goes_in_an_evening_counting_email(at_risk, by_email_too, ann, bob, service, run_at):
    run_at("18:59")
    nudges.nudge(bob, ann)
    assert not service.posts
    for time in ("19:00", "19:15", "21:00"):
        run_at(time)
        reminders.reschedule(ann)
    assert (len(service.posts), delivered()) == (1, [])


def test_an_email_is_the_evenings_one_too(at_risk, by_email_too, client, ann, bob, service, run_at):
    subscribe(client, service, ["friends"])
    run_at("19:00")
    nudges.nudge(bob, ann)
    reminders.reschedule(ann)
    run_at("20:00")
    assert (service.posts, len(delivered())) == ([], 1)


def test_each_device_gets_only_its_own_topics(at_risk, ann, service, run_at):
    subscribe(signed_in(ann), service, ["turn"], "laptop")
    run_at("19:00")
    assert [path for path, *_ in service.posts] == ["/phone?token=a%2Fb"]


@pytest.mark.parametrize(("time", "sent"), [("20:30", 1), ("22:30", 0)])
def test_a_nudge_goes_in_the_evening_but_not_late(
    subscribed, ann, bob, service, run_at, time, sent
):
    run_at("19:00")
    run_at(time)
    nudges.nudge(bob, ann)
    run_at(time.replace("30", "45"))
    run_at("19:00", day=4)
    bodies = [message["body"] for message in service.messages()]
    assert bodies == ["bob nudged you: today’s dailies are waiting."] * sent


@pytest.mark.parametrize("since", [finish, notices.read_latest])
def test_a_nudge_that_is_stale_is_not_pushed(subscribed, ann, bob, service, run_at, since):
    run_at("12:00")
    nudges.nudge(bob, ann)
    since(ann)
    run_at("19:00")
    assert not service.posts


def test_being_overtaken_is_pushed(subscribed, ann, bob, service, run_at):
    finish(ann, total=50)
    nudges.tell_overtaken(finish(bob, total=40))
    run_at("19:00", day=2)
    assert [each["body"] for each in service.messages()] == ["bob overtook you in Golf for Monday."]


@pytest.mark.parametrize("played", [False, True])
def test_a_turn_is_pushed_once_unless_it_is_taken(subscribed, ann, bob, service, run_at, played):
    challenge = make_challenge(ann)
    challenges.tell_creator(play(challenges.enter(bob, challenge), ["resign"]))
    if played:
        challenges.enter(ann, challenge)
    for day in (3, 4):
        run_at("19:00", day)
    told = [(message["title"], message["url"]) for message in service.messages()]
    assert told == ([] if played else [("It is your turn", challenge.get_absolute_url())])


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_device_is_dropped_and_the_email_goes(
    at_risk, by_email_too, service, run_at, status
):
    service.status = status
    run_at("19:00")
    run_at("19:01")
    assert (Device.objects.count(), len(service.posts), len(delivered())) == (0, 1, 1)


def test_a_busy_service_is_left_for_as_long_as_it_asks(at_risk, service, run_at):
    service.status, service.answer_headers = 429, {"Retry-After": "3600"}
    run_at("19:00")
    service.status = 201
    for time, posts in (("19:59", 1), ("20:02", 2), ("21:00", 2)):
        run_at(time)
        assert len(service.posts) == posts


def test_a_silent_service_is_waited_for_once(at_risk, ann, service, run_at, monkeypatch):
    subscribe(signed_in(ann), service, name="laptop")
    service.status = SILENCE
    monkeypatch.setattr(services, "SECONDS_OF_PATIENCE", 0.05)
    run_at("19:00")
    assert sorted(Push.objects.values_list("attempts", flat=True)) == [0, 1]
    service.status = 201
    monkeypatch.setattr(services, "SECONDS_OF_PATIENCE", 60)
    run_at("19:05")
    assert (Push.objects.count(), Device.objects.count()) == (0, 2)


@pytest.mark.parametrize("won", [True, False])
def test_one_that_is_held_up_ends_with_a_win_or_the_day(at_risk, ann, service, run_at, won):
    service.status = 503
    run_at("19:00")
    if won:
        finish(ann)
        run_at("19:30")
    else:
        run_at("00:00", day=4)
    assert (len(service.posts), Push.objects.count()) == (1, 0)


def test_no_redirect_or_proxy_is_followed(at_risk, service, run_at, monkeypatch):
    with PushService() as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere.url)
        monkeypatch.setenv("no_proxy", "")
        service.status, service.answer_headers = 307, {"Location": f"{elsewhere.url}/"}
        run_at("19:00")
    assert (len(service.posts), elsewhere.posts, Push.objects.count()) == (1, [], 0)


def test_pushes_wait_on_the_mail_queue():
    assert app.amqp.router.route({}, tasks.send_pushes.name)["queue"].name == "mail"


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://push.example/a", True),
        ("https://eu.wide.example/w/?token=a%2Fb", True),
        ("http://push.example/a", False),
        ("https://push.example:8443/a", False),
        ("https://eu.push.example/a", False),
        ("https://eu..wide.example/a", False),
        ("https://notwide.example/a", False),
        ("https://push.example.other.example/a", False),
        ("https://push.example@other.example/a", False),
        ("https://other.example\\.wide.example/a", False),
        ("https://other.example#.wide.example/a", False),
        ("https://push.example/a\r\nHost: other.example", False),
    ],
)
def test_only_a_listed_service_is_taken(client, ann, service, settings, endpoint, known):
    settings.PUSH_SERVICES = ["https://push.example", "https://*.wide.example"]
    with mock.patch.object(outbound, "HTTPSConnection") as connection:
        answer = subscribe(client, service, endpoint=endpoint)
    assert ("does not send to" not in answer.text, Device.objects.exists()) == (known, known)
    connection.assert_not_called()


def test_a_service_taken_off_the_list_is_not_connected_to(at_risk, service, run_at, settings):
    settings.PUSH_SERVICES = []
    with mock.patch.object(outbound, "HTTPConnection") as connection:
        run_at("19:00")
    connection.assert_not_called()
    assert not Device.objects.exists()


def test_the_operator_lists_origins_or_none(monkeypatch):
    for value, listed in (("", ["https://a.example"]), ("None", [])):
        monkeypatch.setenv("LIST", value)
        assert environment.origins("LIST", "https://a.example") == listed
    monkeypatch.setenv("LIST", "https://*.a.example, b.example")
    with pytest.raises(StartupError, match=r"not 'b\.example'"):
        environment.origins("LIST")


@pytest.mark.parametrize("fault", [{"p256dh": "B" * 87}, {"auth": "short"}, {"endpoint": ""}])
def test_a_broken_subscription_is_refused(client, ann, service, fault):
    assert "no usable subscription" in subscribe(client, service, **fault).text
    assert not Device.objects.exists()


def test_a_browser_has_one_subscription(subscribed, client, bob, service):
    subscribe(client, service, name="renewed")
    subscribe(signed_in(bob), service, name="renewed")
    assert Device.objects.get().player == bob


def test_the_notifications_button_stops_everything(at_risk, by_email_too, ann, service, run_at):
    run_at("19:00")
    Client(enforce_csrf_checks=True).post(service.messages()[0]["stop"])
    assert (Device.objects.exists(), reminders.is_on(ann)) == (False, False)


@pytest.mark.parametrize(
    ("path", "form", "left"),
    [
        ("/reminders/device/", {}, 1),
        ("/accounts/logout/", {}, 1),
        ("/reminders/", {"off": ""}, 2),
        ("/reminders/", {"stop": ""}, 0),
    ],
)
def test_what_drops_a_device(subscribed, client, ann, service, path, form, left):
    subscribe(signed_in(ann), service, name="laptop")
    client.post(path, form)
    assert Device.objects.count() == left
    assert Device.objects.filter(endpoint__contains="laptop").exists() == bool(left)


def test_a_new_password_drops_every_device(subscribed, ann, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        ann.set_password("another one entirely")
        ann.save()
    assert not Device.objects.exists()


def test_export_and_deletion_cover_devices(subscribed, ann, service):
    exported = json.loads("".join(exports.as_json(ann)))["push_reminders"]
    assert exported == [{"service": service.url, "topics": list(EVERYTHING)}]
    ann.delete()
    assert not Device.objects.exists()


def test_a_win_offers_a_reminder_until_it_is_declined(client, ann, clock):
    def offered(game):
        return "Remind me tomorrow" in client.get(f"/play/{game.pk}/").text

    assert not offered(finish(ann, won=False))
    clock("2026-03-03 12:00")
    assert offered(won := finish(ann))
    client.post("/reminders/decline/")
    assert not offered(won)
    assert not reminders.is_on(ann)


def test_the_calendar_entry_repeats_every_evening(client, ann):
    answer = client.get("/reminders/daily.ics")
    assert answer["Content-Type"].startswith("text/calendar")
    assert "\r\nDTSTART:20260302T190000\r\nDURATION:PT10M\r\nRRULE:FREQ=DAILY\r\n" in answer.text


def test_the_calendar_entry_escapes_and_folds_a_name(settings):
    settings.SITE_NAME = f"{'é' * 80}; a, b"
    moment = at("2026-03-02 19:00")
    entry = calendar_entry.daily("https://cards.example", moment.date(), moment.time())
    assert max(len(line.encode()) for line in entry.split("\r\n")) <= 75
    assert f"{'é' * 80}\\; a\\, b\r\n" in entry.replace("\r\n ", "")
