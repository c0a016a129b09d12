"""The CPU time of a review on one core: to the losing move, and to the end.

    ./run benchmark review [--beside CHECKOUT [--keep FILE]] [--seed N] [RULES=GAMES ...]

The checkouts take turns at the same games, each in a process of its own. ``--keep`` stores the
games with the other checkout's times, so that a later run need not time it again.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from benchmarks.review_games import timed_game
from engine import RULE_SETS, format_deal

Timer: TypeAlias = subprocess.Popen[str]
Timed: TypeAlias = dict[str, Any]

_HERE = Path(__file__).resolve().parent
_PARTS = {"first": "losing move", "whole": "whole review", "longest": "longest step"}


@contextmanager
def timer_for(checkout: Path) -> Iterator[Timer]:
    with subprocess.Popen(
        [sys.executable, "-B", _HERE / "review_timer.py"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        text=True,
    ) as timer:
        yield timer


def ask(timer: Timer, game: str) -> Timed:
    assert timer.stdin
    assert timer.stdout
    print(game, file=timer.stdin, flush=True)
    return {"game": game, **json.loads(timer.stdout.readline())}


def written_game(key: str, number: int, seed: int) -> str:
    deal, log = timed_game(RULE_SETS[key], number, seed)
    return f"{key},{format_deal(deal)},{' '.join(each.move or 'undo' for each in log)}"


def show(key: str, ours: list[Timed], theirs: list[Timed]) -> None:
    print(f"{key}, {len(ours)} games; milliseconds at p50, p95 and the worst")
    for part, name in _PARTS.items():
        mine, *other = (
            np.percentile([1000 * each[part] for each in times], (50, 95, 100))
            for times in (ours, theirs)
            if times
        )
        beside = (
            f"; beside {other[0].round()}; {mine[1] / other[0][1]:.3f}× at p95" if other else ""
        )
        print(f"  {name:14}{mine.round()}{beside}", flush=True)
    if theirs:
        pairs = [
            pair
            for one, two in zip(ours, theirs, strict=True)
            for pair in zip(one["losing_moves"], two["losing_moves"], strict=True)
            if pair[1]
        ]
        same = sum(mine == other for mine, other in pairs)
        print(f"  names {same} of the {len(pairs)} losing moves that the other checkout names")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=[f"{key}=50" for key in RULE_SETS])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--beside", type=Path, help="another checkout, to compare with")
    parser.add_argument("--keep", type=Path, help="a file for its games and times")
    options = parser.parse_args()
    keep = options.keep
    kept: dict[str, Timed] = json.loads(keep.read_text()) if keep and keep.exists() else {}
    with timer_for(_HERE.parent) as timer, timer_for(options.beside or _HERE.parent) as other:
        for key, count in (run.split("=") for run in options.runs):
            ours, theirs = [], []
            for number in range(1, int(count) + 1):
                name = f"{key} {options.seed} {number}"
                game = (
                    kept[name]["game"] if name in kept else written_game(key, number, options.seed)
                )
                ours.append(ask(timer, game))
                if options.beside:
                    kept[name] = kept.get(name) or ask(other, game)
                    theirs.append(kept[name])
                    if keep:
                        keep.write_text(json.dumps(kept))
            show(key, ours, theirs)


if __name__ == "__main__":
    main()
