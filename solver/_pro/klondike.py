"""From Klondike's positions to the policy's tables, and from its moves back to the engine's."""

import numpy as np

from engine import DRAW, FOUNDATION, Card, KlondikePosition, Line, suit
from solver._klondike.layout import CARD_AT, INDEX
from solver._klondike.lines import spell_out
from solver._klondike.state import HOME
from solver._pro import klondike_game as game
from solver._pro import klondike_policy as policy
from solver._pro.lanes import Floats, Words
from solver._pro.network import network_for
from solver._pro.outlook import Outcomes
from solver._pro.worlds import LIST_ONLY, OWN_CHOICE

HIDDEN_CARD = 0.01  # The share of a win that a loss gains for each card that it turns up.
# An outlook's stroke, doubt and slight, by the cards in a draw. Draw three's policy errs by more.
TEMPERS = {1: (0.005, 14.0, 0.0), 3: (0.008, 24.0, 0.05)}


def lay_out(position: KlondikePosition, unseen: frozenset[Card]) -> Words:
    table = [game.NO_CARD] * game.PLACES + [0] * (game.TABLE_SIZE - game.PLACES)
    for at, (pile, hidden) in enumerate(zip(position.piles, position.hidden, strict=True)):
        if pile:
            table[8 * at : 8 * at + hidden + 1] = map(INDEX.__getitem__, pile[: hidden + 1])
            table[game.TOP_PLACES] |= 1 << 8 * at + hidden
            table[game.BUILT] |= sum(1 << INDEX[card] for card in pile[hidden + 1 :])
    talon, waste = position.waste + position.stock, len(position.waste)
    table[game.TALON : game.TALON + len(talon)] = map(INDEX.__getitem__, talon)
    seen = next((at for at in range(waste, len(talon)) if talon[at] in unseen), len(talon))
    for ace, height in zip(("AC", "AD", "AH", "AS"), position.foundations, strict=True):
        table[game.HOME] |= (1 << height) - 1 << INDEX[ace]
    table[game.HIDDEN], table[game.EMPTY] = sum(position.hidden), position.piles.count(())
    for at, size in ((game.SLOTS, len(talon)), (game.SEEN, seen), (game.WASTE, waste)):
        table[at] = (1 << size) - 1
    table[game.TURNS] = game.UNLIMITED if position.turns_left is None else position.turns_left
    table[game.DRAW] = position.rules.draw
    table[game.REALLY : game.CARD_AT] = range(64)
    return np.array(table, np.int64)


class Outlook:
    trust = 0.2
    rounds: tuple[int, ...] = (32, 32, 64, 128)

    def __init__(
        self, position: KlondikePosition, unseen: frozenset[Card], *, glance: bool = False
    ) -> None:
        self.stroke, self.doubt, self.slight = TEMPERS[position.rules.draw]
        self._position = position
        self._table = lay_out(position, unseen)
        self._given = (
            self._table,
            np.array(sorted(map(INDEX.__getitem__, unseen)), np.int64),
            network_for(position.rules),
        )
        self._rows = np.empty(policy.MOST_OPTIONS * policy.FEATURES, np.int64)
        self._moves = np.empty(0, np.int64)

    def merits(self) -> Floats:
        self._moves, merits, _ = self._run(np.array([LIST_ONLY]), 0, 1)
        return merits

    def play_out(self, options: Words, world: int, worlds: int) -> Outcomes:
        results = self._run(options, world, worlds)[2]
        wins, strokes, hidden = results.reshape(worlds, -1, 3).transpose(2, 0, 1)
        return Outcomes(wins, strokes, -HIDDEN_CARD * hidden)

    def chances(self, world: int, worlds: int) -> Floats:
        return self._run(np.array([OWN_CHOICE]), world, worlds)[2][:, 0]

    def plan(self, option: int) -> Line:
        position, move = self._position, self._moves.item(option)
        card, way, down = move & 63, move >> 6 & 3, move >> 8
        if way == game.LOOK:
            passed = self._table.item(game.SEEN).bit_length() - len(position.waste)
            return (DRAW,) * (passed // position.rules.draw + 1)
        if way == game.ON_TAKE_BACK:
            return spell_out(position, [down, card])
        if way == game.TO_HOME:
            return spell_out(position, [card + HOME])
        *draws, last = spell_out(position, [card])
        places = [to for to in position.places()[CARD_AT[card]] if to != FOUNDATION]
        return (*draws, last._replace(target=min(places, key=self._cards_home_in_suit)))

    def _cards_home_in_suit(self, pile: int) -> int:
        """Of two twins, the one to build on is the one that will go home later."""
        cards = self._position.piles[pile]
        return self._position.foundations[suit(cards[-1])] if cards else 0

    def _run(self, firsts: Words, world: int, worlds: int) -> tuple[Words, Floats, Floats]:
        moves = np.empty(policy.MOST_OPTIONS, np.int64)
        merits = np.zeros(policy.MOST_OPTIONS, np.float32)
        results = np.empty((worlds * len(firsts), 3), np.float32)
        footprints = np.zeros((policy.FOOTPRINTS, 3), np.int64)
        count = policy.play_out(
            *self._given, moves, merits, self._rows, firsts, world, results, footprints
        )
        return moves[:count], merits[:count], results
