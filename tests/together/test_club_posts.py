import json
import re
import socket
from datetime import date, timedelta
from unittest import mock

import pytest
import time_machine
from django.test import Client
from django.utils import timezone, translation

from accounts import zones
from accounts.models import Player
from common import outbound
from games.models import Round
from tests.support import pseudo
from tests.support.boards import at, finish
from tests.support.chat import PATHS, SECRET, SILENCE, Chat
from tests.support.games import make_daily, make_player
from tests.support.pages import words
from together import tasks
from together.clubs import membership, seasons
from together.clubs.posts import sending, services, wording
from together.clubs.posts.models import Webhook
from together.clubs.schedule import Rules
from together.models import Card, Club

pytestmark = pytest.mark.django_db
ZONE = "America/New_York"
each_service = pytest.mark.parametrize("service", PATHS)


@pytest.fixture
def chat(settings, monkeypatch):
    monkeypatch.setattr(services, "SECONDS_OF_PATIENCE", 60)
    with Chat() as chat:
        settings.WEBHOOK_SERVICES = [chat.url]
        yield chat
        assert chat.faults == []


@pytest.fixture
def run_at():
    with time_machine.travel(at("2026-03-03 08:00", ZONE), tick=False) as traveller:

        def run(time, day=3):
            traveller.move_to(at(f"2026-03-{day:02} {time}", ZONE))
            tasks.send_posts()

        yield run


@pytest.fixture
def club(run_at, players, client):
    zones.change_zone(players[0], ZONE)
    club = membership.found(players[0], "The Office", "golf")
    for player in players[1:]:
        membership.join(player, club.invite_key)
    client.force_login(players[0])
    return club


@pytest.fixture
def send(client, club):
    def send(**form):
        form = {"hour": 17, "language": "en-gb"} | form
        return client.post(f"/clubs/{club.pk}/posts/", form, follow=True)

    return send


@pytest.fixture
def played(club, players):
    finish(players[0], total=41)
    finish(players[1], total=38)
    finish(players[2], won=False)


@pytest.fixture
def posting(played, chat, send):
    send(address=chat.address())


@pytest.fixture
def page(client, club):
    return lambda: words(client.get(f"/clubs/{club.pk}/posts/"))


@each_service
def test_a_days_results_are_posted_once_at_the_clubs_hour(
    played, chat, send, run_at, club, service
):
    assert f"Posts to {service}" in words(send(address=chat.address(service)))
    finish(make_player("outsider"), total=30)
    run_at("16:59")
    assert chat.channel == []
    for time in ("17:00", "17:01", "23:59"):
        run_at(time)
    [post] = chat.channel
    title, heading, *lines = post.replace("*", "").split("\n")
    assert title == "The Office: results of Tuesday 3 March"
    assert heading == f"Golf · par {Round.objects.get().deal.par}"
    assert lines[:3] == ["🥇 ben: 38", "🥈 ada: 41", "3. cleo: resigned"]
    assert f"http://testserver/clubs/{club.pk}/" in lines[-1]
    assert len(lines) <= 5  # Nothing more, such as a card or a move.


def test_a_morning_post_is_of_the_day_before_and_a_new_hour_repeats_none(
    posting, chat, send, run_at
):
    send(hour=9)
    run_at("09:00")
    assert chat.channel == []  # Nobody played on the 2nd.
    run_at("09:00", day=4)
    send(hour=10)
    run_at("10:00", day=4)
    [post] = chat.channel
    assert "results of Tuesday 3 March" in post


def test_the_hour_follows_the_clocks_and_missed_days_are_not_made_up(
    posting, chat, run_at, players
):
    with time_machine.travel(at("2026-03-07 12:00")):
        finish(players[1])
    run_at("18:00", day=7)
    [post] = chat.channel
    assert "results of Saturday 7 March" in post
    assert Webhook.objects.get().due_at == at("2026-03-08 21:00")


def test_a_seasons_winner_is_told_once_even_after_a_refusal(posting, chat, run_at, club):
    run_at("17:00")
    with time_machine.travel(at("2026-03-13 12:00")):
        Round.objects.update(settled=True)
        seasons.close_due(Club.objects.all())
    chat.answers = [(403, {})]
    for day in (13, 14, 15):
        run_at("17:00", day)
    assert (chat.requests, len(chat.channel)) == (3, 2)
    assert "*Winner of season 1*\n🏆 ben\n" in chat.channel[1]


def test_a_post_is_in_the_clubs_language(played, chat, send, run_at, settings):
    pseudo.offer(settings)
    send(address=chat.address(), language=pseudo.CODE)
    with translation.override("en-gb"):
        run_at("17:00")
    english = set(re.findall("[A-Za-z]+", chat.channel[0].partition("<http")[0]))
    assert english == {"The", "Office", "ada", "ben", "cleo"}


