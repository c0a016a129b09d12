"""A whole review, in short steps. Its findings can be stored after any step and taken up again."""

from collections.abc import Collection, Iterator

from msgspec import Struct, field

from engine import Line
from solver.judging import _choices, _detours, _lessons
from solver.judging._choices import Judgement
from solver.judging._detours import Ending
from solver.judging._lessons import Lesson
from solver.judging._methods import method_of
from solver.judging._proofs import LINE_NODES, Proof, Prover
from solver.judging._sight import Sight
from solver.judging._story import Story, Stroke

_ROUGH_SEED = 1  # A first look has worlds of its own, so its luck is not carried into the second.
_MOST_RIVALS = 2
_MOST_STROKES_SCANNED = 1_000
_LEAST_BRANCH_NODES = 500_000


class Findings(Struct):
    proofs: list[Proof] = field(default_factory=list)  # One for each of the story's tips.
    chances: list[tuple[int, float]] = field(default_factory=list)  # By moves on the last line.
    scanned: int = 0  # Strokes looked at for a choice.
    rough: list[Judgement] = field(default_factory=list)
    judged: list[Judgement] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    lesson: Lesson | None = None
    # False in what release 1.0 stored, whose chances are those of a solver that sees every card.
    honest: bool = False

    def judgement_of(self, stroke: int) -> Judgement | None:
        return next((each for each in (*self.judged, *self.rough) if each.stroke == stroke), None)


class Analysis:
    """``excused`` strokes were not the player's own choices, such as those made on a hint.

    ``pro_line`` is the pro's win of the deal, if one is known.
    """

    def __init__(
        self,
        story: Story,
        found: Findings,
        par_line: Line = (),
        excused: Collection[int] = (),
        *,
        pro_line: Line = (),
    ) -> None:
        self.story, self.found = story, found
        self._par_line, self._pro_line, self._excused = par_line, pro_line, excused
        self._method = method_of(story.rules)

    def steps(self) -> Iterator[None]:
        """Does whatever the findings lack, pausing after each piece."""
        found = self.found
        if not found.honest:
            found.chances, found.scanned, found.rough, found.judged = [], 0, [], []
            found.honest = True
        stages = self._prove, self._screen, self._judge, self._chart, self._measure, self._teach
        for stage in stages:
            yield from stage()

    def _prove(self) -> Iterator[None]:
        tips, proofs = self.story.tips, self.found.proofs
        for tip in tips[len(proofs) :]:
            share = max(_LEAST_BRANCH_NODES, LINE_NODES // len(tips)) if proofs else LINE_NODES
            proofs.append(Prover(share).prove(self.story.positions_to(tip)))
            yield

    def _screen(self) -> Iterator[None]:
        """A first look at each real choice."""
        worlds = self._method.rough_worlds
        for stroke in self.own_strokes()[self.found.scanned :]:
            if len(self.found.rough) >= self._method.most_screened:
                return
            self.found.scanned += 1
            sight = stroke.sight
            if others := _choices.alternatives(sight, stroke.move):
                plans = [(stroke.move,), *others]
                rough = _choices.judge(stroke.index, sight, plans, worlds, _ROUGH_SEED)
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
        weighty = [rough for rough in self.found.rough if rough.stake and not rough.forced]
        weighty.sort(key=lambda rough: -(2 * rough.gap + rough.stake))
        for rough in weighty[len(self.found.judged) : self._method.most_judged]:
            self.found.judged.append(self._look_closely(rough))
            yield

    def _look_closely(self, rough: Judgement) -> Judgement:
        if self._is_full(rough):
            return rough
        rivals = sorted(rough.options[1:], key=lambda option: -option.chance)
        del rivals[_MOST_RIVALS:-1]  # The worst stays, to show what was at stake.
        plans = [self.story.rules.parse_line(each.plan) for each in (rough.played, *rivals)]
        sight = self.story.strokes[rough.stroke].sight
        return _choices.judge(rough.stroke, sight, plans, self._method.full_worlds)

    def _is_full(self, judgement: Judgement) -> bool:
        return judgement.worlds in (1, self._method.full_worlds)

    def _chart(self) -> Iterator[None]:
        """At the deal, at the end, and wherever a card was turned up or a choice fully judged."""
        found, line = self.found, self.story.last_line
        full = {each.stroke: each for each in (*found.rough, *found.judged) if self._is_full(each)}
        for number in range(found.chances[-1][0] + 1 if found.chances else 0, len(line) + 1):
            made, coming = line[number - 1] if number else None, line[number : number + 1]
            position = made.after if made else self.story.start
            unseen = made.unseen_after if made else frozenset(position.face_down())
            if made and made.unseen == unseen and made.index in full:
                chance = full[made.index].played.chance
            elif made and made.unseen == unseen and coming:
                continue
            elif coming and coming[0].unseen == unseen and coming[0].index in full:
                chance = full[coming[0].index].best.chance
            else:
                chance = _choices.chance_of(Sight.of(position, unseen), self._method.chart_worlds)
            found.chances.append((number, chance))
            yield

    def _teach(self) -> Iterator[None]:
        """The losing move always gets a full look, since the verdict speaks of it."""
        found, story = self.found, self.story
        if found.lesson:
            return
        number = found.proofs[0].losing_move
        losing = story.last_line[number - 1] if number else None
        if losing and (rough := found.judgement_of(losing.index)) and not self._is_full(rough):
            found.judged.append(self._look_closely(rough))
        found.lesson = _lessons.lesson_of(story, found.proofs[0], found.judged, self._pro_line)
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
