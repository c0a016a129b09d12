from datetime import timedelta

import pytest

from tests.support.boards import begin, finish
from tests.support.games import make_daily
from tests.support.pages import words

CARD = "/boards/either/streaks/"


def win_days(player, clock, count):
    for _ in range(count):
        finish(player)
        clock.shift(timedelta(days=1))


@pytest.mark.parametrize(
    ("days_won", "resigned", "said"),
    [
        (0, [], "Win either daily today."),
        (0, ["golf"], "Win today’s Klondike."),
        (0, ["golf", "klondike"], "No daily is left today. Win one tomorrow."),
        (1, [], "Win either daily today to keep it."),
        (1, ["klondike"], "Win today’s Golf to keep it."),
        (1, ["golf", "klondike"], "No daily is left today. It ends at midnight."),
        (7, [], "Win either daily today, or it will cost a freeze."),
        (7, ["golf", "klondike"], "No daily is left today. A freeze will keep it."),
    ],
)
def test_the_card_says_what_today_can_still_do(client, clock, ann, days_won, resigned, said):
    win_days(ann, clock, days_won)
    for solitaire in resigned:
        finish(ann, make_daily(solitaire), won=False)
    assert said in words(client.get(CARD))


def test_a_freeze_that_an_open_run_may_yet_need_is_not_promised(client, clock, ann):
    win_days(ann, clock, 7)
    begin(ann)
    clock.shift(timedelta(hours=13))
    for solitaire in ("golf", "klondike"):
        finish(ann, make_daily(solitaire), won=False)
    assert "Win the run that you left open, and a freeze will keep it." in words(client.get(CARD))


def test_a_win_makes_the_day_safe_whatever_became_of_the_other_daily(client, ann):
    finish(ann, won=False)
    finish(ann, make_daily("klondike"))
    assert "1-day streak Safe for today." in words(client.get(CARD))
