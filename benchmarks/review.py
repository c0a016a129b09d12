"""The CPU time of a review on one core: to the losing move, and to the end.

./run benchmark review [--seed N] [RULES=GAMES ...]

The games are those of a careless player on winnable deals, who now and then undoes a few moves.
Every fourth follows a proven win instead, so that the comparison with par is timed too.
"""

import argparse
import random
import time
from collections import Counter

import solver
from benchmarks.solving import Timings
from engine import RULE_SETS, Action, Attempt, Cards, Entry, Move, Rules, Run
from solver._grading import find_winnable
from solver.judging import Analysis, Findings, Story
from solver.judging._methods import method_of

_DEFAULT_RUNS = ["golf-classic=16", "golf-wrap=8", "klondike-draw1=8", "klondike-draw3=8"]
_CARELESS, _UNDOES = 0.25, 0.04


def _next_moves(run: Run, chance: random.Random) -> tuple[Move, ...]:
    useful = solver.useful_move(run.position, run.unseen)
    plans = method_of(run.rules).plans(run.position, run.unseen)
    if useful and plans and chance.random() < _CARELESS:
        return chance.choice(plans)
    return (useful,) if useful else ()


def careless_game(rules: Rules, deal: Cards, chance: random.Random) -> list[Entry]:
    attempt, log = Attempt(rules, deal), []
    while moves := _next_moves(attempt.run, chance):
        entries = [Entry(Action.MOVE, 0, str(move)) for move in moves]
        if len(attempt.run.steps) > 3 and chance.random() < _UNDOES:
            entries = [Entry(Action.UNDO, 0)] * 3
        for entry in entries:
            attempt.apply(entry)
        log += entries
    return log


def measure(rules: Rules, games: int, seed: int) -> None:
    solver.warm_up(rules)
    chance, outcomes = random.Random(f"{rules.key} {seed}"), Counter[str]()
    first, whole, longest = Timings(), Timings(), Timings()
    for number in range(1, games + 1):
        deal = find_winnable(rules, None, chance)
        win = [Entry(Action.MOVE, 0, str(move)) for move in solver.solve(rules.start(deal)).line]
        log = careless_game(rules, deal, chance) if number % 4 else win
        began, found = time.thread_time(), Findings()
        steps = Analysis(Story(rules, deal, log), found).steps()
        ends = [(time.thread_time() - began) * 1000 for _ in steps]
        first.samples.append(ends[0])
        whole.samples.append((time.thread_time() - began) * 1000)
        longest.samples.append(max(b - a for a, b in zip([0, *ends], ends, strict=False)))
        proof = found.proofs[0]
        named = "losing move named" if proof.losing_move else "not named"
        outcomes["winnable to the end" if proof.winnable > proof.length else named] += 1
    print(f"{rules.key}, {games} games: {dict(outcomes)}")
    print(
        f"  losing move   {first}\n  whole review  {whole}\n  longest step  {longest}", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=_DEFAULT_RUNS)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for run in arguments.runs:
        key, games = run.split("=")
        measure(RULE_SETS[key], int(games), arguments.seed)


if __name__ == "__main__":
    main()
