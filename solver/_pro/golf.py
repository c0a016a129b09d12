"""From Golf's positions to the policy's tables, and from its stops back to moves."""

from collections import deque
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate
from math import ceil, prod
from operator import mul
from typing import NamedTuple

import numpy as np

from engine import DECK, DRAW, Card, Cards, GolfPosition, GolfRules, Line, Move, rank
from solver._pro import golf_policy as policy
from solver._pro.lanes import LANES, Floats, Words
from solver._pro.outlook import Outcomes
from solver._pro.worlds import LIST_ONLY, OWN_CHOICE

_NUMBERS = {card: number for number, card in enumerate(DECK)}
_MOST_ROWS_PASSED_TWICE = 50_000
_MOST_ROWS_AT_A_GLANCE = 3_000
_MERIT_SCALE = 14  # So that an option a third as good as the best is not played out.
_CHART_WORLDS = 200  # The chart's word is worth so many play-outs.


@cache
def _empty_table(rules: GolfRules) -> Words:
    table = np.zeros(policy.TABLE_SIZE, np.int64)
    table[: policy.FITS] = policy.NO_RANK
    for one in range(policy.RANKS):
        for part, other in ((policy.BELOW, one - 1), (policy.ABOVE, one + 1)):
            other %= policy.RANKS
            if rules.joins(one + 1, other + 1):
                table[part + one] = other
                table[policy.FITS + one] |= 1 << other
    table[policy.REALLY :] = range(len(DECK))
    return table


def _lay_out(position: GolfPosition) -> Words:
    table = _empty_table(position.rules).copy()
    for at, pile in enumerate(position.piles):
        table[8 * at + 1 : 8 * at + 1 + len(pile)] = [rank(card) - 1 for card in pile]
    strides = accumulate((len(pile) + 1 for pile in position.piles), mul, initial=1)
    table[policy.STRIDE : policy.CURSOR] = list(strides)
    table[policy.HEIGHTS] = sum(len(pile) << 4 * at for at, pile in enumerate(position.piles))
    table[policy.DECK_SIZE] = len(position.stock)
    cards = [_NUMBERS[card] for card in (position.waste[-1], *position.stock)]
    table[policy.CARDS : policy.CARDS + len(cards)] = cards
    return table


def _nearer_part(position: GolfPosition) -> GolfPosition:
    """A smaller game: the columns without their deepest cards, and the deck cut in proportion."""
    piles = list(position.piles)
    while prod(len(pile) + 1 for pile in piles) > _MOST_ROWS_AT_A_GLANCE:
        tallest = max(piles, key=len)
        piles[piles.index(tallest)] = tallest[1:]
    draws = ceil(len(position.stock) * sum(map(len, piles)) / position.cards_left)
    return replace(position, piles=tuple(piles), stock=position.stock[:draws])


class _Drawn(NamedTuple):
    terms: tuple[GolfRules, frozenset[Card], int]  # The rules, the deck and the passes.
    piles: tuple[Cards, ...]
    chart: Floats

    def part_for(self, piles: tuple[Cards, ...]) -> Floats | None:
        """A chart holds, bit for bit, that of any columns which its own can be played down to."""
        if any(own[: len(pile)] != pile for own, pile in zip(self.piles, piles, strict=True)):
            return None
        rows = self.chart.reshape(*(len(pile) + 1 for pile in self.piles[::-1]), LANES)
        return rows[tuple(slice(len(pile) + 1) for pile in piles[::-1])].ravel()


# A review asks for the odds of every move between two draws, and one chart serves them all.
_last_drawn = deque[_Drawn](maxlen=1)


class Outlook:
    stroke = 0.01
    trust = 0.0
    doubt = 14.0
    slight = 0.0
    rounds: tuple[int, ...] = (256, 256, 512, 1024)

    def __init__(
        self, position: GolfPosition, unseen: frozenset[Card], *, glance: bool = False
    ) -> None:
        position = _nearer_part(position) if glance else position
        self._position, self._table = position, _lay_out(position)
        self._deck = unseen.union(position.stock)
        self._unseen = np.array(sorted(map(_NUMBERS.__getitem__, unseen)), np.int64)
        self._stops = np.empty(0, np.int64)

    def merits(self) -> Floats:
        self._stops, _ = self._run(np.empty(0, np.float32), np.array([LIST_ONLY]), 0, 1)
        if len(self._stops) == 1:
            return np.zeros(1, np.float32)
        lane = min(len(self._position.stock), LANES - 1)
        chances = self._chart[(self._stops >> policy.ROW_SHIFT) * LANES + lane] + 1e-9
        self.trust = _CHART_WORLDS * float(chances.max()) / _MERIT_SCALE + 0.01
        # Longer chains come later, and are better where nothing else is.
        return np.array(_MERIT_SCALE * np.log(chances) + np.arange(len(chances)) / 999, np.float32)

    def play_out(self, options: Words, world: int, worlds: int) -> Outcomes:
        _, results = self._run(self._chart, self._stops[options], world, worlds)
        wins, draws = results.reshape(worlds, -1, 2).transpose(2, 0, 1)
        return Outcomes(wins, draws, 0)

    def chances(self, world: int, worlds: int) -> Floats:
        return self._run(self._chart, np.array([OWN_CHOICE]), world, worlds)[1][:, 0]

    def plan(self, option: int) -> Line:
        stop = self._stops.item(option)
        line = [DRAW] if self._position.stock and stop & policy.ALL_HEIGHTS else []
        while option:
            option = stop >> policy.BEFORE_SHIFT & 0xFF
            before = self._stops.item(option)
            column = ((before - stop) & policy.ALL_HEIGHTS).bit_length() // 4
            line.append(Move(self._position.piles[column][stop >> 4 * column & 15]))
            stop = before
        return tuple(reversed(line))

    @cached_property
    def _chart(self) -> Floats:
        *_, longest_ring, rows = self._table[policy.STRIDE : policy.CURSOR].tolist()
        passes = 2 if rows <= _MOST_ROWS_PASSED_TWICE else 1
        terms, piles = (self._position.rules, self._deck, passes), self._position.piles
        for drawn in _last_drawn.copy():
            if drawn.terms == terms and (part := drawn.part_for(piles)) is not None:
                return part
        shares = np.zeros(policy.RINGS, np.float32)
        for card in self._deck:
            shares[rank(card) - 1] += 1 / len(self._deck)
        chart = np.empty(rows * LANES, np.float32)
        scratch = np.empty((policy.RINGS + 2 * longest_ring) * LANES, np.float32)
        policy.draw_chart(self._table, shares, passes, chart, scratch)
        _last_drawn.append(_Drawn(terms, piles, chart))
        return chart

    def _run(self, chart: Floats, firsts: Words, world: int, worlds: int) -> tuple[Words, Floats]:
        stops = np.empty(policy.MOST_STOPS, np.int64)
        results = np.empty((worlds * len(firsts), 2), np.float32)
        count = policy.play_out(self._table, self._unseen, chart, stops, firsts, world, results)
        return stops[:count], results
