"""How a round went for the field: its win rate, and how the winning totals were spread."""

from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext

from engine import ranking
from frontend.charts import Mark, Point
from leaderboards.boards import Board
from leaderboards.ladders import END_KEY
from leaderboards.models import Result

_BANDS = 15  # From par to about twice par. One more on each side takes the rest.
_FEWEST_BARS = 8


@dataclass(frozen=True)
class Distribution:
    players: int
    wins: int
    par: int
    width: int
    counts: list[int]  # Under par, then each band, then all that are higher.

    @property
    def win_rate(self) -> int:
        return round(100 * self.wins / self.players) if self.players else 0

    def band_of(self, total: int) -> int:
        return max(0, min(_BANDS + 1, (total - self.par) // self.width + 1))

    def chart(self, own: Result | None) -> tuple[list[Point], list[Mark]]:
        """The bars, and marks for par and the player."""
        own_band = self.band_of(own.total) if own and own.won and not own.struck else None
        used = [band for band, count in enumerate(self.counts) if count or band == own_band]
        first, last = min([1, *used]), max([_FEWEST_BARS, *used])
        bars = [
            Point(self._label(band), self.counts[band], band == own_band)
            for band in range(first, last + 1)
        ]
        marks = [Mark(gettext("Par %(par)s") % {"par": self.par}, 0.5 - first)]
        if own_band is not None:
            marks.append(Mark(gettext("You"), own_band - first))
        return bars, marks

    def _label(self, band: int) -> str:
        lowest = self.par + (band - 1) * self.width
        if band == 0:
            return f"<{self.par}"
        return f"{lowest}+" if band > _BANDS else f"{lowest}–{lowest + self.width - 1}"


def distribution_of(board: Board[Result], par: int) -> Distribution:
    """The board must be in the standard order."""
    width = max(2, round(par / _BANDS))
    edges = (ranking.first_key_of_total(par + band * width) for band in range(_BANDS + 1))
    *below, players = board.ladder.below([*edges, ranking.FIRST_RESIGNED_KEY, END_KEY])
    counts = [high - low for low, high in pairwise([0, *below])]
    return Distribution(players, below[-1], par, width, counts)