@each_service
@pytest.mark.parametrize(
    "name", ["<!here> <@U1> @everyone <at>x</at> R&D", "*[a](//b.c)* ||d|| `e` \\", "🃏" * 40]
)
def test_no_name_pings_anyone_or_is_read_as_markup(played, chat, send, run_at, service, name):
    Club.objects.update(name=name)
    Player.objects.filter(username="ben").update(username=name)
    send(address=chat.address(service))
    run_at("17:00")
    [post] = chat.channel
    assert (
        post.count(name.replace("<", "\u2039").replace(">", "\u203a").replace("@", "\uff20")) == 2
    )


def test_the_longest_post_is_within_every_services_limits(chat, send, club, players):
    club = membership.found(players[0], "_" * 39 + "𐐷", "golf", Rules(("golf", "klondike")))
    dailies = [make_daily(game, date(2026, 3, 3)) for game in ("golf", "klondike")]
    for number in range(wording.MOST_LINES + 2):
        player = make_player(f"long{number}")
        Player.objects.filter(pk=player.pk).update(username="𐐷" * 39 + chr(0x10400 + number))
        club.memberships.create(player=player)
        for daily in dailies:
            finish(player, daily, won=False)
        for season in range(1, 5):
            Card.objects.create(club=club, season=season, player=player, holes=[], score=0, rank=1)
    webhook = Webhook(club=club, language="en-gb", site_url="https://cards.example.org")
    post = wording.results_post(webhook, date(2026, 3, 3), range(1, 5))
    for service in PATHS:
        services.send(chat.address(service), post)
    assert [each.count("And 2 more players") for each in chat.channel] == [4, 4, 4]


@each_service
def test_a_429_is_tried_again_no_sooner_than_it_asks(played, chat, send, run_at, service):
    send(address=chat.address(service))
    chat.answers = [(429, {"Retry-After": "299.5"})]
    run_at("17:00")
    run_at("17:04:59")
    assert chat.requests == 1
    run_at("17:05")
    run_at("18:00")
    assert (chat.requests, len(chat.channel)) == (2, 1)


def test_a_wait_of_years_is_cut_to_a_day(posting, chat, run_at):
    chat.answers = [(429, {"Retry-After": "999999999"})]
    run_at("17:00")
    webhook = Webhook.objects.get()
    assert webhook.due_at - webhook.failed_at == pytest.approx(timedelta(days=1), rel=0.001)


