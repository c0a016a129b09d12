import re

import pytest
from django.core.mail import EmailMessage
from django.test import Client

from accounts import directory, passwords, standing
from accounts.models import Player
from tests.support.accounts import NEW_PASSWORD, PASSWORD, link_in, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db
CODE = re.compile(r"[A-Z2-9]{5}(?:-[A-Z2-9]{5}){3}")
NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def recover(client, name, code):
    return client.post("/accounts/recover/", {"username": name, "code": code, **NEW})


def code_shown(client):
    found = CODE.search(client.get("/accounts/recovery-code/").text)
    return found and found[0]


def test_a_player_without_email_is_shown_a_code_until_they_have_saved_it(client):
    sign_up(client, "Ada")
    assert code_shown(client) == code_shown(client) is not None
    client.post("/accounts/recovery-code/saved/")
    assert code_shown(client) is None
    assert not Player.objects.get().notices.exists()


def test_a_code_sets_a_password_once_and_is_replaced(client, as_ada, ada, revoked_by):
    code = passwords.new_recovery_code(ada)
    typed = code.lower().replace("-", " ")
    assert revoked_by(lambda: recover(client, "ADA", typed)) == [(ada.pk, None)]
    assert (signed_in_as(client), signed_in_as(as_ada)) == ("Ada", None)
    assert sign_in(Client(), "Ada", NEW_PASSWORD).status_code == 302
    assert recover(Client(), "Ada", code).status_code == 403
    assert recover(Client(), "Ada", code_shown(client)).status_code == 302


def test_a_code_opens_no_other_account_and_no_banned_one(client, ada, bob):
    code = passwords.new_recovery_code(ada)
    standing.ban(ada)
    for name, tried in [("Bob", code), ("Bob", "-"), ("Nobody", code), ("Ada", code)]:
        assert recover(client, name, tried).status_code == 403


def test_guessing_codes_is_stopped(client, ada):
    code = passwords.new_recovery_code(ada)
    for _ in range(10):
        recover(client, "Ada", "wrong")
    assert recover(client, "ada", code).status_code == 429


def test_a_new_code_takes_the_password_and_ends_the_old_one(client, as_ada, ada):
    old = passwords.new_recovery_code(ada)
    as_ada.post("/accounts/recovery-code/", {"password": "wrong"})
    assert code_shown(as_ada) is None
    as_ada.post("/accounts/recovery-code/", {"password": PASSWORD})
    assert code_shown(as_ada)
    assert recover(client, "Ada", old).status_code == 403


def test_an_email_is_confirmed_by_its_link_and_then_resets_the_password(client, mailoutbox):
    sign_up(client, "Ada", email="Ada@example.org")
    ada, elsewhere = Player.objects.get(), Client()
    assert directory.verified_email(ada) is None
    assert "Yes, confirm it" in client.get(link_in(mailoutbox[0])).text
    client.post(link_in(mailoutbox[0]))
    assert directory.verified_email(ada) == "ada@example.org"

    elsewhere.post("/accounts/password/reset/", {"email": "ada@example.org"})
    elsewhere.post(elsewhere.get(link_in(mailoutbox[1])).url, NEW)
    assert (signed_in_as(elsewhere), signed_in_as(client)) == ("Ada", None)
    assert "has been used" in Client().get(link_in(mailoutbox[1]), follow=True).text
    assert sign_in(Client(), "ada@example.org", NEW_PASSWORD).status_code == 302


def test_the_account_page_flags_only_an_address_that_is_waiting(client, as_ada):
    sign_up(client, "Bob", email="bob@example.org")
    assert "Not confirmed" in client.get("/accounts/").text
    assert "Not confirmed" not in as_ada.get("/accounts/").text


def test_a_new_password_is_checked_in_recovery_too(client, ada):
    form = {"username": "Ada", "code": passwords.new_recovery_code(ada)}
    for first, second in [("short", "short"), (NEW_PASSWORD, PASSWORD)]:
        page = client.post("/accounts/recover/", form | {"password1": first, "password2": second})
        assert page.context["form"].errors
    assert recover(client, "Ada", form["code"]).status_code == 302


def test_adding_an_email_takes_the_password_and_it_can_be_removed(as_ada, ada, mailoutbox):
    asked = as_ada.post("/accounts/email/", {"action_add": "", "email": "ada@example.org"})
    assert not mailoutbox
    page = as_ada.post(asked.url, {"password": PASSWORD}, follow=True)
    assert "Not confirmed" in page.text
    as_ada.post(link_in(mailoutbox[0]))
    assert directory.verified_email(ada)
    as_ada.post("/accounts/email/", {"action_remove": "", "email": "ada@example.org"})
    assert directory.verified_email(ada) is None


def test_nobody_learns_whether_an_address_is_known(client, mailoutbox):
    sign_up(Client(), "Ada", email="ada@example.org")
    mailoutbox.clear()
    for email in ("ada@example.org", "nobody@example.org"):
        assert client.post("/accounts/password/reset/", {"email": email}).url.endswith("/done/")
    assert [message.to for message in mailoutbox] == [["ada@example.org"]]
    assert sign_up(client, "Eve", email="ada@example.org").url == "/"


def test_links_in_emails_lead_to_the_sites_own_address(client, settings, mailoutbox):
    settings.SITE_URL = "https://club.example"
    sign_up(client, "Ada", email="ada@example.org")
    Client().post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert [link_in(each)[:30] for each in mailoutbox] == ["https://club.example/accounts/"] * 2


def test_a_broken_mail_server_does_not_stop_a_sign_up(client, monkeypatch):
    def refuse(message):
        raise ConnectionRefusedError

    monkeypatch.setattr(EmailMessage, "send", refuse)
    sign_up(client, "Ada", email="ada@example.org")
    assert "could not be sent" in client.get("/accounts/").text
