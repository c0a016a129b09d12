"""How a club's members did on one date."""

from datetime import date
from typing import NamedTuple

from games import dailies
from games.models import Deal
from leaderboards import boards
from leaderboards.models import Result
from together import limits
from together.clubs import membership
from together.clubs.schedule import Schedule
from together.models import Club


class DayBoard(NamedTuple):
    solitaire: str
    deal: Deal | None  # None if there was no daily.
    rows: list[boards.Row[Result]]  # Every member's ended run, best first, ranked among them.


def board_of(club: Club, solitaire: str, day: date) -> DayBoard:
    daily = dailies.find_daily(solitaire, day)
    board = boards.round_board(daily, among=membership.member_ids(club))
    return DayBoard(solitaire, daily.deal if daily else None, board.rows(0, limits.MEMBERS_A_CLUB))


def results_on(club: Club, day: date) -> list[DayBoard]:
    """A board for each of that date's holes, so none on a day that the club does not play."""
    return [board_of(club, solitaire, day) for solitaire in Schedule(club).games_on(day)]
