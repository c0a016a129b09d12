"""The choices in a game like Golf, where no move can be put off: each is a plan of its own."""

import solver
from engine import Card, Line, Move, Position


def plans(position: Position, unseen: frozenset[Card]) -> list[Line]:
    moves = list(position.legal_moves())
    obvious = solver.useful_move(position, unseen) if len(moves) > 1 else None
    return [(move,) for move in sorted(moves, key=lambda move: move != obvious)]


def is_idle(position: Position, move: Move) -> bool:
    return False
