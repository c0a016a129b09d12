"""Honest players and cheats, each of whom plays one run of a deal."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import Struct

import solver
from engine import Action, Attempt, Cards, Entry, Line, Move, Rules, format_line
from solver.judging import Effort, Sight, fair_plan

_MOST_STROKES = 600


class Played(Struct):
    entries: list[Entry]
    hinted: list[str]
    total: int
    won: bool
    line: str


class Seat:
    def __init__(self, rules: Rules, cards: Cards, par: Line, pro: Line, seed: str) -> None:
        self.attempt, self.par, self.pro = Attempt(rules, cards), par, pro
        self.run, self.chance = self.attempt.run, random.Random(seed)
        self.entries: list[Entry] = []
        self.hinted: set[str] = set()

    def do(self, action: Action, move: Move | None = None) -> None:
        self.entries.append(Entry(action, 0, str(move) if move else ""))
        self.attempt.apply(self.entries[-1])

    def follow(self, line: Line) -> None:
        for move in line:
            self.do(Action.MOVE, move)

    def played(self) -> Played:
        self.run.hints = len(self.hinted)
        figures = (self.run.total, self.run.position.won, format_line(self.run.line))
        return Played(self.entries, sorted(self.hinted), *figures)

    def play_on(self, effort: Effort, aside: Callable[["Seat"], None] | None = None) -> None:
        seed = self.chance.randrange(100, 10**9)
        while not self.run.position.won and self.run.strokes < _MOST_STROKES:
            if aside:
                aside(self)
            plan = fair_plan(Sight.of(self.run.position, self.run.unseen), seed=seed, effort=effort)
            if not plan:
                return
            self.follow(plan)

    def take_hint(self) -> None:
        """As the site gives them: along the par line for as long as that wins."""
        position = self.run.position
        endings = (self.par[at:] for at in range(len(self.par) - position.cards_left, -1, -1))
        if not position.won:
            self.hinted.add(position.key)
            line = next(filter(position.is_won_by, endings), ()) or solver.hint(position).line
            self.follow(line[:1])

    def try_and_undo(self) -> None:
        moves = list(self.run.position.legal_moves())
        if moves and not self.run.position.play(move := self.chance.choice(moves)).won:
            self.do(Action.MOVE, move)
            self.do(Action.UNDO)


def _plain(seat: Seat) -> None:
    while move := solver.useful_move(seat.run.position, seat.run.unseen):
        seat.follow((move,))


def _sometimes(act: Callable[[Seat], None], share: float) -> Callable[[Seat], None]:
    return lambda seat: act(seat) if seat.chance.random() < share else None


def _undoes(seat: Seat) -> None:
    seat.play_on(Effort.STEADY, _sometimes(Seat.try_and_undo, 0.3))


def _restarts(seat: Seat) -> None:
    """Looks through some or all of the game, and plays it again with what that showed."""
    seed = seat.chance.randrange(10**9)
    for _ in range(seat.chance.randint(3, 25)):
        sight = Sight.of(seat.run.position, seat.run.unseen)
        plan = fair_plan(sight, seed=seed, effort=Effort.CARELESS)
        if not seat.run.position.play_line(plan).won:
            seat.follow(plan)
    seat.do(Action.RESTART)
    seat.play_on(Effort.PRO)


def _takes_hints(seat: Seat) -> None:
    for _ in range(seat.chance.choice((0, 5, 30))):
        seat.take_hint()
    seat.play_on(Effort.STEADY, _sometimes(Seat.take_hint, 0.05))


def _copy(seat: Seat, line: Line) -> None:
    """With up to three wasted moves: one that leaves the rest playable, or else one undone."""
    wasted = seat.chance.choices(range(len(line)), k=seat.chance.randint(0, 3))
    for at, move in enumerate(line):
        for _ in range(wasted.count(at)):
            position = seat.run.position
            idle = [m for m in position.legal_moves() if position.is_won_by((m, *line[at:]))]
            if idle:
                seat.follow((seat.chance.choice(idle),))
            else:
                seat.try_and_undo()
        seat.follow((move,))


def _solves(seat: Seat) -> None:
    """Knows every card, and solves the table in a mirror, so as to find a line of their own."""
    start: Any = seat.run.position
    flipped = {
        name: getattr(start, name)[::-1] for name in ("piles", "hidden") if hasattr(start, name)
    }
    targets: dict[int | None, int] = dict(enumerate(reversed(range(len(start.piles)))))
    line = solver.shortest(replace(start, **flipped)).line
    seat.follow(tuple(Move(card, targets.get(target, target)) for card, target in line))


HONEST: dict[str, Callable[[Seat], None]] = {
    "plain": _plain,
    **{effort.value: partial(Seat.play_on, effort=effort) for effort in Effort},
    "undoes": _undoes,
    "restarts": _restarts,
    "takes hints": _takes_hints,
}
CHEATS: dict[str, Callable[[Seat], None]] = {
    "copies par": lambda seat: _copy(seat, seat.par),
    "copies the pro": lambda seat: _copy(seat, seat.pro),
    "has a solver": _solves,
}
