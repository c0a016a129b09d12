"""From some win to a short one."""

from collections.abc import Sequence

from engine import KlondikePosition, Line
from solver._klondike.beam import Beam
from solver._klondike.lines import spell_out
from solver._results import Solution, Verdict


def shorten(
    position: KlondikePosition, first: Solution, widths: Sequence[int], *, take_backs: bool
) -> Solution:
    """Sweep at each width in turn. Take-backs are used only if the first win needed them."""
    line, nodes = first.line, first.nodes
    beam = Beam(position, take_backs=take_backs)
    for width in widths:
        sweep = beam.sweep(width, len(line))
        line, nodes = spell_out(position, sweep.moves) or line, nodes + len(sweep.trail)
        if sweep.exhaustive:
            if not take_backs:
                sweep = Beam(position, take_backs=True).sweep(width, len(line))
                nodes += len(sweep.trail)
            proven = sweep.exhaustive and (take_backs or not sweep.moves)
            return Solution(Verdict.WINNABLE, line, nodes, shortest=proven)
    if line is first.line:
        line, spent = _shorten_ending(position, line, widths[-1], take_backs)
        nodes += spent
    return Solution(Verdict.WINNABLE, line, nodes)


def _shorten_ending(
    position: KlondikePosition, line: Line, width: int, take_backs: bool
) -> tuple[Line, int]:
    """Where the beam loses its way, follow the known win for longer and longer, then try again."""
    nodes = 0
    for eighths in (1, 2, 4, 6):
        opening = line[: len(line) * eighths // 8]
        later = position.play_line(opening)
        sweep = Beam(later, take_backs=take_backs).sweep(width, len(line) - len(opening))
        nodes += len(sweep.trail)
        if sweep.moves:
            return opening + spell_out(later, sweep.moves), nodes
    return line, nodes
