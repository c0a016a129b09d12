"""Klondike verdicts: their speed and shares, against lonelybot where a path to it is given.

    ./run benchmark klondike [--peer PROGRAM] [--deals N] [--list FILE] [RULES_KEY...]

The peer is a program built around lonelybot's ``solve_with_tracking``. Given the draw (1 or 3) as
its argument and a deal on each line of its input, it prints a line for each: the verdict, the
milliseconds of CPU time and the nodes visited. It has no limit on passes, so it sits those out.

Times are CPU time on one thread. Ours include spelling out the line and replaying it in the
engine. The two take turns, so that they share any noise.
"""

import argparse
import subprocess
from collections import Counter
from dataclasses import dataclass, field

import solver
from benchmarks.klondike_deals import add_deal_options, chosen_deals
from benchmarks.solving import Timings
from engine import Cards, KlondikeRules, format_deal
from solver import Verdict

TURN = 50


@dataclass
class Tally:
    timings: Timings = field(default_factory=Timings)
    verdicts: list[Verdict] = field(default_factory=list)
    nodes: int = 0

    def __str__(self) -> str:
        counts, deals = Counter(self.verdicts), len(self.verdicts)
        shares = ", ".join(
            f"{counts[each]} {each} ({counts[each] / deals:.2%})" for each in Verdict
        )
        return f"{shares}\n{'':8}{self.timings}; {self.nodes / deals:,.0f} nodes a deal"


def run_ours(rules: KlondikeRules, deals: list[Cards], tally: Tally) -> None:
    for deal in deals:
        solution = tally.timings.time(solver.solve, rules.start(deal))
        tally.verdicts.append(solution.verdict)
        tally.nodes += solution.nodes


def run_peer(peer: str, rules: KlondikeRules, deals: list[Cards], tally: Tally) -> None:
    text = "".join(f"{format_deal(deal)}\n" for deal in deals)
    output = subprocess.check_output([peer, str(rules.draw)], input=text, text=True)
    for verdict, ms, nodes in map(str.split, output.splitlines()):
        tally.verdicts.append(Verdict(verdict))
        tally.timings.samples.append(float(ms))
        tally.nodes += int(nodes)


def compare(rules: KlondikeRules, deals: list[Cards], peer: str | None) -> None:
    ours, theirs = Tally(), Tally()
    for at in range(0, len(deals), TURN):
        run_ours(rules, deals[at : at + TURN], ours)
        if peer:
            run_peer(peer, rules, deals[at : at + TURN], theirs)
    print(f"{rules.label}\n  ours  {ours}", flush=True)
    if peer:
        ratio = theirs.timings.mean / ours.timings.mean
        print(f"  peer  {theirs}\n  ours is {ratio:.1f}x as fast", flush=True)
        for deal, *verdicts in zip(deals, ours.verdicts, theirs.verdicts, strict=True):
            if set(verdicts) == {Verdict.WINNABLE, Verdict.UNWINNABLE}:
                raise SystemExit(f"The peer disagrees on {format_deal(deal)}")


def main() -> None:
    rule_sets = {rules.key: rules for rules in KlondikeRules.variants()}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer")
    parser.add_argument("rules", nargs="*", help=" or ".join(rule_sets))
    add_deal_options(parser, default=500)
    options = parser.parse_args()
    if unknown := set(options.rules) - set(rule_sets):
        parser.error(f"no such rule set: {', '.join(sorted(unknown))}")
    deals = chosen_deals(options)
    solver.warm_up(KlondikeRules())
    for key in options.rules or rule_sets:
        compare(rule_sets[key], deals, None if rule_sets[key].passes else options.peer)


if __name__ == "__main__":
    main()
