"""Who is spoken to in which language."""

from datetime import date

import pytest
from django.conf.locale import LANG_INFO
from django.test import Client
from django.utils import translation

from accounts import languages
from accounts.models import Player
from common import formats
from common.errors import StartupError
from config import environment
from tests.support import pseudo

THEIRS = {"Accept-Language": "ru-RU,en;q=0.8"}


@pytest.fixture(autouse=True)
def _another_language(settings):
    pseudo.offer(settings)


@pytest.fixture
def ada(db, client):
    player = Player.objects.create_user("ada")
    client.force_login(player)
    return player


def spoken_to(client, **asked):
    page = client.get("/help/", **asked)
    assert f'<html lang="{page["Content-Language"][:2]}' in page.text
    return page["Content-Language"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("ru", "ru"),
        ("RU-ru", "ru"),
        ("en;q=0.3, ru;q=0.9", "ru"),
        ("ko, ru;q=0.1", "ru"),
        ("en-US,ru;q=0.9", "en-gb"),
        ("ru;q=0", "en-gb"),
        ("ko", "en-gb"),
        ("*", "en-gb"),
        (";;q=,", "en-gb"),
    ],
)
def test_a_page_follows_the_browser(client, db, asked, given):
    assert spoken_to(client, headers={"Accept-Language": asked}) == given


def test_the_sites_language_is_for_browsers_that_ask_for_none_that_it_has(client, db, settings):
    settings.SITE_LANGUAGE = "ru"
    assert spoken_to(client, headers={"Accept-Language": "ko"}) == "ru"
    assert spoken_to(client, headers={"Accept-Language": "en-US"}) == "en-gb"


@pytest.mark.parametrize(("typed", "meant"), [("DE", "de"), ("de_AT.UTF-8", "de"), ("en", "en-gb")])
def test_the_sites_language_is_read_as_people_write_it(monkeypatch, typed, meant):
    monkeypatch.setenv("PATIENCE_LANGUAGE", typed)
    assert environment.language("PATIENCE_LANGUAGE", "en-gb", "de") == meant
    with pytest.raises(StartupError, match="must be one of ja"):
        environment.language("PATIENCE_LANGUAGE", "ja")


def test_a_guests_choice_stays_in_the_browser_and_passes_to_their_account(client, db):
    answer = client.post("/language/", {"language": "ru", "next": "/help/"})
    assert (answer.url, spoken_to(client)) == ("/help/", "ru")
    assert not Player.objects.exists()
    ada = Player.objects.create_user("ada", password="seven of hearts")
    client.post("/accounts/login/", {"login": "ada", "password": "seven of hearts"})
    ada.refresh_from_db()
    assert ada.language == "ru"


def test_an_accounts_choice_holds_on_every_device_until_it_is_taken_back(client, ada):
    phone = Client()
    phone.force_login(ada)
    client.post("/language/", {"language": "en-gb"})
    assert spoken_to(phone, headers=THEIRS) == "en-gb"
    phone.post("/language/", {"language": ""})
    assert spoken_to(client, headers=THEIRS) == "ru"


def test_each_language_is_offered_under_its_own_name(client, db):
    page = client.get("/language/", headers=THEIRS).text
    assert all(f">{name}</button>" in page for name in ("English", "Deutsch", "日本語"))


def test_only_the_sites_own_languages_and_pages_can_be_chosen(client, db):
    assert client.post("/language/", {"language": "tlh"}).status_code == 400
    assert client.post("/language/", {"language": "ru", "next": "//example.org"}).url == "/"


def test_mail_is_in_the_chosen_language_or_else_the_last_browsed_in(client, ada, settings):
    def written_to():
        with languages.writing_to(Player.objects.get()):
            return translation.get_language()

    assert written_to() == "en-gb"
    client.get("/help/", headers=THEIRS)
    client.get("/api/preferences", headers={"Accept-Language": "en"})
    assert written_to() == "ru"
    client.post("/language/", {"language": "en-gb"}, headers=THEIRS)
    assert written_to() == "en-gb"
    Player.objects.update(language="ko", browsed_language="ko")  # Since taken off the site.
    assert written_to() == "en-gb"


def test_a_page_carries_only_its_own_languages_words_for_scripts(client, db):
    assert 'id="catalogue"' not in client.get("/help/").text
    page = client.get("/help/", headers=THEIRS).text
    assert pseudo.disguised("seven of hearts") in page
    assert '"forms":[2,0,1,1,1,2' in page
    assert "This site does not have that language" not in page


def test_numbers_dates_and_lists_follow_the_language():
    places = [formats.nth(place) for place in (1, 2, 3, 11, 1022)]
    assert places == ["1st", "2nd", "3rd", "11th", "1,022nd"]
    assert formats.all_of("abc") == "a, b and c"
    with translation.override("ru"):
        assert formats.nth(1022) == "1\xa0022" + pseudo.disguised("th")
        assert formats.one_of("abc") == "a, b или c"
        assert formats.day(date(2026, 12, 25), "month") == "Декабрь 2026"


def test_any_language_that_can_be_added_has_numbers_and_lists(monkeypatch):
    for code in (code for code, known in LANG_INFO.items() if "name_local" in known):
        monkeypatch.setattr(formats, "get_language", lambda code=code: code)
        assert "234" in formats.nth(1234), code
        assert "X" in formats.one_of("XYZ"), code
