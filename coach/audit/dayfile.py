"""The published hash of a deal, and the shape of a closed day's file."""

import hashlib
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from engine import Action, Entry

Count = Annotated[int, Meta(ge=0)]

_WORDS = {action.value: action for action in Action if action is not Action.MOVE}


def deal_hash(salt: str, day: date, rules_key: str, cards: str) -> str:
    return hashlib.sha256(f"{salt} {day} {rules_key} {cards}".encode()).hexdigest()


class Logged(Struct, array_like=True, forbid_unknown_fields=True):
    """Such as ``[1200, "7H", false]`` or ``[1900, "undo", false]``."""

    ms: Count
    command: str
    auto: bool = False

    @property
    def entry(self) -> Entry:
        if self.command in _WORDS:
            return Entry(_WORDS[self.command], self.ms)
        return Entry(Action.MOVE, self.ms, self.command, self.auto)


class RankedRun(Struct):
    rank: int
    player: str
    won: bool
    total: int
    strokes: int
    hints: Count
    undos: int
    cards_left: int
    ms: int
    score: int | None
    points: int
    log: list[Logged]


class DayFile(Struct, omit_defaults=True):
    format: Literal["patience-club-day-1"]
    day: date
    rules: str
    deal: str
    salt: str
    hash: str
    par: int | None
    par_line: str
    runs: list[RankedRun]
    digest: str | None = None  # Files from release 1.0 have none.


class Digest:
    """SHA-256 of all that a day's file says, however its JSON is laid out."""

    def __init__(self, day: DayFile) -> None:
        facts = [day.day, day.rules, day.deal, day.salt, day.hash, day.par, day.par_line]
        self._sum = hashlib.sha256(json.encode(facts))
        for run in day.runs:
            self.add(run)

    def add(self, run: RankedRun) -> None:
        self._sum.update(json.encode(run))

    def __str__(self) -> str:
        return self._sum.hexdigest()
