"""A lived-in site, crawled. A new page or form is covered as soon as another page offers it."""

import re
from functools import partial

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.core.cache import cache
from django.core.management.color import no_style
from django.db import connection, transaction

from accounts import passwords
from accounts.models import Player
from frontend.models import Receipt
from games import pools
from tests.release.stocking import live_in
from tests.support.accounts import at_once
from tests.support.bot import PASSWORD
from tests.support.crawling import Crawl, fault_in, rehearsal, route_of
from tests.support.surfing import Surfer
from tests.support.together import own_deal

pytestmark = pytest.mark.thorough

PLAYERS = ["visitor", "guest", "stranger", "friend", "owner"]


@pytest.fixture
def world(monkeypatch, settings):
    settings.WEBHOOK_SERVICES = ["https://chat.invalid"]
    monkeypatch.setattr(pools, "deal_for", lambda *kind: own_deal())
    monkeypatch.setattr(pools, "secret_deal", lambda *kind: own_deal())
    create_permissions(apps.get_app_config("accounts"), verbosity=0)  # A flush takes them away.
    world = live_in()
    world.visitor = None
    for member in (world.stranger, world.friend):
        member.set_password(PASSWORD)
        member.save(update_fields=["password"])
    world.code = passwords.new_recovery_code(world.stranger)
    return world


def crawl_as(world, who, kind=Crawl):
    surfer, owner = Surfer(getattr(world, who)), Player.objects.get(username="owner")
    reset_key = f"{user_pk_to_url_str(owner)}-{default_token_generator.make_token(owner)}"
    passed_on = [
        f"/accounts/password/reset/key/{reset_key}/",
        "/accounts/reauthenticate/",
        world.invitation,
        world.shared,
        world.way_out,
        f"/challenges/{world.challenge}/",
        f"/races/{world.race}/",
        f"/clubs/join/{world.club_link}/",
        "/deal/golf-classic/2/",
    ]
    typed_at = {"/accounts/recover/": {"username": "stranger", "code": world.code}}
    return kind(surfer, ["/", *passed_on], typed_at).follow_links()


@pytest.mark.either_database
@pytest.mark.django_db
@pytest.mark.parametrize("who", PLAYERS)
def test_no_link_or_button_that_is_offered_leads_to_an_error(world, who):
    crawl = crawl_as(world, who).press_buttons()
    assert not crawl.errors, "\n".join(crawl.errors)
    assert len(crawl.buttons) > 20


def stored():
    models = (each for each in apps.get_models(include_auto_created=True) if each is not Receipt)
    return {model: list(model._base_manager.all()) for model in models}


def count(rows):
    return {model._meta.label: len(each) for model, each in rows.items()}


@transaction.atomic
def put_back(rows):
    tables = [model._meta.db_table for model in (*rows, Receipt)]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    for model, each in rows.items():
        model._base_manager.bulk_create(each)
    cache.clear()


def every_form(world):
    """One of each kind, with the browser that it was drawn for."""
    forms = {}
    for who in ("owner", "friend", "stranger", "guest"):
        crawl = crawl_as(world, who)
        for button in crawl.buttons.values():
            if button.method == "post":
                deed = re.sub(r"\d+", "", button.label).partition(" ")[0]
                kind = (route_of(button.target), deed, *button.fields)
                forms.setdefault(kind, (crawl.surfer, button))
    return forms.values()


def outcome(response):
    session = response.cookies.get("sessionid")
    return response.status_code, response.get("Location"), session and session.value


@pytest.mark.django_db(transaction=True)
def test_every_form_sent_twice_at_once_does_what_it_does_once(world):
    forms, as_found = every_form(world), stored()
    assert len(forms) > 30
    for surfer, button in forms:
        what = f"“{button.label}” on {button.page}"
        once = surfer.twin().press(button, follow=False)
        rows_after_once = count(stored())
        put_back(as_found)
        first, second = at_once(*(partial(surfer.twin().press, button, False) for _ in range(2)))
        assert outcome(first) == outcome(second), what
        assert first.status_code == once.status_code < 400, what
        assert count(stored()) == rows_after_once, what
        put_back(as_found)


@pytest.mark.either_database
@pytest.mark.django_db
def test_no_form_leads_to_an_error_after_another_tab_has_sent_it(world):
    errors = []
    for surfer, button in every_form(world):
        with rehearsal():
            browser = surfer.twin()
            browser.press(button)
            Receipt.objects.all().delete()  # The other tab's page has a stamp of its own.
            if fault := fault_in(browser.press(button)):
                errors.append(f"“{button.label}” on {button.page}: {fault}")
    assert not errors, "\n".join(errors)
