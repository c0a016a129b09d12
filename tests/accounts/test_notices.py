from datetime import date

import pytest
from django.utils import translation

from accounts import notices
from accounts.models import Notice

GOLF = {"solitaire": "golf", "day": date(2026, 3, 2)}
CONTEST = {"solitaire": "klondike", "day": None, "results": 1}
STRUCK = " A struck result counts for no rank, points or streak."


@pytest.mark.parametrize(
    ("kind", "parameters", "sentence"),
    [
        ("friend_request", {}, "Bob asked to be your friend."),
        ("friend_made", {}, "Bob is now your friend."),
        ("nudge", {}, "Bob nudged you: today’s dailies are waiting."),
        ("renamed", {}, "Your name was reported and has been replaced. Please choose another."),
        (
            "recovery_code",
            {},
            "Save your recovery code. It is your way back in if you lose your password.",
        ),
        ("challenge_run", {"won": False, "total": 9}, "Bob tried your challenge."),
        ("race", {"rematch": True}, "Bob wants a rematch."),
        ("club_joined", {"club": "<A> & 100%(name)s"}, "Bob joined <A> & 100%(name)s."),
        (
            "ruling",
            CONTEST | {"struck": False},
            "An admin has restored your Klondike result in a contest.",
        ),
        (
            "ruling",
            CONTEST | {"struck": True},
            "An admin has struck your Klondike result in a contest." + STRUCK,
        ),
        (
            "ruling",
            GOLF | {"struck": False, "results": 1200},
            "An admin has restored 1,200 of your results.",
        ),
    ],
)
def test_a_notice_reads_as_a_whole_sentence(ada, bob, kind, parameters, sentence):
    notices.notify(ada, kind, bob, "/", **parameters)
    assert str(ada.notices.get()) == sentence


def test_a_notice_is_worded_when_it_is_read(ada, bob):
    notices.notify(ada, "overtaken", bob, "/", **GOLF)
    with translation.override("de"):
        assert "Montag" in str(ada.notices.get())


def test_a_notice_that_was_stored_as_text_still_reads(as_ada, ada, bob):
    Notice.objects.create(player=ada, kind="club_joined", actor=bob, text="joined <A>.", url="/")
    assert str(ada.notices.get()) == "Bob joined <A>."
    assert "<strong>Bob</strong> joined &lt;A&gt;." in as_ada.get("/notices/").text
