"""The pro: a player that sees only what a person would have seen, and never undoes.

A quick honest policy plays each option out in the same imagined worlds. docs/pro.md has the rest.
"""

import hashlib
import random
from dataclasses import dataclass
from enum import StrEnum

import solver
from engine import Card, Cards, Line, Position, Rules
from solver._registry import solitaire_of
from solver.judging._sight import Sight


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
    return play_on(start, frozenset(start.face_down()), seed, effort)


def play_on(position: Position, unseen: frozenset[Card], seed: int, effort: Effort) -> Try:
    line: Line = ()
    while True:
        unseen = unseen.intersection(position.face_down())
        plan = fair_plan(Sight.of(position, unseen), seed=seed, effort=effort)
        if not plan:
            return Try(position.won, line)
        position, line = position.play_line(plan), line + plan


def fair_plan(sight: Sight, *, seed: int = 0, effort: Effort = Effort.PRO) -> Line:
    """The moves to make next, or none if nothing useful is left. Follow a plan to its end."""
    position = sight.position
    if position.won:
        return ()
    if effort is Effort.PRO and sight.is_covered_by(1) and (win := solver.hint(position).line):
        return win
    return _policys_plan(sight, seed, effort) or _useful_plan(sight)


def _policys_plan(sight: Sight, seed: int, effort: Effort) -> Line:
    position, pro = sight.position, solitaire_of(sight.position.rules).pro
    if pro is None:
        return ()
    outlook = pro.Outlook(position, sight.unseen)
    merits = outlook.merits()
    if len(merits) < 2:
        return outlook.plan(0) if len(merits) else ()
    world = first_world(f"{seed} {position.key}")
    if effort in _WHIMS:
        chance = random.Random(world)
        whims = [merit + chance.gauss(0, _WHIMS[effort]) for merit in merits.tolist()]
        return outlook.plan(whims.index(max(whims)))
    from solver._pro.race import best_option

    rounds = outlook.rounds if effort is Effort.PRO else outlook.rounds[:1]
    return outlook.plan(best_option(outlook, merits, world, rounds))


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
