import re
from smtplib import SMTPException
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts import languages, zones
from leaderboards import reminders, tasks
from leaderboards.models import Reminder
from tests.support import english, pseudo
from tests.support.accounts import delivered
from tests.support.boards import finish
from tests.support.games import make_daily

ZONE = "Asia/Kolkata"


@pytest.fixture
def at_risk(client, clock, ann):
    """It is the evening after Ann's win, and she has asked to be reminded."""
    zones.change_zone(ann, ZONE)
    EmailAddress.objects.create(user=ann, email="ann@example.com", verified=True)
    finish(ann)
    client.post("/reminders/", {"on": ""})
    clock("2026-03-03 19:00", ZONE)


def test_it_goes_once_in_the_players_own_evening(at_risk, clock):
    for time, sent in (("18:59", 0), ("19:00", 1), ("19:00", 1), ("23:00", 1)):
        clock(f"2026-03-03 {time}", ZONE)
        tasks.send_reminders()
        assert len(delivered()) == sent
    assert delivered()[0].to == ["ann@example.com"]


def test_it_is_in_the_players_language(at_risk, ann, settings):
    pseudo.offer(settings)
    languages.choose(ann, pseudo.CODE)
    tasks.send_reminders()
    assert not english.in_mail(*delivered(), [ann.username])


def test_two_workers_that_read_the_same_row_send_one_email(at_risk):
    for reminder in (Reminder.objects.get(), Reminder.objects.get()):
        reminders._attend(reminder)
    assert len(delivered()) == 1


def test_a_change_of_zone_does_not_send_it_again(at_risk, ann):
    tasks.send_reminders()
    zones.change_zone(ann, "Asia/Dhaka")
    tasks.send_reminders()
    assert len(delivered()) == 1


def test_none_goes_when_the_streak_is_safe_or_gone(at_risk, clock, ann):
    finish(ann)
    tasks.send_reminders()
    for moment in ("2026-03-04 03:00", "2026-03-05 20:00"):
        clock(moment, ZONE)
        tasks.send_reminders()
    assert not delivered()


def test_a_mail_server_that_fails_is_tried_again(at_risk, clock):
    with mock.patch("django.core.mail.EmailMessage.send", side_effect=SMTPException):
        tasks.send_reminders()
        assert not delivered()
    clock("2026-03-03 19:20", ZONE)
    tasks.send_reminders()
    assert len(delivered()) == 1


@pytest.mark.parametrize("change", [finish, lambda player: reminders.turn_off(player.pk)])
def test_one_that_is_held_up_is_dropped_once_it_is_not_wanted(at_risk, ann, change):
    tasks.send_reminders()
    assert ann.letters.exists()
    change(ann)
    tasks.send_reminders()
    assert not delivered()


def test_the_link_stops_it_with_no_sign_in_and_a_scanner_does_not(at_risk, ann):
    tasks.send_reminders()
    [link] = re.findall(r"http://testserver/reminders/stop/\S+", delivered()[0].body)
    assert delivered()[0].extra_headers["List-Unsubscribe"] == f"<{link}>"
    visitor = Client(enforce_csrf_checks=True)
    assert [visitor.get(link).status_code, visitor.post(link[:-2] + "/").status_code] == [200, 404]
    assert reminders.is_on(ann)
    visitor.post(link)
    assert not reminders.is_on(ann)


def test_it_needs_a_verified_address(client, ann):
    assert client.post("/reminders/", {"on": ""}).status_code == 409
    assert not reminders.is_on(ann)


def test_none_goes_once_no_daily_is_left_to_win(at_risk, ann):
    for solitaire in ("golf", "klondike"):
        finish(ann, make_daily(solitaire, zones.today(ann)), won=False)
    tasks.send_reminders()
    assert not delivered()


def test_it_names_the_one_daily_that_is_left(at_risk, ann):
    finish(ann, won=False)
    tasks.send_reminders()
    assert "Win today’s Klondike to keep it." in delivered()[0].body
