"""A whole review, in short steps. Its findings can be stored after any step and taken up again."""

from collections.abc import Collection, Iterator
from statistics import fmean

from msgspec import Struct, field

from engine import Line
from solver.judging import _choices, _detours
from solver.judging._choices import Judgement
from solver.judging._detours import Ending
from solver.judging._methods import method_of
from solver.judging._proofs import LINE_NODES, Proof, Prover
from solver.judging._sight import Sight
from solver.judging._story import Story, Stroke

ROUGH_WORLDS = 32
FULL_WORLDS = 240
CHART_WORLDS = 120

_MOST_CHART_POINTS = 70
_MOST_RIVALS = 3
_MOST_STROKES_SCANNED = 1_000
_LEAST_BRANCH_NODES = 500_000


class Findings(Struct):
    proofs: list[Proof] = field(default_factory=list)  # One for each of the story's tips.
    chances: list[tuple[int, float]] = field(default_factory=list)  # By moves on the last line.
    scanned: int = 0  # Strokes looked at for a choice.
    rough: list[Judgement] = field(default_factory=list)
    judged: list[Judgement] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)

    def judgement_of(self, stroke: int) -> Judgement | None:
        return next((each for each in (*self.judged, *self.rough) if each.stroke == stroke), None)


class Analysis:
    """``excused`` strokes were not the player's own choices, such as those made on a hint."""

    def __init__(
        self, story: Story, found: Findings, par_line: Line = (), excused: Collection[int] = ()
    ) -> None:
        self.story, self.found = story, found
        self._par_line, self._excused = par_line, excused
        self._method = method_of(story.rules)

    def steps(self) -> Iterator[None]:
        """Does whatever the findings lack, pausing after each piece."""
        for stage in (self._prove, self._chart, self._screen, self._judge, self._measure):
            yield from stage()

    def _prove(self) -> Iterator[None]:
        tips, proofs = self.story.tips, self.found.proofs
        for tip in tips[len(proofs) :]:
            share = max(_LEAST_BRANCH_NODES, LINE_NODES // len(tips)) if proofs else LINE_NODES
            proofs.append(Prover(share).prove(self.story.positions_to(tip)))
            yield

    def _chart(self) -> Iterator[None]:
        start = Sight.of(self.story.start, frozenset(self.story.start.face_down()))
        telling = [stroke for stroke in self.story.last_line if self._can_change_chance(stroke)]
        every = len(telling) // _MOST_CHART_POINTS + 1
        points: list[Stroke | None] = [None, *telling[::-every][::-1]]
        for stroke in points[len(self.found.chances) :]:
            sight = Sight.of(stroke.after, stroke.unseen_after) if stroke else start
            chance = fmean(_choices.sample(sight, (), CHART_WORLDS))
            self.found.chances.append((stroke.number if stroke else 0, round(chance, 3)))
            yield

    def _can_change_chance(self, stroke: Stroke) -> bool:
        earlier = self.story.strokes[stroke.previous or 0]
        learned = stroke.unseen_after != earlier.unseen_after or stroke.previous is None
        return learned or not self._method.is_idle(stroke.before, stroke.move)

    def _screen(self) -> Iterator[None]:
        """A rough look at each real choice, in worlds that the full look does not use."""
        for stroke in self.own_strokes()[self.found.scanned :]:
            if len(self.found.rough) >= self._method.most_screened:
                return
            self.found.scanned += 1
            sight = stroke.sight
            if others := _choices.alternatives(sight, stroke.move):
                plans = [(stroke.move,), *others]
                rough = _choices.judge(stroke.index, sight, plans, ROUGH_WORLDS, first=FULL_WORLDS)
                self.found.rough.append(rough)
                yield

    def own_strokes(self) -> list[Stroke]:
        """Those of the last line first. A choice made again, knowing no more, is listed once."""
        distinct: dict[object, Stroke] = {}
        for stroke in (*self.story.last_line, *self.story.strokes):
            if not stroke.auto and stroke.index not in self._excused:
                distinct.setdefault((stroke.before.key, stroke.move, stroke.unseen), stroke)
        return list(distinct.values())[:_MOST_STROKES_SCANNED]

    def _judge(self) -> Iterator[None]:
        weighty = [rough for rough in self.found.rough if rough.stake]
        weighty.sort(key=lambda rough: -(2 * rough.gap + rough.stake))
        for rough in weighty[len(self.found.judged) : self._method.most_judged]:
            rivals = sorted(rough.options[1:], key=lambda option: -option.chance)
            del rivals[_MOST_RIVALS:-1]  # The worst stays, to show what was at stake.
            plans = [self.story.rules.parse_line(each.plan) for each in (rough.played, *rivals)]
            sight = self.story.strokes[rough.stroke].sight
            self.found.judged.append(_choices.judge(rough.stroke, sight, plans, FULL_WORLDS))
            yield

    def _measure(self) -> Iterator[None]:
        """For a win, the shortest endings found along it, from the last back to the deal."""
        if not self.story.won:
            return
        tip, endings = self.story.tips[0], self.found.endings
        moves, positions = self.story.moves_to(tip), self.story.positions_to(tip)
        for after in _detours.checkpoints(len(moves), self._method.par_checkpoints)[len(endings) :]:
            later = endings[-1] if endings else Ending(len(moves), "")
            played = moves[after : later.after] + self.story.rules.parse_line(later.line)
            par_line = self._par_line if after == 0 else ()
            endings.append(_detours.ending_at(positions[after], after, par_line, played))
            yield
