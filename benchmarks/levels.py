"""Whether the levels rise in difficulty for a second player, and how common each is.

    ./run benchmark levels [--deals N] [--shuffles N] [RULES_KEY...]

The second player shares no code with the plain ones. It follows ``useful_move``, so it looks
ahead, remembers the stock, splits runs and takes cards back, and leaves nothing to chance.
"""

import argparse
import random
from collections import Counter
from itertools import pairwise
from statistics import fmean

import solver
from engine import RULE_SETS, Cards, Rules, Run, shuffled
from solver import Level, Verdict
from solver._grading import find_winnable, level_of


def second_player_wins(rules: Rules, deal: Cards) -> bool:
    run = Run(rules, deal)
    while move := solver.useful_move(run.position, run.unseen):
        run.play(move)
    return run.position.won


def survey(rules: Rules, shuffles: int, chance: random.Random) -> Counter[Verdict | Level | None]:
    """How many shuffles have each verdict, and each level."""
    counts: Counter[Verdict | Level | None] = Counter()
    for _ in range(shuffles):
        start = rules.start(shuffled(chance))
        verdict = solver.verdict(start)
        counts[verdict] += 1
        if verdict is Verdict.WINNABLE:
            counts[level_of(rules, solver.plain_win_rate(start))] += 1
    return counts


def report(rules: Rules, deals: int, shuffles: int, chance: random.Random) -> dict[Level, float]:
    """Prints the rule set's rows, and returns the second player's share of wins by level."""
    counts = survey(rules, shuffles, chance)
    shares = (f"{counts[verdict] / shuffles:.1%} {verdict}" for verdict in Verdict)
    print(f"{rules.title}, {rules.label}: {', '.join(shares)}")
    wins = {}
    for level in solver.levels(rules):
        found = [find_winnable(rules, level, chance) for _ in range(deals)]
        plain = fmean(solver.plain_win_rate(rules.start(deal)) for deal in found)
        wins[level] = fmean(second_player_wins(rules, deal) for deal in found)
        low, high = solver.level_band(rules, level)
        print(
            f"  {level:7} band {low:5.1%} to {high:6.1%}, {counts[level] / shuffles:5.1%} of "
            f"shuffles, plain player {plain:5.1%}, second player {wins[level]:5.1%}",
            flush=True,
        )
    return wins


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the levels with a second player.")
    parser.add_argument("rule_sets", nargs="*", metavar="RULES_KEY", help=", ".join(RULE_SETS))
    parser.add_argument("--deals", type=int, default=200, help="for each level")
    parser.add_argument("--shuffles", type=int, default=100, help="for each rule set's shares")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    wins: dict[tuple[Rules, Level], float] = {}
    for key in arguments.rule_sets or RULE_SETS:
        rules, chance = RULE_SETS[key], random.Random(arguments.seed)
        by_level = report(rules, arguments.deals, arguments.shuffles, chance)
        wins |= {(rules, level): share for level, share in by_level.items()}
    if arguments.deals == 1:  # Only the shares were wanted: one deal shows no order.
        return
    for rules in {rules for rules, _ in wins}:
        ladder = [(solver.rules_for_level(rules, level), level) for level in Level]
        shares = [wins[rung] for rung in ladder if rung in wins]
        if any(easier <= harder for easier, harder in pairwise(shares)):
            raise SystemExit(f"{rules.key}: the second player's wins do not fall at every level.")
    print("The second player's wins fall from Easy to Expert.")


if __name__ == "__main__":
    main()
