"""The site's name, logo and words are the organiser's own, wherever they show."""

import time

import pytest
from django.db import OperationalError
from django.template.loader import render_to_string
from django.test import Client
from PIL import Image

from common import identity
from games import starting
from games.views import offline
from leaderboards import sharing
from organiser.models import Site
from tests.support.accounts import delivered, sign_up
from tests.support.games import make_daily, win
from tests.support.organising import is_near, opened, saved
from tests.support.pages import words

NAME, PURPLE = "Müller & Söhne’s <Cards>", (130, 20, 190)


def edit(client, **fields):
    return client.post("/organiser/site/", fields)


def logo():
    return saved(Image.new("RGB", (300, 200), PURPLE))


@pytest.fixture
def named_by_the_setting(settings):
    settings.SITE_NAME = "From The Setting"
    offline._edition.cache_clear()  # A setting does not change under a real process.
    yield
    offline._edition.cache_clear()


@pytest.mark.usefixtures("named_by_the_setting")
def test_the_name_is_in_pages_the_manifest_and_what_is_kept_offline(as_olga, client):
    assert "From The Setting" in words(client.get("/offline/"))
    edit(as_olga, name=f" {NAME}\n")
    for path in ("/help/", "/accounts/login/", "/no-such-page/", "/offline/"):
        page = client.get(path)
        assert NAME in words(page)
        assert "Patience Club" not in page.text
        assert "<Cards>" not in page.text
    assert NAME in words(as_olga.get("/admin/"))
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["short_name"]) == (NAME, "Müller &")
    edit(as_olga, name="")
    assert "From The Setting" in words(client.get("/help/"))


def test_mail_comes_from_the_site_and_is_answered_to_its_contact(as_olga, client):
    edit(as_olga, name=NAME, contact="Olga, at olga@example.org.")
    sign_up(client, "Ada", email="ada@example.org")
    (letter,) = delivered()
    assert letter.subject == f"Confirm your email for {NAME}"
    assert f"at {NAME}." in letter.body
    assert letter.body.endswith("Olga, at olga@example.org.\n")
    assert letter.reply_to == ["olga@example.org"]
    assert b"\nFrom: =?utf-8?" in letter.message().as_bytes()


def test_the_logo_is_every_icon_until_it_is_removed(as_olga, client):
    edit(as_olga, picture=logo())
    edit(as_olga, name="Another edit keeps it")
    for icon in client.get("/manifest.webmanifest").json()["icons"]:
        answer = client.get(icon["src"])
        picture = opened(answer.content)
        assert "{}x{}".format(*picture.size) == icon["sizes"]
        assert picture.getpixel((96, 96)) == PURPLE
        assert "immutable" in answer["Cache-Control"]
    assert "/logo/" in client.get("/favicon.ico").url
    assert "/wide.png" in client.get("/help/").text
    assert "/wide.png" in client.get("/service-worker.js").text
    edit(as_olga, remove_logo="on")
    assert "/logo/" not in client.get("/help/").text
    assert client.get(icon["src"]).url.startswith("/static/")


def test_a_shared_result_carries_the_name_and_the_logo(as_olga, bob, client):
    make_daily()
    result = win(starting.start_daily(bob, "golf")).result
    pictures = []
    for fields in ({}, {"name": "Acme"}, {"picture": logo()}):
        edit(as_olga, **fields)
        pictures.append(client.get(sharing.path_of(result) + "picture.png").content)
    assert len(set(pictures)) == 3
    assert is_near(opened(pictures[2]).getpixel((990, 330)), PURPLE)
    edit(as_olga, name="Acme")
    assert sharing.text(result, "").startswith("Acme · Golf")


def test_the_organisers_words_stay_text(as_olga, client):
    assert "/about/" not in client.get("/help/").text
    said = "<b>Cake</b> at https://example.org/cake"
    edit(as_olga, announcement=said, privacy=f"One.\r\n\r\n{said}", contact="olga@example.org")
    assert "/about/" in client.get("/help/").text
    for path in ("/", "/about/"):
        page = client.get(path).text
        assert "&lt;b&gt;Cake" in page
        assert 'href="https://example.org/cake"' in page
    assert "mailto:olga@example.org" in page


def test_a_bad_logo_loses_nothing_that_was_typed(as_olga):
    file = logo()
    file.truncate(60)
    answer = edit(as_olga, privacy="Long in the writing", picture=file)
    assert "cannot be read as a picture" in answer.text
    assert "Long in the writing" in answer.text
    assert not Site.objects.exists()


@pytest.mark.django_db
def test_another_processs_edit_shows_within_seconds_and_no_view_asks_between(
    monkeypatch, django_assert_num_queries
):
    identity.refresh()
    Site(pk=1, name="Elsewhere").save()
    with django_assert_num_queries(0):
        assert Client().get("/manifest.webmanifest").json()["name"] == "Patience Club"
    later = time.monotonic() + 6
    monkeypatch.setattr(time, "monotonic", lambda: later)
    with django_assert_num_queries(1):
        assert [identity.current().name for _ in range(3)] == ["Elsewhere"] * 3


def test_the_error_page_keeps_the_name_while_the_database_is_away(as_olga, monkeypatch):
    def away(known):
        raise OperationalError

    edit(as_olga, name="Acme")
    monkeypatch.setattr("organiser.identity.latest", away)
    monkeypatch.setattr(identity, "_trusted_until", 1.0)
    assert "Acme" in render_to_string("500.html")
