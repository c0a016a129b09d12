"""A useful Golf move: the start of the longest chain in sight, or a draw that may lead to one."""

from engine import DRAW, Card, GolfPosition, Move, rank

_MOST_POSITIONS = 150


def useful_move(position: GolfPosition, unseen: frozenset[Card]) -> Move | None:
    if play := _start_of_longest_chain(position):
        return play
    free = [rank(column[-1]) for column in position.piles if column]
    for card in position.stock if free else ():
        if card in unseen or any(position.rules.joins(rank(card), other) for other in free):
            return DRAW
    return None


def _start_of_longest_chain(position: GolfPosition) -> Move | None:
    chains: list[tuple[Move | None, GolfPosition]] = [(None, position)]
    for first, reached in chains:  # Breadth first, so the last chain is a longest one.
        if len(chains) > _MOST_POSITIONS:
            break
        chains += (
            (first or move, reached.play(move)) for move in reached.legal_moves() if move != DRAW
        )
    return chains[-1][0]
