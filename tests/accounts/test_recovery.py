import re
from datetime import timedelta

import pytest
import time_machine
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.test import Client
from django.utils import timezone

from accounts import directory, moderation, passwords
from accounts.models import Player
from games.starting import start_casual
from tests.support.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    delivered,
    link_in,
    sign_in,
    sign_up,
    sign_up_confirmed,
    signed_in_as,
)
from tests.support.games import make_deal

pytestmark = pytest.mark.django_db
CODE = re.compile(r"[A-Z2-9]{5}(?:-[A-Z2-9]{5}){3}")
NO_MAIL = "django.core.mail.backends.console.EmailBackend"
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
    moderation.ban(ada)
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


def test_an_email_is_confirmed_by_its_link_and_then_resets_the_password(client):
    sign_up(client, "Ada", email="Ada@example.org")
    ada, elsewhere = Player.objects.get(), Client()
    assert directory.verified_email(ada) is None
    assert "Yes, confirm it" in client.get(link_in(delivered()[0])).text
    client.post(link_in(delivered()[0]))
    assert directory.verified_email(ada) == "ada@example.org"

    elsewhere.post("/accounts/password/reset/", {"email": "ada@example.org"})
    elsewhere.post(elsewhere.get(link_in(delivered()[1])).url, NEW)
    assert (signed_in_as(elsewhere), signed_in_as(client)) == ("Ada", None)
    assert "has been used" in Client().get(link_in(delivered()[1]), follow=True).text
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


def test_adding_an_email_takes_the_password_and_it_can_be_removed(as_ada, ada):
    asked = as_ada.post("/accounts/email/", {"action_add": "", "email": "ada@example.org"})
    assert not delivered()
    page = as_ada.post(asked.url, {"password": PASSWORD}, follow=True)
    assert "Not confirmed" in page.text
    as_ada.post(link_in(delivered()[0]))
    assert directory.verified_email(ada)
    as_ada.post("/accounts/email/", {"action_remove": "", "email": "ada@example.org"})
    assert directory.verified_email(ada) is None


def test_nobody_learns_whether_an_address_is_known(client):
    sign_up_confirmed(Client(), "Ada", "ada@example.org")
    for email in ("ada@example.org", "nobody@example.org"):
        assert client.post("/accounts/password/reset/", {"email": email}).url.endswith("/done/")
    assert [message.to for message in delivered()] == [["ada@example.org"]]
    assert sign_up(client, "Eve", email="ada@example.org").url == "/"


def test_links_in_emails_lead_to_the_sites_own_address(client, settings):
    settings.SITE_URL = "https://club.example"
    sign_up(client, "Ada", email="ada@example.org")
    client.post(link_in(delivered()[0]))
    Client().post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert [link_in(each)[:30] for each in delivered()] == ["https://club.example/accounts/"] * 2


def ask_for_reset(email):
    Client().post("/accounts/password/reset/", {"email": email})


def resets(link):
    visitor = Client()
    visitor.post(visitor.get(link).get("Location", link), NEW)
    return signed_in_as(visitor) is not None


def test_no_reset_goes_to_an_address_that_is_not_confirmed(ada, bob):
    EmailAddress.objects.create(user=ada, email="typo@example.org")
    EmailAddress.objects.create(user=bob, email="bob@example.org", verified=True)
    EmailAddress.objects.create(user=bob, email="next@example.org")
    for email in ("typo@example.org", "next@example.org", "BOB@example.org"):
        ask_for_reset(email)
    [message] = delivered()
    assert message.to == ["bob@example.org"]
    assert resets(link_in(message))


@pytest.mark.parametrize(
    ("confirmed", "works"), [([False], False), ([True, False], False), ([True], True)]
)
def test_a_link_sent_by_release_1_works_only_if_it_went_to_a_confirmed_address(
    ada, confirmed, works
):
    for number, verified in enumerate(confirmed):
        EmailAddress.objects.create(user=ada, email=f"{number}@example.org", verified=verified)
    token = EmailAwarePasswordResetTokenGenerator().make_token(ada)
    assert resets(f"/accounts/password/reset/key/{user_pk_to_url_str(ada)}-{token}/") == works


def test_a_reset_link_ends_when_its_address_is_replaced(ada):
    EmailAddress.objects.create(user=ada, email="old@example.org", verified=True)
    ask_for_reset("old@example.org")
    EmailAddress.objects.update(email="new@example.org")
    assert not resets(link_in(delivered()[0]))


def test_whoever_has_a_mistyped_address_cannot_confirm_it(client, as_ada):
    sign_up(Client(), "Cy", email="typo@example.org")
    link, cy = link_in(delivered()[0]), Player.objects.get(username="Cy")
    for stranger in (client, as_ada):
        assert "Sign in as Cy" in stranger.post(link, follow=True).text
    assert directory.verified_email(cy) is None
    assert "sign in to confirm" in client.get(link).text
    sign_in(client, "Cy")
    client.post(link)
    assert directory.verified_email(cy) == "typo@example.org"


