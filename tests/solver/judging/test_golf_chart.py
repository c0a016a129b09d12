import random
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from engine import GolfRules, rank, shuffled
from solver._pro.golf import Outlook
from solver._pro.lanes import LANES


@pytest.mark.parametrize("rules", GolfRules.variants(), ids=lambda rules: rules.key)
def test_the_chart_is_close_to_the_best_chance_when_drawn_cards_are_put_back(rules):
    start = rules.start(shuffled(random.Random(6)))
    piles = tuple(
        pile[:height] for pile, height in zip(start.piles, (2, 0, 3, 1, 0, 1, 2), strict=True)
    )

    @cache
    def before_a_draw(columns, draws):
        if not any(columns) or not draws:
            return float(not any(columns))
        return fmean(on_card(columns, rank(card), draws - 1) for card in start.stock)

    @cache
    def on_card(columns, top, draws):
        plays = [
            on_card((*columns[:at], column[:-1], *columns[at + 1 :]), rank(column[-1]), draws)
            for at, column in enumerate(columns)
            if column and rules.joins(top, rank(column[-1]))
        ]
        return max([before_a_draw(columns, draws), *plays])

    chart = Outlook(replace(start, piles=piles), frozenset(start.stock))._chart
    best = [before_a_draw(piles, draws) for draws in range(LANES)]
    assert best[-1] > 0.05
    assert chart[-LANES:].tolist() == pytest.approx(best, rel=0.02)
