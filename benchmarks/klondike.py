"""Klondike verdicts: their speed and shares, against lonelybot where a path to it is given.

    ./run benchmark klondike [--peer PROGRAM] [--before CHECKOUT] [--deals N] [RULES_KEY...]

The peer is a program built around lonelybot's ``solve_with_tracking``. Given the draw (1 or 3) as
its argument and a deal on each line of its input, it prints a line for each: the verdict, the
milliseconds of CPU time and the nodes visited. It has no limit on passes, so it sits those out.

Times are CPU time on one thread. Those of ``solve`` include spelling out the line and replaying it
in the engine. ``--before`` names a checkout of another release to time as well. All take turns, in
processes of their own, so that they share any noise.
"""

import argparse
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import TypeAlias

from benchmarks.klondike_deals import add_deal_options, chosen_deals
from engine import Cards, KlondikeRules, format_deal
from solver import Verdict

Contender: TypeAlias = Callable[[KlondikeRules, list[Cards]], list[str]]

TIMER = Path(__file__).with_name("klondike_timer.py")
RATIOS = (("verdict", "peer"), ("verdict", "verdict before"), ("solve", "solve before"))
TURN = 50


@dataclass
class Tally:
    verdicts: list[Verdict] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    nodes: int = 0

    def add(self, rows: list[str]) -> None:
        for verdict, ms, nodes in map(str.split, rows):
            self.verdicts.append(Verdict(verdict))
            self.times.append(float(ms))
            self.nodes += int(nodes)

    def __str__(self) -> str:
        times, p99 = self.times, quantiles(self.times, n=100, method="inclusive")[-1]
        nodes = f"; {self.nodes / len(times):,.0f} nodes a deal" if self.nodes else ""
        return (
            f"median {median(times):.4f}, mean {fmean(times):.2f}, p99 {p99:.1f}, "
            f"max {max(times):.0f} ms; {Counter(self.verdicts)[Verdict.WINNABLE]} winnable, "
            f"{Counter(self.verdicts)[Verdict.UNKNOWN]} unknown{nodes}"
        )


def start_timer(checkout: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-B", TIMER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        text=True,
    )


def ask_timer(
    timer: subprocess.Popen[str], question: str, rules: KlondikeRules, deals: list[Cards]
) -> list[str]:
    assert timer.stdin
    assert timer.stdout
    print(question, rules.key, *map(format_deal, deals), sep=",", file=timer.stdin, flush=True)
    return [timer.stdout.readline() for _ in deals]


def ask_peer(peer: str, rules: KlondikeRules, deals: list[Cards]) -> list[str]:
    text = "".join(f"{format_deal(deal)}\n" for deal in deals)
    return subprocess.check_output([peer, str(rules.draw)], input=text, text=True).splitlines()


def compare(rules: KlondikeRules, deals: list[Cards], contenders: dict[str, Contender]) -> None:
    tallies = {name: Tally() for name in contenders if not (name == "peer" and rules.passes)}
    for at in range(0, len(deals), TURN):
        for name, tally in tallies.items():
            tally.add(contenders[name](rules, deals[at : at + TURN]))
    print(f"{rules.label}: {len(deals)} deals")
    for name, tally in tallies.items():
        print(f"  {name:15}{tally}", flush=True)
    for name, rival in RATIOS:
        if rival in tallies:
            ours, theirs = tallies[name].times, tallies[rival].times
            usual, total = median(theirs) / median(ours), sum(theirs) / sum(ours)
            print(f"  {name} against {rival}: {usual:.2f}x at the median, {total:.2f}x in all")
    for deal, *verdicts in zip(deals, *(tally.verdicts for tally in tallies.values()), strict=True):
        if {Verdict.WINNABLE, Verdict.UNWINNABLE} <= set(verdicts):
            raise SystemExit(f"The verdicts disagree on {format_deal(deal)}")


def main() -> None:
    rule_sets = {rules.key: rules for rules in KlondikeRules.variants()}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer")
    parser.add_argument("--before", type=Path)
    parser.add_argument("rules", nargs="*", help=" or ".join(rule_sets))
    add_deal_options(parser, default=500)
    options = parser.parse_args()
    if unknown := set(options.rules) - set(rule_sets):
        parser.error(f"no such rule set: {', '.join(sorted(unknown))}")
    deals = chosen_deals(options)
    contenders: dict[str, Contender] = {}
    with ExitStack() as timers:
        for suffix, checkout in (("", TIMER.parents[1]), (" before", options.before)):
            if checkout:
                timer = timers.enter_context(start_timer(checkout))
                for question in ("verdict", "solve"):
                    contenders[question + suffix] = partial(ask_timer, timer, question)
        if options.peer:
            contenders["peer"] = partial(ask_peer, options.peer)
        for key in options.rules or rule_sets:
            compare(rule_sets[key], deals, contenders)


if __name__ == "__main__":
    main()
