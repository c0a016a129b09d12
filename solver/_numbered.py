"""Deals by number, the same as PySolFC's."""

import random

from pysol_cards.cards import Card, CardRenderer, createCards
from pysol_cards.deal_game import Game
from pysol_cards.random import MTRandom, shuffle
from pysol_cards.random_base import RandomBase

from engine import Cards, MalformedError, Rules
from solver._readers import read_deal
from solver._registry import solitaire_of

LAST_DEAL_NUMBER = 10**20 - 1  # PySolFC's numbers have up to twenty digits.
_LAST_RANDOM_NUMBER = 999_999_999  # Short enough to read out.
_FIRST_TWISTED = 32_000  # PySolFC changes shuffle here; pysol-cards does so one deal later.


def _shuffled(number: int) -> list[Card]:
    if number < _FIRST_TWISTED:
        return list(shuffle(createCards(1), number, RandomBase.DEALS_PYSOLFC))
    return list(MTRandom(number).shuffle(createCards(1)))


class _NumberedGame(Game):  # type: ignore[misc]
    def deal(self) -> None:
        self.new_cards(_shuffled(self.game_num)[::-1])


def random_deal_number(chance: random.Random | None = None) -> int:
    return (chance or random.SystemRandom()).randint(1, _LAST_RANDOM_NUMBER)


def numbered_deal(rules: Rules, number: int) -> Cards:
    if type(number) is not int or not 1 <= number <= LAST_DEAL_NUMBER:
        raise MalformedError("A deal number is a whole number from 1 up, of at most 20 digits.")
    renderer, name = CardRenderer(print_ts=True), solitaire_of(rules).pysol_game
    if name is None:  # PySolFC's shuffle, taken as the deal.
        return tuple(map(renderer.to_s, _shuffled(number)))
    game = _NumberedGame(name, number, RandomBase.DEALS_PYSOLFC)
    return read_deal(game.calc_layout_string(renderer), rules)
