"""What a set holds. Every score is 0, and members are fixed-width bytes in lexical order.

A member is a byte naming one of the set's boards, then a key, then a player.
"""

import struct
from collections.abc import Iterator

from engine.ranking import Order
from leaderboards.ladders import FIRST_KEY, Rung

KEY_COLUMNS = tuple(f"by_{order}" for order in Order)
POINTS = 0  # The only board in a set of points.
VERSION_MARK = b"~"  # Sorts after every board's byte.

_ORDERS = tuple(Order)
_MEMBER = struct.Struct(">BQQ")


def daily_board(order: Order, unaided: bool) -> int:
    return 2 * _ORDERS.index(order) + unaided


def member(board: int, key: int, player_id: int = 0) -> bytes:
    return _MEMBER.pack(board, key - FIRST_KEY, player_id)


def rung_of(member: bytes) -> Rung:
    _, key, player_id = _MEMBER.unpack(member)
    return Rung(key + FIRST_KEY, player_id)


def members_of(player_id: int, unaided: bool, *keys: int | None) -> Iterator[bytes]:
    """One result's place on each board that it is on. The keys are those of `KEY_COLUMNS`."""
    for order, key in zip(_ORDERS, keys, strict=True):
        if key is not None:
            yield member(daily_board(order, False), key, player_id)
            if unaided:
                yield member(daily_board(order, True), key, player_id)
