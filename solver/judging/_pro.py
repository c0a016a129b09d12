"""The pro: a player that sees only what a person would have seen, and never undoes.

A quick honest policy plays each option out in the same imagined worlds. docs/pro.md has the rest.
"""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

import solver
from engine import Card, Cards, Line, Position, Rules
from solver._registry import solitaire_of
from solver.judging._sight import Sight

if TYPE_CHECKING:
    from solver._pro.lanes import Floats
    from solver._pro.outlook import Outlook


class Effort(StrEnum):
    """Strengths of the same player, the weakest and cheapest first."""

    CARELESS = "careless"  # Often strays from the quick policy.
    QUICK = "quick"  # Follows it, but for close calls.
    STEADY = "steady"  # Plays the options out, in a few worlds.
    PRO = "pro"


# The scale of the noise that a seed adds to the policy's merits.
_WHIMS = {Effort.CARELESS: 2.5, Effort.QUICK: 0.5}


@dataclass(frozen=True, slots=True)
class Try:
    won: bool
    line: Line


def pro_try(rules: Rules, deal: Cards, seed: int = 0, effort: Effort = Effort.PRO) -> Try:
    """One whole game. The same deal, seed and effort give the same moves."""
    start = rules.start(deal)
    return next(tries(start, frozenset(start.face_down()), [seed], effort))


def fair_plan(sight: Sight, *, seed: int = 0, effort: Effort = Effort.PRO) -> Line:
    """The moves to make next, or none if nothing useful is left. Follow a plan to its end."""
    return _plans(sight, [seed], effort)[0]


def tries(
    position: Position, unseen: frozenset[Card], seeds: Sequence[int], effort: Effort
) -> Iterator[Try]:
    """One for each seed, in any order. Seeds share their work for as long as they agree."""
    games: list[tuple[Position, frozenset[Card], Line, Sequence[int]]]
    games = [(position, unseen, (), seeds)]
    while games:
        position, unseen, line, seeds = games.pop()
        unseen = unseen.intersection(position.face_down())
        followers = defaultdict(list)
        for seed, plan in zip(
            seeds, _plans(Sight.of(position, unseen), seeds, effort), strict=True
        ):
            followers[plan].append(seed)
        for plan, agreed in followers.items():
            if plan:
                games.append((position.play_line(plan), unseen, line + plan, agreed))
            else:
                yield from [Try(position.won, line)] * len(agreed)


def _plans(sight: Sight, seeds: Sequence[int], effort: Effort) -> list[Line]:
    position, pro = sight.position, solitaire_of(sight.position.rules).pro
    if position.won:
        return [()] * len(seeds)
    if effort is Effort.PRO and sight.is_covered_by(1) and (win := solver.hint(position).line):
        return [win] * len(seeds)
    outlook = pro and pro.Outlook(position, sight.unseen, glance=effort in _WHIMS)
    if not outlook or not len(merits := outlook.merits()):
        return [_useful_plan(sight)] * len(seeds)
    options = [0] * len(seeds)
    if len(merits) > 1:
        worlds = (first_world(f"{seed} {position.key}") for seed in seeds)
        options = [_choose(outlook, merits, world, effort) for world in worlds]
    plans = {option: outlook.plan(option) or _useful_plan(sight) for option in set(options)}
    return [plans[option] for option in options]


def _choose(outlook: "Outlook", merits: "Floats", world: int, effort: Effort) -> int:
    from solver._pro.race import best_option  # NumPy loads with the first search.

    if effort in _WHIMS:
        chance = random.Random(world)
        whims = [merit + chance.gauss(0, _WHIMS[effort]) for merit in merits.tolist()]
        return whims.index(max(whims))
    rounds = outlook.rounds if effort is Effort.PRO else outlook.rounds[:1]
    return best_option(outlook, merits, world, rounds)


def first_world(seed: str) -> int:
    return int.from_bytes(hashlib.blake2b(seed.encode(), digest_size=7).digest())


def _useful_plan(sight: Sight) -> Line:
    """Where the policy has no move, a long way round may still show a card."""
    position, line = sight.position, []
    while move := solver.useful_move(position, sight.unseen):
        position = position.play(move)
        line.append(move)
        if not sight.unseen.issubset(position.face_down()):
            break
    return tuple(line)
