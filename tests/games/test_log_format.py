from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import DECK, Action, Entry
from games.log_format import GivenHint, Log, pack, unpack

EVERY_CODE = Log(
    [
        Entry(Action.MOVE, 0, "d"),
        Entry(Action.MOVE, 2047, "7H"),
        Entry(Action.MOVE, 9000, "KS>7"),
        Entry(Action.MOVE, 9001, "AC>f", auto=True),
        Entry(Action.UNDO, 8000),
        Entry(Action.RESTART, 8000),
        Entry(Action.PAUSE, 10_000),
        Entry(Action.RESUME, 86_400_000),
        Entry(Action.MOVE, 86_400_100, "2D>c"),
        Entry(Action.RESIGN, 86_400_200),
    ],
    [GivenHint(3, datetime(2026, 3, 2, 12, 0, 0, 123456, UTC))],
)
IN_FORMAT_1 = bytes.fromhex(
    "01a88005afffb3c4653e80f003f6be9e2003afd0ec0005263cf0fcbdbdfedca5b2c4bee3864e6191"
    "47c9812a710a4800"
)

moves = st.sampled_from(["d", *DECK, *(f"{card}>{to}" for card in DECK for to in "1234567f")])
entries = st.builds(
    Entry,
    st.sampled_from(Action),
    st.integers(0, 2**63),
    moves | st.text(max_size=4),
    st.booleans(),
)
moments = st.datetimes(datetime.fromisoformat("1970-01-01"), timezones=st.just(UTC))
hints = st.builds(GivenHint, st.integers(0, 15_000), moments)


@given(st.builds(Log, st.lists(entries, max_size=5), st.lists(hints, max_size=2)))
def test_any_log_at_all_comes_back_whole(log):
    assert unpack(pack(log)) == log


def test_format_1_never_changes():
    assert unpack(IN_FORMAT_1) == EVERY_CODE
    assert pack(EVERY_CODE) == IN_FORMAT_1


def test_a_log_that_is_cut_short_or_from_a_later_release_is_never_misread():
    for length in range(1, len(IN_FORMAT_1)):
        with pytest.raises(ValueError, match=r"cut short|damaged"):
            unpack(IN_FORMAT_1[:length])
    with pytest.raises(ValueError, match="later release"):
        unpack(b"\x02" + IN_FORMAT_1[1:])
