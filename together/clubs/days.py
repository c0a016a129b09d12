"""How a club's members did on one date."""

from datetime import date
from typing import NamedTuple

from accounts.models import Player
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

    def leaders(self, player: Player, count: int) -> list[boards.Row[Result]]:
        """The first rows, and the player's if it is further down."""
        own = [row for row in self.rows[count:] if row.entry.player_id == player.pk]
        return self.rows[:count] + own


def board_of(club: Club, solitaire: str, day: date) -> DayBoard:
    daily = dailies.find_daily(solitaire, day)
    board = boards.round_board(daily, among=membership.member_ids(club))
    return DayBoard(solitaire, daily.deal if daily else None, board.rows(0, limits.MEMBERS_A_CLUB))


def still_to_play(player: Player, day_boards: list[DayBoard]) -> list[str]:
    """The games among these whose daily the player has yet to finish."""
    deals = [board.deal for board in day_boards if board.deal]
    ended = player.results.filter(round__deal__in=deals).values_list("solitaire", flat=True)
    return [board.solitaire for board in day_boards if board.deal and board.solitaire not in ended]


def results_on(club: Club, day: date) -> list[DayBoard]:
    """A board for each of that date's holes, so none on a day that the club does not play."""
    return [board_of(club, solitaire, day) for solitaire in Schedule(club).games_on(day)]
