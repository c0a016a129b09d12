"""Levels: which a rule set has, which a deal is, and finding a deal of one."""

import random

from engine import DECK, SOLITAIRES, Cards, MalformedError, Move, Position, Rules, shuffled
from solver.bands import Band
from solver.registry import solitaire_of
from solver.results import Grade, Level, Verdict
from solver.search import hint, plain_win_rate, shortest, solve, verdict


def levels(rules: Rules) -> tuple[Level, ...]:
    return tuple(solitaire_of(rules).bands[rules])


def level_band(rules: Rules, level: Level) -> Band:
    """The plain player's win rates, as (low, high), that make this level."""
    if level not in levels(rules):
        raise MalformedError(f"{rules.title} ({rules.label}) has no {level} level.")
    return solitaire_of(rules).bands[rules][level]


def rules_for_level(rules: Rules, level: Level) -> Rules:
    """These rules if they have the level, or else the same game's rule set that does."""
    for candidate in (rules, *rules.variants()):
        if level in levels(candidate):
            return candidate
    raise MalformedError(f"{rules.title} has no {level} level.")


def level_of(rules: Rules, rate: float) -> Level | None:
    """The level of a winnable deal that the plain player wins at this rate."""
    return next((level for level in levels(rules) if level_band(rules, level).holds(rate)), None)


def grade(rules: Rules, deal: Cards, nodes: int | None = None) -> Grade:
    """Par, the plain player's win rate and the level. Only a proven win has a level."""
    start = rules.start(deal)
    solution, rate = shortest(start, nodes), plain_win_rate(start)
    level = level_of(rules, rate) if solution.verdict is Verdict.WINNABLE else None
    return Grade(solution, rate, level)


def find_winnable(rules: Rules, level: Level | None, chance: random.Random | None = None) -> Cards:
    """Shuffle until a deal of this level, or of any, can be won without a take-back."""
    band = Band(0, 1) if level is None else level_band(rules, level)
    nodes = solitaire_of(rules).dealing_nodes
    while True:
        deal = shuffled(chance)
        start = rules.start(deal)
        if level is not None and not band.holds(plain_win_rate(start)):
            continue
        if solve(start, nodes, take_backs=False).verdict is Verdict.WINNABLE:
            return deal


def find_deal(
    rules: Rules, level: Level | None, chance: random.Random | None = None
) -> tuple[Cards, Grade]:
    """A winnable deal of this level, or of any, whose par line takes no card back."""
    while True:
        deal = find_winnable(rules, level, chance)
        found = grade(rules, deal)
        if found.par is not None and not _takes_back(rules.start(deal), found.solution.line):
            return deal, found


def _takes_back(position: Position, line: tuple[Move, ...]) -> bool:
    for move in line:
        before, position = position, position.play(move)
        if position.cards_left > before.cards_left:
            return True
    return False


def warm_up(*rule_sets: Rules) -> None:
    """Compile or load the kernels of these rule sets, or of every game."""
    for rules in rule_sets or [kind() for kind in SOLITAIRES.values()]:
        # A nearly finished game would skip some of the searches.
        start = rules.start(shuffled(random.Random(len(DECK))))
        for question in (verdict, solve, hint, plain_win_rate):
            question(start)
        shortest(start, 10_000)
