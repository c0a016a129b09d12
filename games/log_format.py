"""An ended game's log as a few bytes. docs/storage.md describes the format.

What is packed must open for ever. So the tables here are the format's own, not the engine's, and
reading needs neither the deal nor the rules. To change anything, add a version.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import product
from typing import NamedTuple

from engine import Action, Entry

VERSION = 1


class GivenHint(NamedTuple):
    version: int
    at: datetime


class Log(NamedTuple):
    entries: list[Entry]  # The first leads to version 1.
    hints: list[GivenHint]


_CARDS = ["".join(card) for card in product("A23456789TJQK", "CDHS")]
# No code begins with another.
_COMMANDS = {
    "00": (Action.MOVE, "d"),
    **{f"01{at:06b}": (Action.MOVE, card) for at, card in enumerate(_CARDS)},
    **{
        f"10{at:06b}{place:03b}": (Action.MOVE, f"{card}>{target}")
        for (at, card), (place, target) in product(enumerate(_CARDS), enumerate("1234567f"))
    },
    "110": (Action.UNDO, ""),
    "111000": (Action.RESTART, ""),
    "111001": (Action.RESIGN, ""),
    "111010": (Action.PAUSE, ""),
    "111011": (Action.RESUME, ""),
}
_AUTO, _EARLIER, _SPELLED = "11110", "111110", "111111"
_CODE_OF = {command: code for code, command in _COMMANDS.items()}
_CODES = {*_COMMANDS, _AUTO, _EARLIER, _SPELLED}
_CODE_LENGTHS = sorted(set(map(len, _CODES)))

# A number below 2 ** order takes order + 1 bits, and each doubling takes two more.
_COUNT_ORDER, _PAUSE_ORDER, _MOMENT_ORDER = 5, 11, 51
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


def pack(log: Log) -> bytes:
    bits = "".join(_bits_of(log))
    bits += "0" * (-len(bits) % 8)
    return bytes([VERSION]) + int(bits, 2).to_bytes(len(bits) // 8)


def _bits_of(log: Log) -> Iterator[str]:
    yield _number(len(log.entries), _COUNT_ORDER)
    before = 0
    for action, ms, move, auto in log.entries:
        if auto:
            yield _AUTO
        if ms < before:
            yield _EARLIER
        yield _CODE_OF.get((action, move)) or _SPELLED + _text(action) + _text(move)
        yield _number(abs(ms - before), _PAUSE_ORDER)
        before = ms
    yield _number(len(log.hints), 0)
    for version, at in log.hints:
        yield _number(version, _COUNT_ORDER)
        yield _number((at - _EPOCH) // _MICROSECOND, _MOMENT_ORDER)


def _number(value: int, order: int) -> str:
    """In the exponential Golomb code of this order."""
    digits = f"{value + (1 << order):b}"
    return "0" * (len(digits) - order - 1) + digits


def _text(text: str) -> str:
    return _number(len(text), 0) + "".join(_number(ord(letter), 7) for letter in text)


def unpack(packed: bytes) -> Log:
    if packed[0] != VERSION:
        raise ValueError(f"This log is packed in format {packed[0]}, which needs a later release.")
    bits = _Bits(packed[1:])
    entries, ms = [], 0
    for _ in range(bits.number(_COUNT_ORDER)):
        entries.append(entry := _next_entry(bits, ms))
        ms = entry.ms
    hints = [
        GivenHint(bits.number(_COUNT_ORDER), _EPOCH + bits.number(_MOMENT_ORDER) * _MICROSECOND)
        for _ in range(bits.number(0))
    ]
    return Log(entries, hints)


class _Bits:
    """Reading past the end raises ``ValueError``."""

    def __init__(self, data: bytes) -> None:
        self._bits, self._at = f"{int.from_bytes(data):0{8 * len(data)}b}", 0

    def code(self) -> str:
        for length in _CODE_LENGTHS:
            if (code := self._bits[self._at : self._at + length]) in _CODES:
                self._at += length
                return code
        raise ValueError("This packed log is damaged.")

    def number(self, order: int) -> int:
        first = self._bits.find("1", self._at)
        self._at = first + (first - self._at) + order + 1
        if first < 0 or self._at > len(self._bits):
            raise ValueError("This packed log is cut short.")
        return int(self._bits[first : self._at], 2) - (1 << order)

    def text(self) -> str:
        return "".join(chr(self.number(7)) for _ in range(self.number(0)))


def _next_entry(bits: _Bits, before: int) -> Entry:
    code = bits.code()
    if auto := code == _AUTO:
        code = bits.code()
    if earlier := code == _EARLIER:
        code = bits.code()
    action, move = (Action(bits.text()), bits.text()) if code == _SPELLED else _COMMANDS[code]
    pause = bits.number(_PAUSE_ORDER)
    return Entry(action, before - pause if earlier else before + pause, move, auto)
