import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client
from django.urls import path
from PIL import Image

from common import errors
from config import urls
from config.navigation import MENU, TABS, section_of
from tests.support.games import make_player
from tests.support.pages import words

pytestmark = pytest.mark.django_db
TEMPLATES = sorted(Path(__file__).parents[2].glob("*/templates/**/*.html"))


def refuse(request, kind):
    raise getattr(errors, kind)("Not <i>now</i>.")


urlpatterns = [path("refuse/<kind>/", refuse), *urls.urlpatterns]


@pytest.fixture
def _refusing(settings):
    settings.ROOT_URLCONF = __name__


@pytest.mark.usefixtures("_refusing")
@pytest.mark.parametrize("kind", ["RefusedError", "InvalidError", "ForbiddenError", "LimitError"])
def test_a_refusal_is_a_page_with_its_sentence_and_status(client, kind):
    response = client.get(f"/refuse/{kind}/")
    assert response.status_code == getattr(errors, kind).status
    assert "Not &lt;i&gt;now&lt;/i&gt;." in response.text


@pytest.mark.usefixtures("_refusing")
def test_signing_in_returns_to_the_page_and_never_to_a_forms_target_or_another_site(client):
    here, login = "/refuse/SignInRequiredError/", "/accounts/login/?next="
    assert client.get(here).url == login + here
    assert client.post(here, headers={"Referer": "/help/"}).url == login + "/help/"
    assert client.post(here, headers={"Referer": "http://other.invalid/"}).url == login + "/"
    assert client.get(here, headers={"HX-Request": "true"})["HX-Redirect"] == login + "/"


def test_the_headers_links_bring_a_visitor_back_after_signing_in(client):
    link = 'href="/accounts/signup/?next=%2Fhelp%2F"'
    assert link in client.get("/help/").text
    assert link in client.get("/accounts/login/?next=/help/").text


def test_a_page_without_a_form_still_sets_the_csrf_cookie(client):
    assert "csrftoken" in client.get("/help/golf/").cookies


def test_an_expired_form_is_explained():
    response = Client(enforce_csrf_checks=True).post("/new/golf/")
    assert (response.status_code, "That form has expired" in words(response)) == (403, True)


@pytest.mark.parametrize("name", ["400.html", "500.html"])
def test_the_last_resort_pages_need_no_request_or_database(name, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Today’s games" in render_to_string(name)


@pytest.mark.parametrize("link", [*TABS, *MENU], ids=lambda link: link.label)
def test_each_section_opens_and_is_marked_as_current(client, link):
    client.force_login(make_player())
    assert section_of(link.path) == link
    assert f'href="{link.path}" aria-current' in client.get(link.path, follow=True).text


def test_every_icon_that_a_template_names_is_in_the_sprite():
    drawn = set(re.findall(r'id="(.+?)"', Path(finders.find("site/icons.svg")).read_text()))
    sources = "".join(template.read_text() for template in TEMPLATES)
    named = set(re.findall(r"""{% icon ["'](.+?)["']""", sources))
    assert "spade" in named
    assert named | {link.icon for link in (*TABS, *MENU)} <= drawn


def test_the_manifests_icons_are_the_sizes_that_it_says(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]
