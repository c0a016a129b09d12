"""Reaching a verdict. Three searches take turns, with more nodes each round.

The complete search settles most positions in its first turn. A beam finds the wins that it would
reach late, and searches of easier games prove most of the losses that it would be slow to exhaust.
"""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import NamedTuple

from engine import DECK, KlondikePosition
from solver._klondike.beam import LAYERS, WIDEST, Beam, Sweep
from solver._klondike.depth_first import Search
from solver._klondike.layout import lay_out
from solver._results import Verdict

# At 24 bytes a state, these tables and the widest beam stay under 400 MB.
MOST_STATES = 1 << 23
MOST_EASIER_STATES = 1 << 21
_FIRST_TURN = 512
_ORDERED_CARDS = (0, 6, 12, 18)


class Finding(NamedTuple):
    verdict: Verdict
    nodes: int
    moves: Callable[[], list[int]] = list  # Gives the win, which a verdict alone has no use for.


def decide(position: KlondikePosition, budget: int, *, take_backs: bool) -> Finding:
    """Without take-backs, "unwinnable" means only that no win does without them."""
    in_any_order = position.rules.draw == 1 and position.turns_left is None
    layout = lay_out(position, take_backs=take_backs, ordered=0 if in_any_order else len(DECK))
    search = Search(layout, MOST_STATES)
    spent = search.run(min(_FIRST_TURN, budget))
    if search.can_go_on and spent < budget:
        talon = 0 if in_any_order else len(position.waste + position.stock)
        easier = _Ladder(position, talon, take_backs)
        sweeps, turn = _sweeps(position, take_backs), _FIRST_TURN
        while search.can_go_on and spent < budget:
            turn *= 3
            spent += easier.climb(min(turn, budget - spent))
            if easier.lost:
                return Finding(Verdict.UNWINNABLE, spent)
            for sweep in islice(sweeps, 2):
                if 0 < (width := min(turn, budget - spent) // LAYERS) <= WIDEST:
                    moves, _, trail = sweep(width)
                    spent += len(trail)
                    if moves:
                        return Finding(Verdict.WINNABLE, spent, moves.copy)
            spent += search.run(min(turn // 4 if easier.open else turn, budget - spent))
    return Finding(search.verdict, spent, search.moves)


def _sweeps(position: KlondikePosition, take_backs: bool) -> Iterator[Callable[[int], Sweep]]:
    """Beams to take in turn. The hardest wins look unpromising, and some need take-backs."""
    plain = Beam(position, take_backs=False)
    yield from (plain.sweep, plain.wander, plain.sweep)
    full = Beam(position, take_backs=take_backs)
    yield from cycle((full.wander, full.sweep, plain.wander, plain.sweep))


class _Ladder:
    """Ever less relaxed games, searched in turn. If any of them is lost, so is the real one."""

    def __init__(self, position: KlondikePosition, talon: int, take_backs: bool) -> None:
        self._rungs: Iterator[Search] = (
            Search(lay_out(position, take_backs=take_backs, ordered=ordered), MOST_EASIER_STATES)
            for ordered in _ORDERED_CARDS
            if ordered + 3 < talon
        )
        self._search = next(self._rungs, None)

    @property
    def open(self) -> bool:
        return self._search is not None

    @property
    def lost(self) -> bool:
        return self._search is not None and self._search.verdict is Verdict.UNWINNABLE

    def climb(self, nodes: int) -> int:
        spent = 0
        while self._search is not None and spent < nodes and not self.lost:
            spent += self._search.run(nodes - spent)
            if self._search.verdict is Verdict.WINNABLE:
                self._search = next(self._rungs, None)
            elif not self._search.can_go_on and not self.lost:
                self._search = None
        return spent
