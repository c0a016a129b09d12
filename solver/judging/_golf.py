"""Golf's choices. No move can be put off or taken back, so each is a plan of its own."""

import solver
from engine import Card, GolfPosition, Line, Move


def plans(position: GolfPosition, unseen: frozenset[Card]) -> list[Line]:
    moves = list(position.legal_moves())
    obvious = solver.useful_move(position, unseen) if len(moves) > 1 else None
    return [(move,) for move in sorted(moves, key=lambda move: move != obvious)]


def is_idle(position: GolfPosition, move: Move) -> bool:
    return False
