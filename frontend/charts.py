"""Where a chart's parts lie, in percentages of its plot, for ``{% bar_chart %}`` and its like."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext

_MOST_STEPS = 4
_LABEL_LETTERS = 34  # What fits across the narrowest phone.
_MOST_DOTS = 31
_BAR_SHARE = 0.72
_WIDEST_BAR = 14
_MARK_TOPS = -2, -17  # In turn, so that the labels of neighbours do not overlap.


class Point(NamedTuple):
    label: str
    value: float
    highlight: bool = False

    @property
    def shown(self) -> str:
        return number_format(f"{self.value:.1f}".removesuffix(".0"))


class Mark(NamedTuple):
    label: str
    at: float


class Spot(NamedTuple):
    point: Point
    x: float
    y: float
    left: float  # These four place its bar.
    top: float
    width: float
    height: float


class Plot:
    """``marks`` stand at indexes of the points, whole or not; ``level`` lies across at a value."""

    def __init__(
        self,
        points: Sequence[Point],
        marks: Sequence[Mark] = (),
        level: Mark | None = None,
        top: float = 0,
    ) -> None:
        values = [0, 1, top, level.at if level else 0, *(point.value for point in points)]
        step = _round_step(max(values) - min(values))
        self._bottom = step * math.floor(min(values) / step)
        self._top = step * math.ceil(max(values) / step)
        self._slot = 100 / max(1, len(points))
        self.ticks = [
            Mark(_short(at), self._y(at)) for at in range(self._bottom, self._top + 1, step)
        ]
        self.spots = [self._spot(index, point) for index, point in enumerate(points)]
        self.marks = [Mark(mark.label, self._x(mark.at)) for mark in marks]
        self.level = level and Mark(level.label, self._y(level.at))

    @property
    def labels(self) -> list[Mark]:
        """As many as fit, evenly spaced and ending with the last."""
        letters = max((len(str(spot.point.label)) for spot in self.spots), default=0) + 2
        every = max(1, math.ceil(len(self.spots) * letters / _LABEL_LETTERS))
        return [Mark(spot.point.label, spot.x) for spot in self.spots[::-every]]

    @property
    def raised_marks(self) -> list[tuple[int, Mark]]:
        """Each with its top. The taller come first, so that no line is drawn through a label."""
        return sorted(zip(cycle(_MARK_TOPS), self.marks))

    @property
    def dots(self) -> list[Spot]:
        few = len(self.spots) <= _MOST_DOTS
        return [spot for spot in self.spots if few or spot.point.highlight]

    @property
    def line(self) -> str:
        return " ".join(f"{spot.x},{spot.y}" for spot in self.spots)

    @property
    def area(self) -> str:
        return f"{self.spots[0].x},{self._y(0)} {self.line} {self.spots[-1].x},{self._y(0)}"

    def _x(self, index: float) -> float:
        return round((index + 0.5) * self._slot, 2)

    def _y(self, value: float) -> float:
        return round(100 * (self._top - value) / (self._top - self._bottom), 2)

    def _spot(self, index: int, point: Point) -> Spot:
        x, y, zero = self._x(index), self._y(point.value), self._y(0)
        width = round(min(_WIDEST_BAR, self._slot * _BAR_SHARE), 2)
        return Spot(
            point, x, y, round(x - width / 2, 2), min(y, zero), width, round(abs(zero - y), 2)
        )


def _round_step(span: float) -> int:
    """The least whole, round step that covers the span in a few."""
    unit = 10 ** max(0, math.floor(math.log10(span / _MOST_STEPS)))
    steps = (int(unit * factor) for factor in (1, 2, 2.5, 5, 10))
    return next(step for step in steps if step * _MOST_STEPS >= span)


def _short(value: int) -> str:
    if value < 1000:
        return str(value)
    # Translators: On a chart's axis, where 2k is 2,000.
    return gettext("%(thousands)sk") % {"thousands": number_format(f"{value / 1000:g}")}
