import runpy
import signal
from contextlib import ExitStack
from datetime import timedelta
from itertools import pairwise
from unittest import mock

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.utils import timezone

from accounts import moderation, outbox
from accounts.models import Letter
from common.errors import StartupError
from tests.support.accounts import at_once, sign_up
from tests.support.bot import PASSWORD, Bot
from tests.support.cluster import Postgres, Redis
from tests.support.mail_server import SILENCE, mail_server
from tests.support.server import PROJECT, Program, Server, wait_until


@pytest.fixture
def smtp(settings):
    with mail_server() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


def post(player, kind="greeting", text="Hello"):
    outbox.post(player, kind, EmailMessage(text, text, to=["ada@example.org"]))


def send_after(**wait):
    with time_machine.travel(timezone.now() + timedelta(**wait)):
        outbox.send_due()


def test_no_request_calls_the_mail_server_or_reports_on_it(client, ada, smtp):
    EmailAddress.objects.create(user=ada, email="ada@example.org", verified=True)
    smtp.replies["greeting"] = "554 No service"
    page = client.post("/accounts/password/reset/", {"email": "ada@example.org"}, follow=True)
    assert "could not be sent" not in page.text
    sign_up(client, "Bob", email="bob@example.org")
    assert (smtp.callers, Letter.objects.count()) == (0, 2)


@pytest.mark.parametrize(
    ("step", "reply"), [("greeting", "421 Busy"), ("MAIL", "530 Sign in"), ("RCPT", "450 Later")]
)
def test_a_letter_is_tried_again_until_it_goes_and_then_no_more(ada, smtp, step, reply):
    post(ada)
    smtp.replies[step] = reply
    outbox.send_due()
    smtp.replies.clear()
    assert not smtp.messages
    for minutes in (1, 60):
        send_after(minutes=minutes)
    assert [message["To"] for message in smtp.messages] == ["ada@example.org"]


def test_the_waits_grow_to_ten_minutes(ada, smtp):
    smtp.replies["greeting"] = "421 Busy"
    post(ada)
    times = []
    for _ in range(9):
        times.append(Letter.objects.get().due_at)
        with time_machine.travel(times[-1] + timedelta(milliseconds=1), tick=False):
            outbox.send_due()
            outbox.send_due()
    waits = [(later - earlier).seconds for earlier, later in pairwise(times)]
    assert (waits, smtp.callers) == ([10, 20, 40, 80, 160, 320, 600, 600], 9)


@pytest.mark.parametrize(("reply", "days"), [("550 No such mailbox", 0), ("450 Later", 2)])
def test_a_letter_that_cannot_go_is_given_up_and_its_player_told(ada, smtp, reply, days):
    smtp.replies["RCPT"] = reply
    post(ada)
    send_after(days=days, seconds=1)
    assert not Letter.objects.exists()
    assert "could not be sent" in str(ada.notices.get())
    smtp.replies.clear()
    post(ada)
    outbox.send_due()
    assert not ada.notices.exists()


def test_a_server_that_will_not_say_goodbye_gets_no_second_copy(ada, smtp):
    smtp.replies["QUIT"] = "garbage"
    post(ada)
    outbox.send_due()
    send_after(hours=1)
    assert len(smtp.messages) == 1


def test_a_letter_whose_worker_died_goes_later_under_the_same_id(ada, smtp):
    post(ada)
    with mock.patch.object(Letter, "delete", side_effect=SystemExit), pytest.raises(SystemExit):
        outbox.send_due()
    send_after(minutes=1)
    assert len(smtp.messages) == 1
    send_after(minutes=5)
    first, second = smtp.messages
    assert first["Message-ID"] == second["Message-ID"]


@pytest.mark.django_db(transaction=True)
def test_workers_side_by_side_send_each_letter_once(ada, smtp):
    for number in range(12):
        post(ada, kind=str(number), text=str(number))
    at_once(*[outbox.send_due] * 3)
    assert sorted(int(message["Subject"]) for message in smtp.messages) == list(range(12))


