"""Levels: which a rule set has, which a deal is, and finding a deal of one."""

import random

from engine import DECK, SOLITAIRES, Cards, MalformedError, Move, Position, Rules, shuffled
from solver._bands import Band
from solver._numbered import numbered_deal, random_deal_number
from solver._registry import solitaire_of
from solver._results import Grade, Level, Verdict
from solver._search import hint, plain_win_rate, shortest, solve, verdict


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


def find_deal(
    rules: Rules, level: Level | None, chance: random.Random | None = None
) -> tuple[Cards, Grade]:
    """A winnable shuffle of this level, or of any, whose par line takes no card back."""
    while True:
        deal = shuffled(chance)
        if found := _grade_if_fit(rules, level, deal):
            return deal, found


def find_numbered_deal(
    rules: Rules, level: Level | None, chance: random.Random | None = None
) -> tuple[int, Cards, Grade]:
    """As ``find_deal``, but with a number, from which anyone can work out the hidden cards."""
    while True:
        number = random_deal_number(chance)
        deal = numbered_deal(rules, number)
        if found := _grade_if_fit(rules, level, deal):
            return number, deal, found


def find_winnable(rules: Rules, level: Level | None, chance: random.Random | None = None) -> Cards:
    """As ``find_deal``, without the cost of par."""
    while not _is_winnable_at(rules, level, deal := shuffled(chance)):
        pass
    return deal


def _is_winnable_at(rules: Rules, level: Level | None, deal: Cards) -> bool:
    start = rules.start(deal)
    if level is not None and not level_band(rules, level).holds(plain_win_rate(start)):
        return False
    proof = solve(start, solitaire_of(rules).dealing_nodes, take_backs=False)
    return proof.verdict is Verdict.WINNABLE


def _grade_if_fit(rules: Rules, level: Level | None, deal: Cards) -> Grade | None:
    return grade_without_take_backs(rules, deal) if _is_winnable_at(rules, level, deal) else None


def grade_without_take_backs(rules: Rules, deal: Cards) -> Grade | None:
    found = grade(rules, deal)
    fit = found.par is not None and not takes_back(rules.start(deal), found.solution.line)
    return found if fit else None


def takes_back(position: Position, line: tuple[Move, ...]) -> bool:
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
        if pro := solitaire_of(rules).pro:
            pro.Outlook(start, frozenset(start.face_down())).chances(0, 1)
