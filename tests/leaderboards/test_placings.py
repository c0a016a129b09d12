from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from leaderboards.head_to_head import HeadToHead, Placings

FIRST = date(2026, 3, 2)
KEYS = st.dictionaries(st.integers(-5, 5), st.sampled_from([None, 0, 1, 2**62]))


def packed(keys):
    placings = Placings(FIRST)
    for step, key in keys.items():
        placings = placings.with_key(FIRST + timedelta(days=step), key)
    return placings


@given(KEYS, KEYS)
def test_head_to_head_equals_a_naive_count_whatever_order_results_come_in(own, theirs):
    both = [(own[day], theirs[day]) for day in own if None not in (own[day], theirs.get(day))]
    naive = [sum(a < b for a, b in both), sum(a == b for a, b in both), sum(a > b for a, b in both)]
    assert list(HeadToHead().counting(packed(own), packed(theirs))) == naive
