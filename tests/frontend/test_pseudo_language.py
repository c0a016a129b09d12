"""In the pseudo-language, nothing on a lived-in site is left in English."""

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import Player, Token
from tests.frontend import test_crawl
from tests.support import english, pseudo
from tests.support.accounts import delivered
from tests.support.bot import PASSWORD
from tests.support.crawling import TYPED, Crawl
from together.models import Club

world = test_crawl.world
_IN_ENGLISH = ("/admin/", "/api/")
_OTHERS_WORDS = {"Slack", "E-mail"}  # A service, and a word of allauth's Russian.


@pytest.fixture(autouse=True)
def _the_site_speaks_it(settings):
    pseudo.offer(settings)
    settings.SITE_LANGUAGE = pseudo.CODE


def names():
    """What players have typed."""
    kinds = {Player: "username", Club: "name", Token: "name"}
    rows = (model.objects.values_list(field, flat=True) for model, field in kinds.items())
    return {name for each in rows for name in each} | {TYPED["name"], TYPED["username"]}


class Proofreading(Crawl):
    def __init__(self, *args):
        super().__init__(*args)
        self.english, self.pages, self._names = {}, 0, names() | _OTHERS_WORDS

    def _check(self, response, what):
        path = response.wsgi_request.path
        is_page = response.get("Content-Type", "").startswith("text/html")
        has_chosen_another = response.get("Content-Language") != pseudo.CODE
        if is_page and not (has_chosen_another or path.startswith(_IN_ENGLISH)):
            self.pages += 1
            for words in english.in_page(response.text, self._names):
                self.english.setdefault(words, path)


@pytest.mark.thorough
@pytest.mark.either_database
@pytest.mark.django_db
@pytest.mark.parametrize("who", ["guest", "stranger", "owner"])
def test_no_page_has_english(world, who):
    crawl = test_crawl.crawl_as(world, who, Proofreading).press_buttons()
    assert not crawl.english, "\n".join(f"{path}: {text}" for text, path in crawl.english.items())
    assert crawl.pages > 50


@pytest.mark.parametrize(
    "page",
    [
        "<p>Ţŕý again</p>",
        '<img alt="A card">',
        '<button aria-label="Close">×</button>',
        '<meta name="description" content="Daily golf">',
        '<rect x="12,5%">',
    ],
)
def test_english_is_noticed(page):
    assert english.in_page(page)
    assert not english.in_page(f'<p translate="no">Undo</p><b title="{pseudo.disguised("Undo")}">')


def test_no_mail_has_english(client, db):
    ada = Player.objects.create_user("ada", password=PASSWORD)
    client.force_login(ada)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": "ada@example.org", "action_add": ""})
    EmailAddress.objects.update(verified=True)
    Client().post("/accounts/password/reset/", {"email": "ada@example.org"})
    letters = delivered()
    assert len(letters) == 2
    assert not [found for each in letters for found in english.in_mail(each, ["ada"])]
