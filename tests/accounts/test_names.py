import re
from html import unescape

import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.test import Client

from accounts import directory, renaming
from accounts.models import NameReport, Player
from tests.support.accounts import sign_in, sign_up, signed_in_as
from tests.support.games import make_player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("alice", "ALICE"),
        ("alice", "\N{CYRILLIC SMALL LETTER A}lice"),
        ("alice", "\N{CYRILLIC CAPITAL LETTER A}LICE"),
        ("alice", "aIice"),
        ("alice", "a1ice"),
        ("alice", "\N{FULLWIDTH LATIN SMALL LETTER A}lice"),
        ("Bob", "\N{GREEK CAPITAL LETTER BETA}0b"),
        ("Tom", "Torn"),
        ("Вера", "вера"),
        ("Anna Smith", "anna \N{NO-BREAK SPACE}smith"),
        ("O'Brien", "O\N{RIGHT SINGLE QUOTATION MARK}Brien"),
        ("O'Brien", "O\N{MODIFIER LETTER APOSTROPHE}Brien"),
        ("Ann-Li", "Ann\N{HYPHEN}Li"),
        ("علیرضا", "علی\u200cرضا"),
        ("ジョン・スミス", "ジョン\N{MIDDLE DOT}スミス"),
        ("Straße", "STRASSE"),
        ("José", "Jose\N{COMBINING ACUTE ACCENT}"),
    ],
)
def test_names_alike_in_case_or_looks_cannot_both_exist(client, first, second):
    make_player(first)
    assert "is taken" in sign_up(client, second).text
    with pytest.raises(IntegrityError), transaction.atomic():
        Player.objects.bulk_create([Player(username=second)])


def test_names_in_any_script_are_welcome():
    for name in ["José", "Jose", "李明", "हिन्दी", "שלום", "a.b-c_d", "p1", "p2"]:
        make_player(renaming.check_name(name))
    assert Player.objects.count() == 8


@pytest.mark.parametrize(
    "name",
    [
        "a",
        "a" * 41,
        "a\tb",
        "a \u0301b",
        "\u0639\u200c",
        "<b>",
        "a/b",
        "..",
        "-1",
        "a@b.c",
        "a\u200db",
        "ab\u3164",
        "ab\ufe0f",
        "a\0b",
    ],
)
def test_a_name_that_could_mislead_or_break_a_link_is_refused(client, name):
    assert "username" in sign_up(client, name).context["form"].errors


def test_losing_a_race_for_a_name_is_a_form_error(client, as_ada, bob, monkeypatch):
    monkeypatch.setattr(renaming, "check_name", lambda name, player=None: name)
    assert "is taken" in sign_up(client, "B0B").text
    page = as_ada.post("/accounts/name/", {"username": "B0B"})
    assert "is taken" in page.text
    assert "Your account, Ada" in page.text


def test_a_new_name_signs_in_and_frees_the_old_one(client, as_ada):
    as_ada.post("/accounts/name/", {"username": "ADA"})
    assert signed_in_as(as_ada) == "ADA"
    as_ada.post("/accounts/name/", {"username": "Zoë"})
    sign_in(client, "ZOË")
    assert signed_in_as(client) == "Zoë"
    assert renaming.check_name("Ada") == "Ada"


def test_a_name_changes_three_times_a_day_at_most(as_ada):
    answers = [as_ada.post("/accounts/name/", {"username": f"Ada{n}"}) for n in range(4)]
    assert [answer.status_code for answer in answers] == [302, 302, 302, 429]


def test_a_reported_name_can_be_replaced_by_an_admin(as_ada, bob, admin_client):
    for _ in range(2):
        as_ada.post("/accounts/report/bob/", {"reason": "Rude"})
    report = NameReport.objects.get()
    assert "Rude" in admin_client.get("/admin/accounts/namereport/").text
    action = {"action": "replace_name", "_selected_action": report.pk}
    admin_client.post("/admin/accounts/namereport/", action)
    bob.refresh_from_db()
    assert bob.username.startswith("player-")
    assert bob.notices.get().url == "/accounts/name/"
    assert NameReport.objects.get().handled


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Anna Smith", "anna  smith"),
        ("علی\u200cرضا", "علیرضا"),
        ("ශ්\u200dරී", "ශ්රී"),
        ("ジョン・スミス", "ジョン\N{HALFWIDTH KATAKANA MIDDLE DOT}スミス"),
        ("Gal·la", "GAL·LA"),
        ("Siobhán O\N{RIGHT SINGLE QUOTATION MARK}Brien", "siobhán o'brien"),
        ("D'Arcy Jr.", "d\N{ACUTE ACCENT}arcy jr."),
        ("ג\u05f3ורג\u05f3", "ג'ורג'"),
    ],
)
def test_a_name_as_people_write_it_signs_in_and_is_found_and_linked(client, as_ada, name, typed):
    sign_up(Client(), name)
    sign_in(client, typed)
    assert signed_in_as(client) == name
    assert [each.username for each in directory.search(name[:5])] == [name]
    found = as_ada.get("/friends/", {"q": typed}).text
    profile, ask = map(unescape, re.findall(r'"(/(?:players|accounts/friend)/[^"]+)"', found)[:2])
    assert as_ada.get(profile).context["owner"].username == name
    assert f"You have asked {name}" in unescape(as_ada.post(ask, follow=True).text)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Ann/Li", "“/” (solidus)"),
        ("Ann🙂", "“🙂”"),
        ("-Ann", "start with “-”"),
        ("Ann\u200bLi", "zero width space"),
        ("Ann\u202eLi", "right-to-left override"),
        ("Ann\x07", "U+0007"),
    ],
)
def test_a_refusal_names_the_character(client, name, words):
    assert words in sign_up(client, name).text


@pytest.mark.parametrize(
    "name",
    ["admin", "ADM1N", "ádmin_2", "Admin Anna", "SiteStaff", "The Pro", "patience.club", "mod7"],
)
def test_a_name_that_looks_official_is_reserved(client, as_ada, name):
    assert "is reserved" in sign_up(client, name).text
    assert "is reserved" in as_ada.post("/accounts/name/", {"username": name}).text


def test_a_name_that_only_contains_such_a_word_is_free():
    for name in ["Patience", "badminton", "Joe Root", "Theo", "Modesty", "1234", "__"]:
        assert renaming.check_name(name) == name


def test_a_reserved_name_stays_with_its_holder_and_is_open_to_the_operator(client, ada):
    client.force_login(make_player("support"))
    client.post("/accounts/name/", {"username": "Support"})
    assert signed_in_as(client) == "Support"
    call_command("createsuperuser", username="admin", email="", interactive=False)
    assert directory.find_player("admin").is_staff
    call_command("make_admin", "Ada")
    client.force_login(ada)
    client.post("/accounts/name/", {"username": "Patience Club"})
    assert signed_in_as(client) == "Patience Club"


def test_a_name_that_its_owner_takes_back_can_be_reported_again(as_ada, bob):
    as_ada.post("/accounts/report/bob/", {"reason": "Rude"})
    renaming.take_name_away(bob)
    renaming.rename(bob, "Bob")
    assert not bob.notices.exists()
    as_ada.post("/accounts/report/bob/", {"reason": "Back again"})
    assert NameReport.objects.get(handled=False).reason == "Back again"
