"""The games that the review's benchmarks look at."""

import random

import solver
from engine import Action, Attempt, Cards, Entry, Move, Rules, Run
from solver._grading import find_winnable
from solver.judging._methods import method_of

_CARELESS, _UNDOES = 0.25, 0.04


def _next_moves(run: Run, chance: random.Random) -> tuple[Move, ...]:
    useful = solver.useful_move(run.position, run.unseen)
    plans = method_of(run.rules).plans(run.position, run.unseen)
    if useful and plans and chance.random() < _CARELESS:
        return chance.choice(plans)
    return (useful,) if useful else ()


def careless_game(rules: Rules, deal: Cards, chance: random.Random) -> list[Entry]:
    """Mostly the obvious move, now and then any plan, and sometimes three moves undone."""
    attempt, log = Attempt(rules, deal), []
    while moves := _next_moves(attempt.run, chance):
        entries = [Entry(Action.MOVE, 0, str(move)) for move in moves]
        if len(attempt.run.steps) > 3 and chance.random() < _UNDOES:
            entries = [Entry(Action.UNDO, 0)] * 3
        for entry in entries:
            attempt.apply(entry)
        log += entries
    return log


def timed_game(rules: Rules, number: int, seed: int) -> tuple[Cards, list[Entry]]:
    """A careless game of a winnable deal. Every fourth follows a proven win instead."""
    chance = random.Random(f"{rules.key} {seed} {number}")
    deal = find_winnable(rules, None, chance)
    if number % 4:
        return deal, careless_game(rules, deal, chance)
    return deal, [Entry(Action.MOVE, 0, str(move)) for move in solver.solve(rules.start(deal)).line]
