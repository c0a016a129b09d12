"""How promising a state looks to the beam search: a weighted count of kinds of card by place.

The weights, in ``weights.json``, are fitted by ``benchmarks.klondike_fit``. They only steer the
search, so no verdict depends on them.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver._bits import popcount
from solver._jit import step
from solver._klondike.costs import least_moves
from solver._klondike.detours import Detours, detours_for
from solver._klondike.masks import (
    ACES,
    CARDS,
    KINGS,
    Words,
    children,
    first_missing,
    lower_in_suit,
    much_lower,
    parents,
    twins,
)
from solver._klondike.nodes import Scratch
from solver._klondike.state import (
    BLOCKERS,
    DRAW,
    HINDERERS,
    IN_ORDER,
    PASS,
    PILES,
    TALON,
    THREES,
    State,
    off_table,
    open_pairs,
    placeable,
)


class Survey(NamedTuple):
    """What lies where in the talon."""

    waste: int
    handy: int  # A few draws away in draw one; shown later in this pass in draw three.
    shown: int  # Shown by a new pass in draw three.
    blockers: int  # Cards that are, or will be, over a lower waste card of their suit.
    hinderers: int  # The same, over a much lower one of any suit.


class Features(NamedTuple):
    places: tuple[int, ...]  # Masks of where cards are.
    kinds: tuple[int, ...]  # Masks of what cards are, or could do.
    measures: tuple[int, ...]
    least: int  # No win through this state is shorter.


PLACES, KINDS, MEASURES = 7, 12, 12
FEATURES = PLACES * KINDS + MEASURES
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, Words] = {
    rules: np.concatenate(rows, dtype=np.int64)
    for rules, rows in json.loads(WEIGHTS_FILE.read_text()).items()
}


@step
def _survey_talon(layout: Words, state: State) -> Survey:
    talon, length = off_table(state), state.clock & (PASS - 1)
    near = 0b1111 << length >> 1 if layout[DRAW] == 1 else THREES << length
    waste = handy = shown = blockers = hinderers = depth = 0
    for at in range(IN_ORDER, IN_ORDER + popcount(layout[TALON])):
        card = layout[at] & talon
        depth += card != 0
        blockers |= card if waste & lower_in_suit(card) else 0
        hinderers |= card if waste & much_lower(card) else 0
        waste |= card if depth <= length else 0
        handy |= card & -(near >> depth & 1)
        shown |= card & -(THREES >> depth & 1)
    return Survey(waste, handy, shown, blockers, hinderers)


@step
def describe(layout: Words, table: Detours, state: State, cost: int) -> Features:
    waste, handy, shown, blockers, hinderers = _survey_talon(layout, state)
    detours = detours_for(layout, table, state.dealt)
    least = cost + least_moves(layout, state, detours, blockers & waste)
    home, up, dealt, clock = state
    hidden, stock = dealt & ~up, off_table(state) & ~waste
    uncovered, next_home = open_pairs(state), first_missing(home)
    out_of_play = hidden | waste | home
    places = (hidden, dealt & up, up & ~dealt, waste, stock, handy, shown)
    kinds = (
        CARDS,
        next_home,
        next_home << 1,
        next_home * 0b11100,
        placeable(state, uncovered),
        parents(dealt & up) & ~uncovered,
        children(out_of_play & twins(out_of_play)),
        KINGS,
        ACES * 0b111,
        ACES * 0b111 << 9,
        layout[BLOCKERS] | blockers,
        layout[HINDERERS] | hinderers,
    )
    in_use, wasted, turns = popcount(up & (dealt | KINGS)), popcount(waste), clock // PASS
    measures = (
        cost,
        detours,
        least - cost,
        min(PILES - in_use, 1),
        popcount(up & ~uncovered & next_home),
        popcount(home & twins(home)) // 2,
        popcount(uncovered & ~ACES) // 2,
        wasted * wasted // 8,
        popcount(stock) * wasted // 8,
        turns,
        turns // 2 * wasted,
        turns * popcount(stock | waste) // 2,
    )
    return Features(places, kinds, measures, least)


@step
def unplayed(state: State) -> int:
    return popcount(state.dealt | off_table(state))


@step
def blend(weights: Words, state: State, blended: Scratch) -> None:
    """Weights for this stage of the game, between the opening's and the endgame's."""
    early = unplayed(state)
    for at in range(FEATURES):
        blended[at] = weights[at] * early + weights[FEATURES + at] * (52 - early)


@step
def estimate(blended: Scratch, features: Features) -> int:
    """In about eighths of a move. Lower is better, among states that have moved as many cards."""
    total = at = 0
    for place in features.places:
        for kind in features.kinds:
            total += blended[at] * popcount(place & kind)
            at += 1
    for measure in features.measures:
        total += blended[at] * measure
        at += 1
    return total >> 9
