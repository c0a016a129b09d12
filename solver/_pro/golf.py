"""From Golf's positions to the policy's tables, and from its stops back to moves."""

from functools import lru_cache

import numpy as np

from engine import DECK, DRAW, Card, GolfPosition, GolfRules, Line, Move, rank
from solver._pro import golf_policy as policy
from solver._pro.network import Floats, Words, network_for
from solver._pro.outlook import Outcomes
from solver._pro.worlds import LIST_ONLY, OWN_CHOICE

_NUMBERS = {card: number for number, card in enumerate(DECK)}


@lru_cache
def _fits(rules: GolfRules) -> list[int]:
    ranks = range(policy.RANKS)
    return [sum(rules.joins(a + 1, b + 1) << b for b in ranks) for a in ranks]


def lay_out(position: GolfPosition) -> Words:
    table, rules = np.zeros(policy.TABLE_SIZE, np.int64), position.rules
    table[: policy.COUNTS] = policy.NO_RANK
    for at, pile in enumerate(position.piles):
        table[8 * at + 1 : 8 * at + 1 + len(pile)] = [rank(card) - 1 for card in pile]
    table[policy.FITS : policy.FITS + policy.RANKS] = _fits(rules)
    table[policy.HEIGHTS] = sum(len(pile) << 4 * at for at, pile in enumerate(position.piles))
    table[policy.DECK_SIZE], table[policy.WRAP] = len(position.stock), rules.wrap
    cards = [_NUMBERS[card] for card in (position.waste[-1], *position.stock)]
    table[policy.CARDS : policy.CARDS + len(cards)] = cards
    table[policy.REALLY :] = range(len(DECK))
    return table


class Outlook:
    stroke = 0.01
    trust = 2.0
    rounds = (32, 32, 64, 128)

    def __init__(self, position: GolfPosition, unseen: frozenset[Card]) -> None:
        self._position = position
        self._given = (
            lay_out(position),
            np.array(sorted(map(_NUMBERS.__getitem__, unseen)), np.int64),
            network_for(position.rules),
        )
        self._rows = np.empty(policy.MOST_OPTIONS * policy.FEATURES, np.int64)
        self._stops = np.empty(0, np.int64)

    def merits(self) -> Floats:
        self._stops, merits, _ = self._run(np.array([LIST_ONLY]), 0, 1)
        return merits

    def play_out(self, options: Words, world: int, worlds: int) -> Outcomes:
        if options[0] != OWN_CHOICE:
            options = self._stops[options] & policy.ALL_HEIGHTS
        wins, draws = self._run(options, world, worlds)[2].reshape(worlds, -1, 2).transpose(2, 0, 1)
        return Outcomes(wins, draws + self._position.cards_left, 0)

    def plan(self, option: int) -> Line:
        stop = self._stops.item(option)
        line = [DRAW] if self._position.stock and stop & policy.ALL_HEIGHTS else []
        while option:
            option = stop >> policy.BEFORE_SHIFT
            before = self._stops.item(option)
            column = ((before - stop) & policy.ALL_HEIGHTS).bit_length() // 4
            line.append(Move(self._position.piles[column][stop >> 4 * column & 15]))
            stop = before
        return tuple(reversed(line))

    def pros_chance(self, policys: float) -> float:
        return policys

    def _run(self, firsts: Words, world: int, worlds: int) -> tuple[Words, Floats, Floats]:
        stops = np.empty(policy.MOST_OPTIONS, np.int64)
        merits = np.empty(policy.MOST_OPTIONS, np.float32)
        results = np.empty((worlds * len(firsts), 2), np.float32)
        room = (stops, merits, self._rows)
        count = policy.play_out(*self._given, *room, firsts, world, results, HORIZON)
        return stops[:count], merits[:count], results


HORIZON = 16
