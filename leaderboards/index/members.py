"""What a set holds. Every score is 0, and members are fixed-width bytes in lexical order.

A member is a byte naming one of the round's boards, then a key, then a player.
"""

import struct
from collections.abc import Iterator
from itertools import product

from engine.ranking import Order
from leaderboards.ladders import Rung

KEY_COLUMNS = tuple(f"by_{order}" for order in Order)
VERSION_MARK = b"~"  # Sorts after every board's byte.

_BOARDS = {board: number for number, board in enumerate(product(Order, (False, True)))}
_MEMBER = struct.Struct(">BQQ")


def member(order: Order, unaided: bool, rung: Rung) -> bytes:
    return _MEMBER.pack(_BOARDS[order, unaided], *rung)


def rung_of(member: bytes) -> Rung:
    return Rung(*_MEMBER.unpack(member)[1:])


def members_of(player_id: int, unaided: bool, *keys: int | None) -> Iterator[bytes]:
    """One result's place on each board that it is on. The keys are those of `KEY_COLUMNS`."""
    for number, key in enumerate(keys):
        if key is not None:
            yield _MEMBER.pack(2 * number, key, player_id)
            if unaided:
                yield _MEMBER.pack(2 * number + 1, key, player_id)
