"""What the benchmarks of the solver's public functions share."""

import random
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

import numpy as np

from engine import Cards, Rules, Run

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Timings:
    """Milliseconds of this thread's CPU time, which other work on the machine disturbs least."""

    def __init__(self) -> None:
        self.samples: list[float] = []

    def time(
        self, call: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        began = time.thread_time()
        result = call(*args, **kwargs)
        self.samples.append((time.thread_time() - began) * 1000)
        return result

    @property
    def mean(self) -> float:
        return float(np.mean(self.samples))

    def __str__(self) -> str:
        marks = np.percentile(self.samples, (50, 95, 99, 100))
        return "mean {:.2f}, p50 {:.2f}, p95 {:.2f}, p99 {:.2f}, max {:.2f} ms".format(
            self.mean, *marks
        )


def random_play(rules: Rules, deal: Cards, moves: int, chance: random.Random) -> Run:
    """A run after this many legal moves chosen at random, or as many as there were."""
    run = Run(rules, deal)
    while len(run.steps) < moves and (legal := list(run.position.legal_moves())):
        run.play(chance.choice(legal))
    return run