def test_a_500_is_tried_again_ever_more_slowly_and_then_given_up(posting, chat, run_at, page):
    chat.answers = [(500, {})] * 20
    run_at("17:00")
    tried = []
    while (due := Webhook.objects.get().due_at) < at("2026-03-04 17:00", ZONE):
        tried.append((due - at("2026-03-03 17:00", ZONE)).seconds // 60)
        with time_machine.travel(due, tick=False):
            tasks.send_posts()
    assert (tried, chat.requests) == ([1, 3, 7, 15, 31, 63, 127], sending.MOST_ATTEMPTS)
    assert "(HTTP 500). The service was busy" in page()


def test_a_post_that_got_no_answer_is_not_repeated(posting, chat, run_at, page, monkeypatch):
    monkeypatch.setattr(services, "SECONDS_OF_PATIENCE", 0.3)
    chat.answers = [(SILENCE, {})]
    run_at("17:00")
    run_at("20:00")
    assert chat.channel == []
    assert "The service gave no answer" in page()


def test_a_service_that_could_not_be_reached_is_tried_again(posting, chat, run_at, page):
    with mock.patch.object(socket, "create_connection", side_effect=ConnectionRefusedError):
        run_at("17:00")
    assert "could not be reached" in page()
    run_at("17:01")
    assert len(chat.channel) == 1


def test_a_process_that_dies_just_after_posting_does_not_post_again(posting, chat, run_at):
    def post_and_die(*args, post=outbound.post, **options):
        post(*args, **options)
        raise SystemExit

    with mock.patch.object(outbound, "post", post_and_die), pytest.raises(SystemExit):
        run_at("17:00")
    run_at("17:30")
    assert len(chat.channel) == 1


def test_of_two_workers_that_find_a_post_due_one_sends_it(posting, chat, run_at):
    def meanwhile(*args, original=sending.schedule.day_to_tell):
        with mock.patch.object(sending.schedule, "day_to_tell", original):
            tasks.send_posts()
        return original(*args)

    with mock.patch.object(sending.schedule, "day_to_tell", meanwhile):
        run_at("17:00")
    assert len(chat.channel) == 1


def test_a_redirect_is_not_followed(posting, chat, run_at, page):
    chat.answers = [(307, {"Location": chat.address()})]
    run_at("17:00")
    run_at("18:00")
    assert chat.requests == 1
    assert "(HTTP 307). The service refused" in page()


@pytest.mark.parametrize("status", [404, 410])
def test_a_webhook_that_is_gone_rests_until_a_test_gets_through(
    posting, chat, run_at, send, client, club, status
):
    chat.answers = [(status, {})]
    run_at("17:00")
    assert "no longer exists" in words(send(hour=18))
    assert "The last post failed" in words(client.get(f"/clubs/{club.pk}/settings/"))
    run_at("19:00")
    assert (chat.requests, Webhook.objects.get().due_at) == (1, None)
    assert "The test was sent" in words(send(action="test"))
    assert Webhook.objects.get().due_at > timezone.now()
    assert "The last post failed" not in words(client.get(f"/clubs/{club.pk}/settings/"))


@each_service
def test_the_test_button_posts_at_once_and_tells_of_a_failure(chat, send, service):
    send(address=chat.address(service))
    chat.answers = [(400, {})]
    assert "The service refused the post" in words(send(action="test"))
    assert "The test was sent" in words(send(action="test"))
    [post] = chat.channel
    assert "This is a test" in post


def test_the_test_button_is_limited(posting, chat, send):
    assert [send(action="test").status_code for _ in range(6)] == [200] * 5 + [429]
    assert chat.requests == 5


def test_stopping_forgets_the_address_and_can_be_done_twice(posting, chat, send, run_at):
    assert [send(action=each).status_code for each in ("stop", "stop", "test")] == [200] * 3
    run_at("17:00")
    assert (chat.requests, Webhook.objects.count()) == (0, 0)


@pytest.fixture
def no_connection():
    with mock.patch.object(outbound, "closing") as connecting:
        yield
    connecting.assert_not_called()


def test_other_addresses_are_refused_without_a_connection(send, no_connection):
    path = PATHS["Slack"]
    for address in [
        f"http://hooks.slack.com{path}",
        f"https://hooks.slack.com:8443{path}",
        f"https://hooks.slack.com.example.org{path}",
        f"https://hooks.slack.com@example.org{path}",
        f"https://example.org\\@hooks.slack.com{path}",
        f"https://example.org#@hooks.slack.com{path}",
        f"https://notdiscord.com{PATHS['Discord']}",
        f"https://[example{path}",
        f"https://hooks.slack.com{path}é",
        "https://discord.com/channels/1/2",
        "https://hooks.slack.com/services/T000",
        SECRET,
        "",
    ]:
        refusal = send(address=address)
        assert refusal.context["form"].errors.keys() == {"address"}, address
        assert SECRET not in refusal.text
    assert not Webhook.objects.exists()


def test_each_services_address_is_taken_as_people_paste_it(send, no_connection):
    slack, discord = f"https://hooks.slack.com{PATHS['Slack']}", PATHS["Discord"]
    teams = f"https://default0a.1b.environment.api.powerplatform.com{PATHS['Teams']}"
    for pasted, meant in {
        f" <{slack}>\n": slack,
        f"HTTPS://Discord.com{discord}": f"https://discord.com{discord}",
        f"https://discordapp.com{discord}": f"https://discordapp.com{discord}",
        teams.replace(".com/", ".com:443/").replace("&", "&amp;"): teams,
    }.items():
        send(address=pasted)
        assert Webhook.objects.get().address == meant


def test_a_host_taken_off_the_list_gets_no_more(posting, run_at, settings, page, no_connection):
    settings.WEBHOOK_SERVICES = ["https://chat.example.org"]
    run_at("17:00")
    assert "no longer sends to that host" in page()


def test_the_address_is_in_no_page_log_or_export(posting, chat, run_at, client, club, caplog):
    chat.answers = [(500, {})]
    run_at("17:00")
    assert chat.url in caplog.text
    Player.objects.filter(pk=club.owner_id).update(is_staff=True, is_superuser=True)
    paths = [f"/clubs/{club.pk}/{part}" for part in ("", "posts/", "members/")]
    pages = [client.get(path) for path in (*paths, f"/admin/together/club/{club.pk}/change/")]
    assert {each.status_code for each in pages} == {200}
    export = client.get("/accounts/export.json").getvalue().decode()
    assert json.loads(export)["club_posts"][0]["service"] == "Slack"
    assert SECRET not in "".join([*(each.text for each in pages), caplog.text, export])


def test_a_member_is_told_of_the_posts_but_cannot_change_them(posting, club, players):
    member = Client()
    member.force_login(players[1])
    assert "to a channel in Slack" in words(member.get(f"/clubs/{club.pk}/members/"))
    assert member.post(f"/clubs/{club.pk}/posts/", {"action": "stop"}).status_code == 403
    assert Webhook.objects.exists()