@pytest.mark.parametrize("login", ["ada", "ada@example.org"])
@pytest.mark.parametrize("way", ["code", "link", "operator"])
def test_a_new_password_lifts_the_lock_out(client, ada, login, way):
    EmailAddress.objects.create(user=ada, email="ada@example.org", verified=True)
    for _ in range(10):
        sign_in(client, login, "wrong")
    assert "Too many wrong passwords" in sign_in(client, login).text
    if way == "code":
        recover(Client(), "Ada", passwords.new_recovery_code(ada))
    elif way == "link":
        ask_for_reset("ada@example.org")
        resets(link_in(delivered()[0]))
    else:
        ada.set_password(NEW_PASSWORD)
        ada.save()
    assert sign_in(client, login, NEW_PASSWORD).status_code == 302


def test_asking_for_the_link_again_says_whether_it_is_sent(client):
    sign_up(client, "Ada", email="ada@example.org")
    client.get("/accounts/")
    again = {"action_send": "", "email": "ada@example.org"}
    page = client.post("/accounts/email/", again, follow=True).text
    assert ("Ask again in three minutes" in page, "we will email" in page) == (True, False)
    assert len(delivered()) == 1
    with time_machine.travel(timezone.now() + timedelta(minutes=4)):
        assert "we will email" in client.post("/accounts/email/", again, follow=True).text
        assert len(delivered()) == 2


@pytest.mark.parametrize("mail", [True, False])
def test_mail_is_offered_only_by_a_site_that_has_it(client, as_ada, settings, mail):
    if not mail:
        settings.EMAIL_BACKEND = NO_MAIL
    for visitor, path, offer in [
        (client, "/accounts/signup/", 'type="email"'),
        (client, "/accounts/login/", "/accounts/password/reset/"),
        (client, "/accounts/password/reset/", 'type="email"'),
        (client, "/accounts/password/reset/done/", "we will email"),
        (as_ada, "/accounts/", "/accounts/email/"),
        (as_ada, "/accounts/email/", 'type="email"'),
        (as_ada, "/reminders/", "/accounts/email/"),
    ]:
        assert (offer in visitor.get(path).text) == mail, path


@pytest.mark.parametrize("email", ["new@example.org", "bob@example.org"])
def test_giving_an_email_does_not_withhold_the_code(client, bob, email):
    EmailAddress.objects.create(user=bob, email="bob@example.org", verified=True)
    sign_up(client, "Ada", email=email)
    [code] = CODE.findall(client.get("/accounts/").text)
    assert recover(Client(), "Ada", code).status_code == 302


@pytest.mark.parametrize(
    ("confirmed", "mail", "given"), [(False, True, True), (True, False, True), (True, True, False)]
)
def test_signing_in_gives_a_code_to_an_account_with_no_way_back(
    client, ada, settings, confirmed, mail, given
):
    EmailAddress.objects.create(user=ada, email="ada@example.org", verified=confirmed)
    if not mail:
        settings.EMAIL_BACKEND = NO_MAIL
    sign_in(client, "Ada")
    assert bool(CODE.search(client.get("/accounts/").text)) == given


def test_a_player_who_is_still_signed_in_with_no_way_back_is_led_to_a_code(client, as_ada):
    assert "Save your recovery code" in as_ada.get("/").text
    assert recover(client, "Ada", code_shown(as_ada)).status_code == 302


def test_signing_in_leaves_a_code_that_may_be_written_down(client):
    sign_up(client, "Ada")
    code = code_shown(client)
    sign_in(Client(), "Ada")
    assert recover(Client(), "Ada", code).status_code == 302


def test_removing_the_only_address_gives_a_code(client, ada):
    EmailAddress.objects.create(user=ada, email="ada@example.org", verified=True)
    sign_in(client, "Ada")
    form = {"action_remove": "", "email": "ada@example.org"}
    asked = client.post("/accounts/email/", form)
    [code] = CODE.findall(client.post(asked.url, {"password": PASSWORD}, follow=True).text)
    assert recover(Client(), "Ada", code).status_code == 302


def test_the_note_about_the_code_stands_at_home_and_after_a_game_until_it_is_saved(client):
    sign_up(client, "Ada")
    game = start_casual(Player.objects.get(), make_deal())
    paths = [f"/play/{game.pk}/", "/accounts/", "/notices/", "/", "/"]
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        for page in (client.get(path).text for path in paths):
            assert "Save your recovery code" in page
            assert not CODE.search(page)
        client.post("/accounts/recovery-code/saved/")
        assert not any("recovery code" in client.get(path).text for path in paths)


def test_the_note_about_the_code_keeps_off_other_pages(client):
    sign_up(client, "Ada")
    for path in ("/friends/", "/new/", "/statistics/", "/no-such-page/"):
        assert "recovery code" not in client.get(path, follow=True).text
