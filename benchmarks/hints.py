"""The time a hint takes off the stored line, from positions of random play.

./run benchmark hints [--positions N] [RULES_KEY...]
"""

import argparse
import random
from collections import Counter

import solver
from benchmarks.solving import Timings, random_play
from engine import RULE_SETS, Rules, shuffled
from solver import Verdict

MOST_MOVES = {"golf": 30, "klondike": 100}


def report(rules: Rules, positions: int, chance: random.Random) -> None:
    solver.warm_up(rules)
    hints, guesses = Timings(), Timings()
    verdicts: Counter[Verdict] = Counter()
    for _ in range(positions):
        moves = chance.randint(1, MOST_MOVES[rules.game])
        run = random_play(rules, shuffled(chance), moves, chance)
        verdicts[hints.time(solver.hint, run.position).verdict] += 1
        guesses.time(solver.useful_move, run.position, run.unseen)
    shares = (f"{verdicts[verdict] / positions:.1%} {verdict}" for verdict in Verdict)
    print(f"{rules.title}, {rules.label}: {', '.join(shares)}")
    print(f"  hint         {hints}\n  useful move  {guesses}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time hints from positions of random play.")
    parser.add_argument("rule_sets", nargs="*", metavar="RULES_KEY", help=", ".join(RULE_SETS))
    parser.add_argument("--positions", type=int, default=300, help="for each rule set")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    for key in arguments.rule_sets or RULE_SETS:
        report(RULE_SETS[key], arguments.positions, random.Random(arguments.seed))


if __name__ == "__main__":
    main()
