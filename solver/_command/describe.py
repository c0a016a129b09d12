"""A deal and its solution, written for someone with real cards."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

from engine import FOUNDATION, Card, Line, Move, Position
from solver import Grade, Solution, Verdict
from solver._readers.captions import FACE_DOWN_NOTE, FREE_CARD_NOTE
from solver.judging import Try

_CELL = 6
_WIDTH = 79
_VERDICTS = {
    Verdict.UNWINNABLE: "Unwinnable: no line of play wins this deal.",
    Verdict.UNKNOWN: "Unknown: the search ran out of nodes. A larger --nodes may decide it.",
}


def describe(label: str, start: Position, solution: Solution, found: Grade | None) -> str:
    printable = "".join(char if char.isprintable() else "?" for char in label)
    lines = [f"{start.rules.title} ({start.rules.label}), deal {printable}", ""]
    lines += (*_layout(start), "")
    lines.append(_VERDICTS.get(solution.verdict) or f"Winnable in {len(solution.line)} moves.")
    if found:
        lines.append(_grade(found))
    return "\n".join((*lines, *_steps(start, solution.line), ""))


def describe_try(start: Position, pro: Try) -> str:
    ending = "wins in" if pro.won else "is stuck after"
    headline = f"The pro, who sees no hidden card, {ending} {len(pro.line)} moves."
    return "\n".join((headline, *_steps(start, pro.line), ""))


def _grade(found: Grade) -> str:
    text = f"The plain player wins {found.plain_win_rate:.1%}. Level: {found.level or 'none'}."
    if found.par is None:
        return text
    return f"Par {found.par} ({'proven' if found.solution.shortest else 'best known'}). {text}"


def _layout(start: Position) -> Iterator[str]:
    face_down = set(start.face_down())
    columns = [
        [f" {number}", *(f"({card})" if card in face_down else f" {card}" for card in pile)]
        for number, pile in enumerate(start.piles, 1)
    ]
    for row in zip_longest(*columns, fillvalue=""):
        yield "".join(cell.ljust(_CELL) for cell in row).rstrip()
    yield ""
    yield FREE_CARD_NOTE
    if any(face_down.intersection(pile) for pile in start.piles):
        yield FACE_DOWN_NOTE
    if start.waste:
        yield f"On the pile: {start.waste[-1]}"
    stock = f"To draw, from the top: {' '.join(start.stock)}"
    yield from textwrap.wrap(stock, _WIDTH, subsequent_indent="  ")


def _steps(position: Position, line: Line) -> Iterator[str]:
    for number, move in enumerate(line, 1):
        after = position.play(move)
        yield f"{number:4}. {_step(position, move, after)}"
        position = after


def _step(before: Position, move: Move, after: Position) -> str:
    if move.card is None:
        return f"Draw, showing {after.waste[-1]}" if before.stock else "Turn the waste over"
    text = f"{_cards_moved(before, move.card)} to {_target(before, move)}"
    turned = set(before.face_down()).difference(after.face_down())
    return f"{text}; turn up {' and '.join(sorted(turned))}" if turned else text


def _cards_moved(before: Position, card: Card) -> str:
    for number, pile in enumerate(before.piles, 1):
        if card in pile:
            run = card if pile[-1] == card else f"The run {card} to {pile[-1]}"
            return f"{run} from column {number}"
    return f"{card} from {'the waste' if card in before.waste else 'its foundation'}"


def _target(before: Position, move: Move) -> str:
    if move.target is None:
        return "the pile"
    if move.target == FOUNDATION:
        return "its foundation"
    pile = before.piles[move.target]
    return f"column {move.target + 1}" + (f", on {pile[-1]}" if pile else ", which is empty")
