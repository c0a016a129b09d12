"""Judging one choice: the move made against the other plans, in the same imagined worlds."""

from collections.abc import Sequence

from msgspec import Struct

import solver
from engine import DRAW, FOUNDATION, Line, Move, Position, format_line
from solver import Verdict
from solver.judging._methods import method_of
from solver.judging._odds import Odds, honest_odds
from solver.judging._sight import Sight
from solver.judging._story import Stroke

STANDARD_ERRORS = 3  # A game has dozens of comparisons, so the usual two would cry wolf.
LEAST_GAP = 0.05


class Option(Struct, frozen=True):
    plan: str
    chance: float  # That honest play wins after it.
    worse: bool  # The best option is clearly better.


class Judgement(Struct, frozen=True):
    stroke: int
    worlds: int
    options: list[Option]  # The move that was made comes first.

    @property
    def played(self) -> Option:
        return self.options[0]

    @property
    def best(self) -> Option:
        return max(self.options, key=lambda option: option.chance)

    @property
    def mistake(self) -> bool:
        return self.played.worse

    @property
    def gap(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def stake(self) -> float:
        """What the worst option gives away."""
        return self.best.chance - min(option.chance for option in self.options)

    @property
    def forced(self) -> bool:
        """No other card could be played, so doing right was no feat."""
        rivals = (move for option in self.options[1:] for move in option.plan.split())
        return not self.mistake and all(move == str(DRAW) for move in rivals)


def alternatives(sight: Sight, move: Move) -> list[Line]:
    """What else the player could have settled on. With nothing, the move was no real choice."""
    position, method = sight.position, method_of(sight.position.rules)
    if method.is_idle(position, move):
        return []
    plans = method.plans(position, sight.unseen)
    plans = [plan for plan in plans if not is_idle_line(position, plan)]
    if sight.is_covered_by(1) and (win := solver.solve(position, method.proof_nodes[0]).line):
        plans = list(dict.fromkeys([first_decision(position, win), *plans]))
    return [plan for plan in plans if _aim(plan[0]) != _aim(move)]


def _aim(move: Move) -> tuple[str | None, bool]:
    return move.card, move.target == FOUNDATION


def is_idle_line(position: Position, line: Line) -> bool:
    return _idle_moves(position, line) == len(line)


def first_decision(position: Position, line: Line) -> Line:
    """The line as far as its first move that decides anything."""
    return line[: _idle_moves(position, line) + 1]


def first_play(position: Position, line: Line) -> Line:
    """The same, and on to the card that any draws are for."""
    decided = len(first_decision(position, line))
    return line[: next((end for end in range(decided, len(line)) if line[end - 1].card), None)]


def _idle_moves(position: Position, line: Line) -> int:
    is_idle = method_of(position.rules).is_idle
    for count, move in enumerate(line):
        if not is_idle(position, move):
            return count
        position = position.play(move)
    return len(line)


def judge(
    stroke: int, sight: Sight, plans: Sequence[Line], worlds: int, seed: int = 0
) -> Judgement:
    # Draws go first, since in Golf the work done for a draw serves every other plan.
    ordered = sorted(plans, key=lambda plan: plan != (DRAW,))
    odds = dict(zip(ordered, honest_odds(sight, ordered, worlds, seed=seed), strict=True))
    best, known = max(each.chance for each in odds.values()), sight.is_covered_by(1)
    options = []
    for plan in plans:
        each = odds[plan]
        worse = clearly_worse(each, best) and (
            not known or _is_lost(sight.position.play_line(plan))
        )
        options.append(Option(format_line(plan), round(each.chance, 3), worse))
    return Judgement(stroke, 1 if known else worlds, options)


def clearly_worse(odds: Odds, best: float) -> bool:
    gap = best - odds.chance
    return gap >= LEAST_GAP and gap > STANDARD_ERRORS * odds.error


def _is_lost(position: Position) -> bool:
    """With every card known, a move is blamed only on proof."""
    return solver.verdict(position, method_of(position.rules).proof_nodes[0]) is Verdict.UNWINNABLE


def chance_of(sight: Sight, worlds: int) -> float:
    return round(honest_odds(sight, [()], worlds)[0].chance, 3)


def judge_stroke(stroke: Stroke) -> Judgement | None:
    """A full look at one move, or None if it was no real choice."""
    sight = stroke.sight
    others, worlds = alternatives(sight, stroke.move), method_of(stroke.before.rules).full_worlds
    return judge(stroke.index, sight, [(stroke.move,), *others], worlds) if others else None


def accuracy(judgements: Sequence[Judgement]) -> int | None:
    """Of the winning chances at stake, the percentage that mistakes did not give away."""
    at_stake = sum(each.stake for each in judgements if each.stake >= LEAST_GAP and not each.forced)
    lost = sum(each.gap for each in judgements if each.mistake)
    return round(100 * (1 - lost / at_stake)) if at_stake else None
