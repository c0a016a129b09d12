"""The pro on fresh shuffles. Brackets hold 95% intervals, and times are CPU time.

./run benchmark pro wins|odds|fair|cost [RULES=DEALS ...] [--seed N] [--before CHECKOUT]
"""

import argparse
import random
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from statistics import fmean, median

import solver
from engine import RULE_SETS, Cards, Rules, Run, format_deal, shuffled
from solver import Level, Verdict
from solver._grading import find_winnable
from solver.judging import Effort, Sight, fair_line, honest_odds, pro_try

Z_95 = 1.96
FRESH_SEEDS = (1001, 1002)  # Not among those that choose a fair deal.
_REPORT_EVERY = 100
_PROOF_NODES = 5_000

# Run in each checkout, so it uses only what every release has.
_FOLLOW_HINTS = """
import sys, time, solver
from engine import RULE_SETS, Run, parse_deal
from solver.judging import Sight, fair_plan
rules = RULE_SETS[sys.argv[1]]
solver.warm_up(rules)
began, wins = time.process_time(), 0
for deal in sys.stdin:
    run = Run(rules, parse_deal(deal))
    while plan := fair_plan(Sight.of(run.position, run.unseen)):
        for move in plan:
            run.play(move)
    wins += run.position.won
print(time.process_time() - began, wins)
"""


def wilson(wins: int, games: int) -> str:
    middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return f"{wins / games:.1%} ({middle - reach:.1%} to {middle + reach:.1%}) of {games}"


def shuffles(rules: Rules, count: int, seed: int) -> Iterator[Cards]:
    chance = random.Random(f"{rules.key} {seed}")
    return (shuffled(chance) for _ in range(count))


def wins(rules: Rules, count: int, options: argparse.Namespace) -> None:
    """A shuffle that is proven lost counts as a loss without being played."""
    won, seconds, over_par = 0, [], list[float]()
    for number, deal in enumerate(shuffles(rules, count, options.seed), 1):
        start = rules.start(deal)
        if solver.verdict(start, _PROOF_NODES) is not Verdict.UNWINNABLE:
            began = time.process_time()
            game = pro_try(rules, deal, number, options.effort)
            seconds.append(time.process_time() - began)
            won += game.won
            if game.won and len(over_par) < options.pars:
                over_par.append(len(game.line) / len(solver.shortest(start).line) - 1)
        if number % _REPORT_EVERY == 0 or number == count:
            par = f"; median {median(over_par):.1%} over par in {len(over_par)}" if over_par else ""
            print(f"  wins {wilson(won, number)}; {fmean(seconds) * 1000:.0f} ms a game{par}")


def odds(rules: Rules, count: int, options: argparse.Namespace) -> None:
    """The chance given at every eighth move with cards unseen, against how the game then went."""
    fifths, seconds = defaultdict[int, list[tuple[float, bool]]](list), []
    for number, deal in enumerate(shuffles(rules, count, options.seed)):
        game, run = pro_try(rules, deal, number), Run(rules, deal)
        for move in game.line:
            if run.strokes % 8 == number % 8 and len(run.unseen) > 1:
                began = time.process_time()
                chance = honest_odds(Sight.of(run.position, run.unseen), [()], seed=number)[
                    0
                ].chance
                seconds.append(time.process_time() - began)
                fifths[min(int(chance * 5), 4)].append((chance, game.won))
            run.play(move)
    for _, cases in sorted(fifths.items()):
        said, won = map(fmean, zip(*cases, strict=True))
        print(f"  said {said:.0%}, won {won:.0%}, in {len(cases)} positions")
    print(f"  {fmean(seconds) * 1000:.1f} ms a plan")


def fair(rules: Rules, count: int, options: argparse.Namespace) -> None:
    """Medium deals, all of them and the fair ones, tried again by the pro and by weaker players."""
    chance = random.Random(f"{rules.key} {options.seed}")
    medium, fair = defaultdict[str, list[bool]](list), defaultdict[str, list[bool]](list)
    found = tried = 0
    seconds = 0.0
    while found < count:
        began = time.process_time()
        deal = find_winnable(rules, Level.MEDIUM, chance)
        is_fair = fair_line(rules, deal) is not None
        seconds += time.process_time() - began
        for player, won in _players(rules, deal) if is_fair or tried < count else ():
            medium[player] += [won] * (tried < count)
            fair[player] += [won] * is_fair
        found, tried = found + is_fair, tried + 1
        if is_fair and (found % 10 == 0 or found == count):
            print(f"  {found} fair of {tried} Medium; {seconds / found:.1f} s to find one")
            for player in medium:
                shares = (wilson(sum(each[player]), len(each[player])) for each in (medium, fair))
                print(f"    {player:12}", "Medium {}, fair {}".format(*shares))


def _players(rules: Rules, deal: Cards) -> Iterator[tuple[str, bool]]:
    for seed in FRESH_SEEDS:
        yield "pro", pro_try(rules, deal, seed).won
    yield "quick", pro_try(rules, deal, FRESH_SEEDS[0], Effort.QUICK).won
    run = Run(rules, deal)
    while move := solver.useful_move(run.position, run.unseen):
        run.play(move)
    yield "useful_move", run.position.won


def cost(rules: Rules, count: int, options: argparse.Namespace) -> None:
    """Following fair hints to the end, here and in another checkout, on the same shuffles."""
    deals = "\n".join(map(format_deal, shuffles(rules, count, options.seed)))
    times = []
    for checkout in (".", options.before):
        command = [sys.executable, "-B", "-c", _FOLLOW_HINTS, rules.key]
        answer = subprocess.check_output(command, input=deals, cwd=checkout, text=True)
        seconds, won = answer.split()
        times.append(float(seconds) / count)
        print(f"  {checkout}: {times[-1] * 1000:.0f} ms a game, wins {wilson(int(won), count)}")
    print(f"  ratio {times[0] / times[1]:.3f}")


def main() -> None:
    parts = {part.__name__: part for part in (wins, odds, fair, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("runs", nargs="+", metavar="RULES=DEALS")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=Effort, default=Effort.PRO, help="for wins")
    parser.add_argument("--pars", type=int, default=100, help="how many wins to hold against par")
    parser.add_argument("--before", help="for cost: a checkout to compare with")
    options = parser.parse_args()
    if options.part == "cost" and not options.before:
        parser.error("cost needs --before")
    for run in options.runs:
        key, count = run.split("=")
        print(key)
        solver.warm_up(RULE_SETS[key])
        parts[options.part](RULE_SETS[key], int(count), options)


if __name__ == "__main__":
    main()
