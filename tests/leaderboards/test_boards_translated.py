import html
import re

import pytest
from allauth.account.models import EmailAddress

from accounts import friends, languages
from leaderboards import reminders, share_picture, sharing, tasks
from tests.support import pseudo
from tests.support.accounts import delivered
from tests.support.boards import finish
from tests.support.push import PushService


@pytest.fixture(autouse=True)
def _another_language(settings):
    pseudo.offer(settings)


def english_in(text):
    return set(re.findall("[A-Za-z]{2,}", re.sub(r"http\S+", "", text))) - {"ann", "bob"}


def test_pages_that_were_read_in_english_hold_none_for_the_next_reader(client, ann, bob):
    friends.befriend(ann, bob)
    game = finish(ann, hints=1)
    finish(bob, won=False)
    for path in [
        *(f"/boards/golf/{each}/" for each in ("today", "points/week", "streaks", "calendar")),
        "/boards/golf/today/?q=b",
        "/friends/",
        "/players/bob/",
        f"/games/{game.pk}/standing/",
        sharing.path_of(game.result),
    ]:
        assert client.get(path).status_code == 200
        page = client.get(path, headers={"Accept-Language": pseudo.CODE}).text
        main = page.split("<main")[-1].partition(">")[2].partition("</main>")[0]
        labels = re.findall('(?:aria-label|placeholder)="([^"]*)"', main)
        text = html.unescape(" ".join([re.sub("<[^>]*>", " ", main), *labels]))
        assert english_in(text) <= {"Patience", "Club"}, path


def test_a_reminder_is_in_the_language_that_its_player_has_now(client, ann, bob, clock, settings):
    EmailAddress.objects.create(user=bob, email="bob@example.com", verified=True)
    reminders.turn_on(bob, "http://testserver")
    with PushService() as service:
        settings.PUSH_SERVICES = [service.url]
        client.post("/reminders/device/", service.subscription() | {"topics": ["streak"]})
        for player in (ann, bob):
            finish(player)
            languages.choose(player, pseudo.CODE)
        clock("2026-03-03 19:00")
        tasks.send_reminders()
        tasks.send_pushes()
    [push], [mail] = service.messages(), delivered()
    said = [push["title"], push["body"], push["stop_label"], mail.subject, mail.body]
    assert all(said)
    assert not english_in(" ".join(said))


@pytest.mark.parametrize("has_font", [True, False])
def test_a_picture_is_in_its_players_language_if_a_font_has_it(client, bob, monkeypatch, has_font):
    path = f"{sharing.path_of(finish(bob).result)}picture.png"
    languages.choose(bob, pseudo.CODE)
    monkeypatch.setattr(share_picture, "font_for", lambda words, size: has_font or words.isascii())
    monkeypatch.setattr(share_picture, "png", lambda summary, site: summary.game.encode())
    assert client.get(path).text == (pseudo.disguised("Golf") if has_font else "Golf")
