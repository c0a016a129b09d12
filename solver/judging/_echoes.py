"""Where a run followed a given line, and how often honest players would have."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import solver
from engine import FOUNDATION, Card, Line, Move, Position
from solver.judging._pro import Effort, fair_plan
from solver.judging._sight import Sight
from solver.judging._story import Story

# The seeds are not those under which a stored line of the pro's was played.
_SEEDS = (-1, -2, -3)
_MOST_CARDS_AHEAD = 3  # A player who has seen more than this beyond the line has reasons of theirs.

_Aim: TypeAlias = tuple[Card | None, bool]  # A card, and whether it goes home.


class Echo(NamedTuple):
    followed: bool
    shares: tuple[float, ...]  # For each kind of honest player, how often it makes the line's move.


class _Step(NamedTuple):
    move: Move
    unseen: frozenset[Card]
    shows_next: frozenset[Card]  # What the line turns up, at this move or the first that does.


def echoes(story: Story, line: Line, hinted: Collection[str] = ()) -> Iterator[Echo]:
    """The line's choices that the run's last line met with neither a hint nor a look ahead.

    ``hinted`` holds the keys of the positions that had a hint.
    """
    ahead, met = _steps_by_stage(story.start, line), set[_Step]()
    for stroke in story.last_line:
        position, steps = stroke.before, ahead[_stage(stroke.before)]
        if not steps or position.is_safe(stroke.move):
            continue
        legal = set(map(_aim, position.legal_moves()))
        step = next((each for each in steps if _aim(each.move) in legal), None)
        if step is None:
            continue
        followed = _aim(stroke.move) == _aim(step.move)
        if followed:
            steps.remove(step)
        if step in met or len(legal) < 2 or position.key in hinted:
            continue
        met.add(step)
        known = step.unseen - stroke.unseen
        looked_ahead = len(known) > _MOST_CARDS_AHEAD or not known.isdisjoint(step.shows_next)
        if not looked_ahead:
            yield Echo(followed, _shares(stroke.sight, _aim(step.move)))


def _steps_by_stage(position: Position, line: Line) -> defaultdict[Hashable, list[_Step]]:
    """The line's moves while any card is unseen, but for those that may be made for the player."""
    unseen, steps = frozenset(position.face_down()), defaultdict[Hashable, list[_Step]](list)
    waiting: list[tuple[Position, Move]] = []
    for move in line:
        if not position.is_safe(move):
            waiting.append((position, move))
        position = position.play(move)
        if shown := unseen.difference(position.face_down()):
            for before, made in waiting:
                steps[_stage(before)].append(_Step(made, unseen, shown))
            unseen, waiting = unseen - shown, []
    return steps


def _stage(position: Position) -> Hashable:
    """Blind to how the open cards lie, so that a wasted move does not shake the line off."""
    return position.face_down(), frozenset(position.waste), position.waste[-1:]


def _aim(move: Move) -> _Aim:
    return move.card, move.target == FOUNDATION


@lru_cache(maxsize=2048)  # The runs of one daily meet the same few choices.
def _shares(sight: Sight, aim: _Aim) -> tuple[float, ...]:
    """How often a plain player makes this move, and the pro at two strengths."""

    def share(effort: Effort) -> float:
        plans = [fair_plan(sight, seed=seed, effort=effort) for seed in _SEEDS]
        return sum(_aim(plan[0]) == aim for plan in plans if plan) / len(plans)

    plain, quick = solver.useful_move(sight.position, sight.unseen), share(Effort.QUICK)
    # Taking it that the pro agrees with its quick self saves most of the time, and accuses nobody.
    return (
        float(plain is not None and _aim(plain) == aim),
        quick,
        1 if quick == 1 else share(Effort.PRO),
    )
