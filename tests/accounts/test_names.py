import pytest
from django.db import IntegrityError, transaction

from accounts import renaming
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
        "a b",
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