def test_a_waiting_letter_gives_way_to_a_newer_one_and_goes_with_its_player(ada, bob, smtp):
    post(ada, text="Old")
    post(ada, text="New")
    post(bob)
    moderation.delete_account(bob)
    outbox.send_due()
    assert [message["Subject"] for message in smtp.messages] == ["New"]


def mail_settings(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    monkeypatch.setenv("PATIENCE_URL", "https://club.example")
    found = runpy.run_path(PROJECT / "config" / "settings.py")
    return [found[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")]


@pytest.mark.parametrize("password", ["2024/abc", "a#b", "a?b=c", "a@b:c+d", "[a]", "ä b"])
def test_the_mail_servers_password_may_have_any_character(monkeypatch, password):
    url = f"smtp+tls://me@club.example:{password}@mail.example:587"
    assert mail_settings(monkeypatch, url) == ["me@club.example", password, "mail.example", 587]


def test_a_password_may_be_escaped_but_the_host_may_not_be_missing(monkeypatch):
    assert mail_settings(monkeypatch, "smtp://me:a%2Fb%25@mail.example")[1] == "a/b%"
    with pytest.raises(StartupError, match="must name a host"):
        mail_settings(monkeypatch, "smtp://me:secret@")


_CLOSE_A_DAY = """
from datetime import timedelta
from django.db.models import F
from games.models import Round
day = Round.objects.order_by("-day").first()
back = timedelta(days=400)
Round.objects.filter(pk=day.pk).update(
    day=day.day - back, opens_at=F("opens_at") - back, closes_at=F("closes_at") - back
)
print(day.pk)
"""


def start_site(stack, data, size, **environment):
    """The web server, and the program that does its tasks."""
    if size == "embedded":
        web = stack.enter_context(Server(data, **environment))
        return web, web
    environment["DATABASE_URL"] = stack.enter_context(Postgres()).url
    environment["REDIS_URL"] = stack.enter_context(Redis()).url
    web = stack.enter_context(Server(data, "--web-only", **environment))
    stack.enter_context(Program(data, "beat", **environment))
    return web, stack.enter_context(Program(data, "worker", "background", **environment))


@pytest.mark.thorough
@pytest.mark.parametrize("size", ["embedded", "production"])
def test_nothing_waits_for_a_mail_server_that_never_answers(request, new_data, tmp_path, size):
    if size == "production":
        request.getfixturevalue("_production_stores")
    # With no timeout, whatever waited for the mail server would wait for ever.
    (tmp_path / "patient.py").write_text("from config.settings import *\nEMAIL_TIMEOUT = None\n")
    with mail_server(greeting=SILENCE) as smtp, ExitStack() as stack:
        web, worker = start_site(
            stack,
            new_data(),
            size,
            EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}",
            PATIENCE_URL="http://127.0.0.1",
            DJANGO_SETTINGS_MODULE="patient",
            PYTHONPATH=f"{tmp_path}:{PROJECT}",
        )
        addresses = [f"player{number}@example.org" for number in range(5)]
        for address in addresses:
            bot, form = Bot(web.url), {"password1": PASSWORD, "password2": PASSWORD}
            form |= {"username": address.partition("@")[0], "email": address}
            assert bot.request("POST", "/accounts/signup/", data=form).status_code == 302
            wait_until(lambda: smtp.callers, 120, "the mail worker to call")
        assert bot.http.get("/healthz").status_code == 200

        day = web.shell(_CLOSE_A_DAY)
        settled = f"from games.models import Round; print(Round.objects.get(pk={day}).settled)"
        wait_until(lambda: web.shell(settled) == "True", 300, "the day to close", pause=3)
        assert smtp.callers == 1

        assert worker.stop(signal.SIGTERM) == 0
        smtp.replies.clear()
        worker.start()
        left = "from accounts.models import Letter; print(Letter.objects.count())"
        wait_until(lambda: web.shell(left) == "0", 300, "the mail to go", pause=3)
        assert sorted(message["To"] for message in smtp.messages) == addresses
