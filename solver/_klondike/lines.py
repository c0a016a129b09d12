"""From a search's moves to the engine's: draws, pile numbers and shifts between twins."""

from collections.abc import Sequence

from engine import DRAW, FOUNDATION, KlondikePosition, Line, Move
from solver._klondike.layout import CARD_AT, INDEX
from solver._klondike.masks import TWIN
from solver._klondike.state import HOME

_KING = 12
_MOVES = {
    index: [Move(card, target) for target in range(FOUNDATION + 1)]
    for index, card in CARD_AT.items()
}


def spell_out(position: KlondikePosition, moves: Sequence[int]) -> Line:
    table = _Table(position)
    for at, move in enumerate(moves):
        if move & HOME:
            table.send_home(move - HOME)
        else:
            table.build(move, moves[at + 1 :])
    return tuple(table.line)


class _Table:
    """Just enough of a position to follow a line that is known to be legal."""

    def __init__(self, position: KlondikePosition) -> None:
        self.line: list[Move] = []
        self.draw = position.rules.draw
        self.piles = [[INDEX[card] for card in pile] for pile in position.piles]
        self.pile_of = {card: at for at, pile in enumerate(self.piles) for card in pile}
        self.talon = [INDEX[card] for card in position.waste + position.stock]
        self.waste = len(position.waste)

    def send_home(self, card: int) -> None:
        if card & 15 and card - 1 in self.talon:
            self.send_home(card - 1)
        if card in self.pile_of and not self._is_free(card):
            pile = self.piles[self.pile_of[card]]
            self._move(pile[pile.index(card) + 1], self.pile_of[card ^ TWIN])
        self._move(card, FOUNDATION)

    def build(self, card: int, later: Sequence[int]) -> None:
        if card & 15 == _KING:
            self._move(card, self.piles.index([]))
            return
        parent = (card ^ 16) + 1
        free = [under for under in (parent, parent ^ TWIN) if self._is_free(under)]
        if len(free) == 2 and _is_in_the_way(card, parent, later):
            free.reverse()
        self._move(card, self.pile_of[free[0]])

    def _is_free(self, card: int) -> bool:
        return card in self.pile_of and self.piles[self.pile_of[card]][-1] == card

    def _move(self, card: int, target: int) -> None:
        run = [card]
        if card in self.pile_of:
            pile = self.piles[self.pile_of.pop(card)]
            depth = pile.index(card)
            run, pile[depth:] = pile[depth:], []
        elif card in self.talon:
            self._draw_to(card)
        if target != FOUNDATION:
            self.piles[target] += run
            for moved in run:
                self.pile_of[moved] = target
        self.line.append(_MOVES[card][target])

    def _draw_to(self, card: int) -> None:
        depth, size = self.talon.index(card) + 1, len(self.talon)
        if depth < self.waste or (depth < size and (depth - self.waste) % self.draw):
            self.line += [DRAW] * (len(range(self.waste, size, self.draw)) + 1)
            self.waste = 0
        self.line += [DRAW] * len(range(self.waste, depth, self.draw))
        self.waste = depth - 1
        del self.talon[self.waste]


def _is_in_the_way(card: int, parent: int, later: Sequence[int]) -> bool:
    """Whether laying the card on this parent, not on its twin, would cost a shift later."""
    lying_on = {card: parent}
    for move in later:
        moved = move & (HOME - 1)
        if moved | TWIN == card | TWIN:
            if move & HOME:
                lying_on.pop(moved, None)
                if not lying_on:
                    return False
            else:
                lying_on[moved] = parent if moved == card else parent ^ TWIN
        elif move & HOME and moved | TWIN == parent | TWIN:
            return moved in lying_on.values()
    return False
