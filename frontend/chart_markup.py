"""Charts as SVG. A template takes ten times as long over their hundreds of numbers."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import cycle

from django.utils.safestring import SafeString

from frontend.charts import Plot, Spot

_MARK_TOPS = -2, -17  # In turn, so that the labels of neighbours do not overlap.


class Chart:
    def __init__(self, plot: Plot, caption: str, unit: str) -> None:
        self._plot, self._caption, self._unit = plot, escape(caption), escape(unit)

    def as_bars(self) -> SafeString:
        return self._figure(
            f'<rect class="bar{_highlight(spot)}" x="{spot.left}%" y="{spot.top}%" rx="2" '
            f'width="{spot.width}%" height="{spot.height}%">'
            f"<title>{self._words(spot)}</title></rect>"
            for spot in self._plot.spots
            if spot.point.value
        )

    def as_line(self) -> SafeString:
        return self._figure(self._line() if self._plot.spots else ())

    def _line(self) -> Iterator[str]:
        yield (
            '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
            f'<polygon class="area" points="{self._plot.area}"/>'
            f'<polyline class="line" points="{self._plot.line}"/></svg>'
        )
        for spot in self._plot.dots:
            radius = 5 if spot.point.highlight else 3.5
            yield (
                f'<circle class="dot{_highlight(spot)}" cx="{spot.x}%" cy="{spot.y}%" r="{radius}">'
                f"<title>{self._words(spot)}</title></circle>"
            )

    def _figure(self, series: Iterable[str]) -> SafeString:
        drawing = "".join((*self._ticks(), *series, *self._labels(), *self._marks()))
        in_words = "".join(f"<li>{self._words(spot)}</li>" for spot in self._plot.spots)
        return SafeString(
            f'<figure class="chart"><figcaption>{self._caption}</figcaption>'
            f'<div class="chart-plot"><svg aria-hidden="true">{drawing}</svg></div>'
            f'<ul class="visually-hidden">{in_words}</ul></figure>'
        )

    def _ticks(self) -> Iterator[str]:
        for label, at in self._plot.ticks:
            yield f'<line class="rule" x2="100%" y1="{at}%" y2="{at}%"/>'
            yield f'<text x="-8" y="{at}%" dy="4" text-anchor="end">{label}{self._unit}</text>'

    def _labels(self) -> Iterator[str]:
        for label, at in self._plot.labels:
            yield f'<text x="{at}%" y="100%" dy="18" text-anchor="middle">{_text(label)}</text>'

    def _marks(self) -> Iterator[str]:
        # The taller first, so that no line is drawn through a label.
        for top, (label, at) in sorted(zip(cycle(_MARK_TOPS), self._plot.marks)):
            yield (
                f'<g class="mark"><line x1="{at}%" x2="{at}%" y1="{top}" y2="100%"/>'
                f'<text x="{at}%" y="{top}" dy="-5" text-anchor="middle">{_text(label)}</text></g>'
            )
        if self._plot.level:
            label, at = self._plot.level
            yield (
                f'<g class="mark"><line x2="100%" y1="{at}%" y2="{at}%"/>'
                f'<text x="100%" y="{at}%" dy="-6" text-anchor="end">{_text(label)}</text></g>'
            )

    def _words(self, spot: Spot) -> str:
        return f"{_text(spot.point.label)}: {spot.point.shown}{self._unit}"


def _highlight(spot: Spot) -> str:
    return " highlight" if spot.point.highlight else ""


def _text(label: object) -> str:
    return escape(str(label))
