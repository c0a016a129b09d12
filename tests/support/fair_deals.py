"""A fair deal takes seconds to find, so each test is dealt those that earlier tests found."""

from collections import Counter
from functools import cache

from solver.judging import find_fair_deal


@cache
def _nth_fair_deal(rules, level, number):
    return find_fair_deal(rules, level)


def dealer():
    """Stands in for `find_fair_deal`, and never gives the same deal twice."""
    dealt = Counter()

    def deal(rules, level):
        dealt[rules, level] += 1
        return _nth_fair_deal(rules, level, dealt[rules, level])

    return deal
