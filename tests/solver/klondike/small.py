"""Small positions, and a search of them that knows nothing but the engine's legal moves.

They are games with a short deck: the low ranks start at home, and the lowest never come back.
"""

import math
import random
from collections import deque

from engine import DECK, KlondikePosition, builds_on, rank, suit


class TooBigError(Exception):
    """The position has more lines than a test has time for."""


def small_position(rules, chance: random.Random, cards: int) -> KlondikePosition:
    """A mid-game position with so many cards left, often crowded and stacked against the player."""
    foundations = [13] * 4
    appetites = [chance.uniform(1, 3) for _ in foundations]
    for _ in range(cards):
        (index,) = chance.choices(
            range(4), [a * bool(f) for a, f in zip(appetites, foundations, strict=True)]
        )
        foundations[index] -= 1
    left = [card for card in DECK if rank(card) > foundations[suit(card)]]
    spite = chance.choice([0, 0.1, 0.4])
    left.sort(key=lambda card: chance.random() + spite * rank(card))
    talon = [left.pop(chance.randrange(len(left))) for _ in range(chance.randrange(cards // 2))]
    piles, hidden = _piles(left, chance)
    waste = chance.randint(0, len(talon))
    return KlondikePosition(
        rules=rules,
        piles=piles,
        hidden=hidden,
        stock=tuple(talon[waste:]),
        waste=tuple(talon[:waste]),
        foundations=tuple(foundations),
        turns_left=chance.randrange(rules.passes) if rules.passes else None,
    )


def _piles(cards, chance):
    piles = [[] for _ in range(7)]
    used = chance.choice([2, 3, 4, 6, 7, 7])
    for at, card in enumerate(cards):
        piles[at if at < used else chance.randrange(used)].append(card)
    hidden = []
    for pile in piles:
        depth = max(0, len(pile) - 1)
        while depth and builds_on(pile[depth], pile[depth - 1]) and chance.random() < 0.8:
            depth -= 1
        hidden.append(depth)
    return tuple(map(tuple, piles)), tuple(hidden)


def can_be_won(start: KlondikePosition, *, take_backs=True, under=math.inf, most=300) -> bool:
    """Whether any legal line wins in fewer moves than ``under``. Gives up at ``most`` positions."""
    missing_ranks = min(start.foundations) - 1 if take_backs else 13
    barred = {card for card in DECK if rank(card) <= missing_ranks}
    seen, queue = {_key(start)}, deque([(start, 0)])
    while queue:
        position, length = queue.popleft()
        if length + position.cards_left >= under:
            continue
        if position.won:
            return True
        if len(seen) > most:
            raise TooBigError
        for move in position.legal_moves():
            if move.card in barred and is_take_back(position, move):
                continue
            after = position.play(move)
            if (key := _key(after)) not in seen:
                seen.add(key)
                queue.append((after, length + 1))
    return False


def is_take_back(position, move) -> bool:
    return move.card is not None and rank(move.card) <= position.foundations[suit(move.card)]


def takes_back(position, line) -> bool:
    for move in line:
        if is_take_back(position, move):
            return True
        position = position.play(move)
    return False


def _key(position):
    piles = frozenset(zip(position.piles, position.hidden, strict=True))
    return piles, position.stock, position.waste, position.turns_left
