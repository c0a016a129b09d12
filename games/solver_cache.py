"""The solver's answers, each found once.

They are kept by the whole position, as ``Position.key`` tells positions apart only within a deal.
"""

import solver
from engine import Cards, Position, Rules
from games.once import known, once
from solver import Grade, Solution, Verdict


def hint(position: Position) -> Solution:
    return once(("hint", position), lambda: solver.hint(position))


def verdict(position: Position, *nodes: int) -> Verdict:
    return once(("verdict", position, *nodes), lambda: solver.verdict(position, *nodes))


def known_verdict(position: Position) -> Verdict | None:
    found: Verdict | None = known(("verdict", position))
    return found


def grade(rules: Rules, cards: Cards) -> Grade:
    return once(("grade", rules, cards), lambda: solver.grade(rules, cards))
