"""How often a player who follows fair hints wins, against the plain player on the same shuffles.

./run benchmark fair_hints [--seed N] [RULES=DEALS ...]
"""

import argparse
import random
from math import sqrt
from statistics import fmean, stdev

import solver
from benchmarks.solving import Timings
from engine import RULE_SETS, Cards, Rules, Run, shuffled
from solver import Verdict
from solver.judging import Sight, fair_plan
from solver.judging._methods import method_of

Z_95 = 1.96


def follow_hints(rules: Rules, deal: Cards, timings: Timings) -> bool:
    """The game is cut short once it is proven lost, which saves time and changes no result."""
    run, nodes = Run(rules, deal), method_of(rules).hint_nodes
    while solver.verdict(run.position, nodes) is not Verdict.UNWINNABLE:
        plan = timings.time(fair_plan, Sight.of(run.position, run.unseen))
        if not plan:
            break
        for move in plan:
            run.play(move)
    return run.position.won


def wilson(wins: int, games: int) -> str:
    middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return f"{wins / games:.1%} ({middle - reach:.1%} to {middle + reach:.1%})"


def mean_and_interval(values: list[float]) -> str:
    mean, reach = fmean(values), Z_95 * stdev(values) / sqrt(len(values))
    return f"{mean:.1%} ({mean - reach:.1%} to {mean + reach:.1%})"


def compare(rules: Rules, games: int, seed: int) -> None:
    solver.warm_up(rules)
    chance, timings = random.Random(f"{rules.key} {seed}"), Timings()
    deals = [shuffled(chance) for _ in range(games)]
    plain = [solver.plain_win_rate(rules.start(deal)) for deal in deals]
    fair = [follow_hints(rules, deal, timings) for deal in deals]
    leads = [won - rate for won, rate in zip(fair, plain, strict=True)]
    print(f"{rules.key}, {games} shuffles, with 95% intervals")
    print(f"  fair hints    {wilson(sum(fair), games)}")
    print(f"  plain player  {mean_and_interval(plain)}")
    print(f"  difference    {mean_and_interval(leads)}")
    print(f"  a hint        {timings}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=["golf-classic=500", "klondike-draw3=100"])
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for run in arguments.runs:
        key, games = run.split("=")
        compare(RULE_SETS[key], int(games), arguments.seed)


if __name__ == "__main__":
    main()
