"""Choosing among options by playing them out in rounds, after which the laggards drop out."""

from collections.abc import Sequence

import numpy as np

from solver._pro.lanes import Floats
from solver._pro.outlook import Outlook

MOST_RUNNERS = 6
STANDARD_ERRORS = 1.8


def best_option(outlook: Outlook, merits: Floats, world: int, rounds: Sequence[int]) -> int:
    running = np.argsort(-merits, kind="stable")[:MOST_RUNNERS]
    running = running[merits[running] >= merits[running[0]] - outlook.doubt]
    worths = np.empty((0, len(running)))
    for worlds in rounds:
        if len(running) == 1:
            break
        wins, strokes, consolation = outlook.play_out(running, world + len(worths), worlds)
        # Strokes count only against other wins in the same world, so no win is worse than a loss.
        usual = (wins * strokes).sum(axis=1, keepdims=True) / (
            wins.sum(axis=1, keepdims=True) + 1e-9
        )
        worth = wins * (1 + outlook.stroke * (usual - strokes)) + consolation
        worths = np.concatenate([worths, worth])
        totals = worths.sum(axis=0) + outlook.trust * merits[running]
        order = np.argsort(-totals, kind="stable")
        running, worths, totals = running[order], worths[:, order], totals[order]
        errors = np.sqrt(worths.shape[0] * (worths - worths[:, :1]).var(axis=0))
        close = totals[0] - totals + outlook.slight * len(worths) <= STANDARD_ERRORS * errors
        close[0] = True
        running, worths = running[close], worths[:, close]
    return int(running[0])
