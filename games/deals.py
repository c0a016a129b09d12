"""Turning cards, and what the solver makes of them, into deals."""

import solver
from engine import Cards, Rules, format_deal, format_line
from games import solver_cache
from games.models import Deal
from solver import Grade, Level
from solver.judging import find_fair_deal


def graded(rules: Rules, cards: Cards, grade: Grade) -> Deal:
    """An unsaved deal."""
    return Deal(
        rules_key=rules.key,
        cards=format_deal(cards),
        verdict=grade.solution.verdict,
        line=format_line(grade.solution.line),
        par=grade.par,
        par_proven=grade.solution.shortest,
        plain_win_rate=grade.plain_win_rate,
        level=grade.level or "",
    )


def find_proven(rules: Rules, level: Level | None) -> Deal:
    """An unsaved deal of this level, freshly shuffled and proven winnable."""
    return graded(rules, *solver.find_deal(rules, level))


def find_fair(rules: Rules, level: Level) -> Deal:
    """The same, and one that the pro wins. Only such a deal has the pro's line."""
    found = find_fair_deal(rules, level)
    deal = graded(rules, found.cards, found.grade)
    deal.pro_line = format_line(found.pro_line)
    return deal


def find_numbered(rules: Rules, level: Level | None) -> Deal:
    """A proven deal with a number by which it can be shared, so not for secret deals."""
    number, cards, grade = solver.find_numbered_deal(rules, level)
    deal = graded(rules, cards, grade)
    deal.number = str(number)
    return deal


def numbered(rules: Rules, number: int) -> Deal:
    return brought(rules, solver.numbered_deal(rules, number), number=str(number))


def unchecked(rules: Rules) -> Deal:
    number = solver.random_deal_number()
    return brought(rules, solver.numbered_deal(rules, number), number=str(number), unchecked=True)


def brought(rules: Rules, cards: Cards, number: str = "", unchecked: bool = False) -> Deal:
    """A deal that nobody picked for being winnable. It is solved only if a loss must be told.

    One that is also dealt by level is that same deal, with its par.
    """
    same = Deal.objects.filter(cards=format_deal(cards), rules_key=rules.key)
    pooled = same.filter(pool__in=[Deal.Pool.FRESH, Deal.Pool.DEALT])
    if not unchecked and (known := pooled.first()):
        return known
    if rules.announces_no_win:
        deal = graded(rules, cards, solver_cache.grade(rules, cards))
    else:
        deal = Deal(rules_key=rules.key, cards=format_deal(cards))
    deal.number, deal.unchecked, deal.typed_in = number, unchecked, not number
    deal.save()
    return deal
