"""Forms that are sent twice, or from a tab that has gone stale."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import passwords
from accounts.models import Player
from common.errors import BusyError
from frontend import receipts
from frontend.models import Receipt
from games import starting
from games.models import Deal, Game
from tests.support.accounts import NEW_PASSWORD, PASSWORD, at_once, signed_in_as
from tests.support.games import make_deal, make_player
from tests.support.pages import words
from tests.support.surfing import Surfer

pytestmark = pytest.mark.django_db

CODE = re.compile(r"\b(?:[2-9A-Z]{5}-){3}[2-9A-Z]{5}\b")
NEW_PASSWORDS = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def member(name):
    player = make_player(name)
    player.set_password(PASSWORD)
    player.save()
    return player


def deal_button(surfer):
    return surfer.open("/deal/golf-classic/2/").button("Play")


def sign_up_button(surfer, name="ada"):
    button = surfer.open("/accounts/signup/").button()
    return button.filled(username=name, password1=PASSWORD)


def sign_in(surfer, name):
    surfer.press(surfer.open("/accounts/login/").button().filled(login=name, password=PASSWORD))
    assert signed_in_as(surfer) == name


def sign_out(surfer):
    surfer.press(surfer.open("/accounts/logout/").button())
    assert signed_in_as(surfer) is None


def after_a_lost_answer(surfer, button):
    surfer.twin().press(button, follow=False)
    return surfer.press(button)


def after_a_heard_answer(surfer, button):
    surfer.press(button, follow=False)
    return surfer.press(button)


def at_the_same_moment(surfer, button):
    twin = surfer.twin()
    return at_once(lambda: twin.press(button, follow=False), lambda: surfer.press(button))[1]


@pytest.fixture(params=[after_a_lost_answer, after_a_heard_answer, at_the_same_moment])
def press_twice(request, transactional_db):
    return request.param


def test_signing_up_twice_gives_one_account_with_its_games_and_its_code(press_twice):
    surfer = Surfer()
    surfer.press(deal_button(surfer))
    page = words(press_twice(surfer, sign_up_button(surfer)))
    assert signed_in_as(surfer) == "ada"
    assert Game.objects.get().player == Player.objects.get()
    assert passwords.is_recovery_code(Player.objects.get(), CODE.search(page)[0])


def test_recovering_twice_shows_the_code_that_replaces_the_spent_one(press_twice):
    surfer, code = Surfer(), passwords.new_recovery_code(member("ada"))
    button = surfer.open("/accounts/recover/").button()
    page = press_twice(surfer, button.filled(username="ada", code=code, **NEW_PASSWORDS)).text
    assert signed_in_as(surfer) == "ada"
    assert passwords.is_recovery_code(Player.objects.get(), CODE.search(page)[0])


def test_changing_a_password_twice_leaves_the_player_signed_in(press_twice):
    surfer = Surfer(member("ada"))
    button = surfer.open("/accounts/password/change/").button()
    response = press_twice(surfer, button.filled(oldpassword=PASSWORD, **NEW_PASSWORDS))
    assert response.wsgi_request.path == "/accounts/"
    assert signed_in_as(surfer) == "ada"
    assert Player.objects.get().check_password(NEW_PASSWORD)


def test_a_visitor_who_deals_twice_is_one_guest_at_one_table(press_twice):
    surfer = Surfer()
    response = press_twice(surfer, deal_button(surfer))
    assert response.context["game"] == Game.objects.get()
    assert Player.objects.count() == Session.objects.count() == 1


def test_the_same_form_from_a_new_page_is_acted_on_again():
    surfer = Surfer()
    for _ in range(2):
        surfer.press(deal_button(surfer))
    assert Game.objects.count() == 2


def test_a_program_that_posts_a_form_twice_is_obeyed_twice():
    program = Surfer()
    token = deal_button(program).fields["csrfmiddlewaretoken"]
    for _ in range(2):
        program.post("/deal/golf-classic/2/", {"csrfmiddlewaretoken": token})
    assert Game.objects.count() == 2


def test_a_refused_form_can_be_tried_again(monkeypatch):
    def busy(*arguments):
        raise BusyError("Not yet.")

    surfer = Surfer()
    button = deal_button(surfer)
    with monkeypatch.context() as patch:
        patch.setattr(starting, "start_game", busy)
        assert surfer.press(button).status_code == 429
    assert surfer.press(button).context["game"] == Game.objects.get()


def test_a_form_whose_process_died_is_taken_up_again():
    surfer = Surfer()
    button = deal_button(surfer)
    surfer.twin().press(button)
    Game.objects.all().delete()
    Receipt.objects.update(sealed_answer="", expires_at=timezone.now() + timedelta(seconds=0.1))
    assert surfer.press(button).context["game"] == Game.objects.get()


def test_old_receipts_are_thrown_away():
    surfer = Surfer()
    surfer.press(deal_button(surfer))
    with time_machine.travel(timezone.now() + receipts.KEPT_FOR):
        surfer.press(deal_button(surfer))
    assert Receipt.objects.count() == 1


def test_an_answer_is_given_only_to_the_same_browser_with_the_same_form():
    surfer, other = Surfer(), Surfer()
    button = sign_up_button(surfer)
    surfer.twin().press(button)
    sign_up_button(other)
    other.cookies["csrftoken"] = surfer.cookies["csrftoken"].value
    other.press(button)
    surfer.press(button.filled(**NEW_PASSWORDS))
    assert signed_in_as(other) is signed_in_as(surfer) is None


def test_an_old_answer_does_not_replace_a_later_session():
    member("bea")
    surfer = Surfer()
    button = sign_up_button(surfer)
    code = CODE.search(surfer.press(button).text)[0]
    sign_out(surfer)
    sign_in(surfer, "bea")
    assert code not in surfer.press(button).text
    assert signed_in_as(surfer) == "bea"


def test_a_quick_game_from_before_signing_up_gives_the_account_a_game():
    make_deal(starting.GameRequest(game="golf", level="easy").rules(), level="easy")
    Deal.objects.update(pool=Deal.Pool.DEALT)
    surfer = Surfer()
    quick_game = surfer.open("/").button("Deal")
    surfer.press(sign_up_button(surfer))
    assert surfer.press(quick_game).context["game"].player.username == "ada"


def test_a_game_from_before_signing_out_is_a_guests():
    surfer = Surfer(member("ada"))
    button = deal_button(surfer)
    sign_out(surfer)
    assert surfer.press(button).context["game"].player.is_guest


def test_a_form_outlives_signing_out_and_in_again():
    surfer = Surfer(member("ada"))
    button = surfer.open("/accounts/name/").button()
    sign_out(surfer)
    sign_in(surfer, "ada")
    surfer.press(button.filled(username="lovelace"))
    assert signed_in_as(surfer) == "lovelace"


@pytest.mark.parametrize("path", ["/accounts/name/", "/deal/golf-classic/2/"])
def test_a_form_never_acts_on_another_account_than_its_page_showed(path):
    member("bea")
    surfer = Surfer(member("ada"))
    button = surfer.open(path).button()
    sign_out(surfer)
    sign_in(surfer, "bea")
    response = surfer.press(button.filled(username="lovelace"))
    assert response.wsgi_request.path == path
    assert "You have signed in as bea since that page opened" in words(response)
    assert signed_in_as(surfer) == "bea"
    assert not Game.objects.exists()


def test_a_visitors_stamp_cannot_change_the_account_that_signs_in_later():
    member("ada")
    surfer = Surfer()
    fields = deal_button(surfer).fields
    sign_in(surfer, "ada")
    surfer.post("/accounts/name/", fields | {"username": "lovelace"})
    assert signed_in_as(surfer) == "ada"


def test_a_stamp_excuses_neither_another_site_nor_another_browser_nor_a_wrong_token():
    surfer, other = Surfer(), Surfer()
    button, others = deal_button(surfer), deal_button(other)
    wrong_token = button.filled(csrfmiddlewaretoken=others.fields["csrfmiddlewaretoken"])
    assert surfer.press(button, Origin="http://elsewhere.example").status_code == 403
    assert surfer.press(others).status_code == 403
    assert surfer.press(wrong_token).status_code == 403
    assert not Game.objects.exists()
