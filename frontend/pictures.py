"""Still pictures of cards, from a small notation.

Spaces part the places of a row, and ``;`` parts rows. ``/`` lays a card down a pile and ``,`` fans
it to the right. ``??`` is face down, ``_`` an empty place, ``.`` a gap and ``>`` an arrow. A ``*``
after a card lights it up.
"""

import re
from typing import NamedTuple

from engine import HIDDEN, Position

WIDTH, HEIGHT = 100, 140
_GAP = 14
_ARROW_WIDTH = 44
_DOWN, _DOWN_HIDDEN, _ACROSS = 44, 14, 34
_FAN_DEGREES = 13


class Piece(NamedTuple):
    name: str
    x: int = 0
    y: int = 0
    lit: bool = False
    angle: float = 0

    @property
    def right(self) -> int:
        return self.x + (_ARROW_WIDTH if self.name == ">" else WIDTH)


class Picture:
    def __init__(self, notation: str) -> None:
        self.pieces: list[Piece] = []
        y = 0
        for row in notation.split(";"):
            x = 0
            for place in row.split():
                self._lay(place, x, y)
                x = self.pieces[-1].right + _GAP
            self.height = max(piece.y for piece in self.pieces) + HEIGHT
            y = self.height + 2 * _GAP
        self.width = max(piece.right for piece in self.pieces)

    def _lay(self, place: str, x: int, y: int) -> None:
        for name, lit, joint in re.findall(r"([^/,*]+)(\*?)([/,]?)", place):
            self.pieces.append(Piece(name, x, y, bool(lit)))
            if joint == ",":
                x += _ACROSS
            else:
                y += _DOWN_HIDDEN if name == HIDDEN else _DOWN


def fan(cards: str) -> list[Piece]:
    """Cards as they are held in the hand."""
    names = cards.split()
    middle = (len(names) - 1) / 2
    return [Piece(name, angle=(at - middle) * _FAN_DEGREES) for at, name in enumerate(names)]


def notation_of(position: Position) -> str:
    """The stock and the waste over the piles, showing only what a player sees."""
    table = position.table()
    talon = [HIDDEN if table["stock"] else "_", *(table["waste"][-1:] or ["_"])]
    return f"{' '.join(talon)} ; {' '.join('/'.join(pile) or '_' for pile in table['piles'])}"
