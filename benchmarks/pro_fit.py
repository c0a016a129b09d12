"""Fit the pro's Klondike networks by self-play, starting from the current weights if there are any.

./run benchmark pro_fit RULES_KEY [--seconds N] [--rate R] [--start RULES_KEY]

It plays each deal a few times, and leans towards the moves of the games that went best.
"""

import argparse
import random
import time
from functools import partial
from math import exp, sqrt
from typing import NamedTuple, cast

import numba
import numpy as np

from engine import DECK, RULE_SETS, KlondikePosition, KlondikeRules, Rules
from solver._jit import Function, typed
from solver._klondike.layout import INDEX
from solver._klondike.masks import CARDS
from solver._pro import klondike, klondike_game, klondike_policy
from solver._pro.lanes import Floats, Words
from solver._pro.network import WIDTH, weights_file
from solver._pro.worlds import imagine

GAMES_OF_A_DEAL = 4
DEALS = 48  # In a batch.
_CURIOSITY = 0.004  # The reward for keeping choices open, without which learning stalls.
_MOST_ROWS = 20_000
_KEYS = [rules.key for rules in KlondikeRules.variants()]


def compiled(function: Function) -> Function:
    """Not cached, as a kernel is, since a change to the policy would not be noticed."""
    options = {"error_model": "numpy", "fastmath": True, "_nrt": False, "forceinline": True}
    return cast(Function, numba.njit(**options)(function))


class Work(NamedTuple):
    """Room for the kernels, which allocate nothing."""

    options: Words = np.zeros(256, np.int64)
    merits: Floats = np.zeros(256, np.float32)
    rows: Words = np.zeros(_MOST_ROWS * klondike_policy.FEATURES, np.int64)
    pulls: Floats = np.zeros((_MOST_ROWS, 2), np.float32)
    ends: Words = np.zeros(GAMES_OF_A_DEAL + 1, np.int64)
    results: Floats = np.zeros((GAMES_OF_A_DEAL, 2), np.float32)
    sums: Floats = np.zeros(WIDTH, np.float32)


@compiled
def add_gradient(
    network: Floats, gradient: Floats, features: Words, by: float, sums: Floats
) -> None:
    width = len(sums)
    for at in range(width):
        sums[at] = 0
    for row in features:
        for at in range(width):
            sums[at] += network[row, at]
    for at in range(width):
        gradient[-1, at] += by * max(sums[at], 0)
        sums[at] = by * network[-1, at] * (sums[at] > 0)
    for row in features:
        for at in range(width):
            gradient[row, at] += sums[at]


@compiled
def climb(network: Floats, gradient: Floats, moments: Floats, rate: float) -> None:
    """One step of Adam, for the rows that the batch touched."""
    for row in range(len(network)):
        touched = False
        for at in range(network.shape[1]):
            touched |= gradient[row, at] != 0
        for at in range(network.shape[1] if touched else 0):
            slope = gradient[row, at]
            mean = moments[0, row, at] = (
                np.float32(0.8) * moments[0, row, at] + np.float32(0.2) * slope
            )
            square = moments[1, row, at] = (
                np.float32(0.995) * moments[1, row, at] + np.float32(0.005) * slope * slope
            )
            network[row, at] += np.float32(rate) * mean / (sqrt(square) + np.float32(0.02))
            gradient[row, at] = 0


@compiled
def choose(merits: Floats, pulls: Floats) -> int:
    """Pick by lot. Note how each merit would make that pick likelier, and the lot more even."""
    top, total, mean = merits[0], 0.0, 0.0
    for merit in merits:
        top = max(top, merit)
    for at, merit in enumerate(merits):
        pulls[at, 0] = exp(merit - top)
        total, mean = total + pulls[at, 0], mean + pulls[at, 0] * merit
    left, choice = random.random() * total, 0
    for at in range(len(merits) - 1):
        left -= pulls[at, 0]
        choice += left > 0
    for at, merit in enumerate(merits):
        share = pulls[at, 0] / total
        pulls[at, 0], pulls[at, 1] = (at == choice) - share, share * (mean / total - merit)
    return choice


@compiled
def play_batch(
    table: Words,
    cards: Words,
    network: Floats,
    gradient: Floats,
    work: Work,
    stroke: float,
    world: int,
) -> tuple[float, float]:
    moves, merits, rows, pulls, ends, results, sums = work
    size, wins, strokes = klondike_policy.FEATURES, 0, 0
    for deal in range(DEALS):
        imagine(cards, world + deal, table[klondike_game.REALLY :])
        used, winners, length, usual = typed(0), 0, 0, 0.0
        for each in range(GAMES_OF_A_DEAL):
            game = klondike_game.deal(table)
            while True:
                count = klondike_policy.weigh(
                    table, game, network, moves, merits, rows[used * size :]
                )
                if not count:
                    break
                choice = 0
                if count > 1:
                    choice = choose(merits[:count], pulls[used:])
                    used += count
                game = klondike_policy.play(table, game, moves[choice])
            won = game.home == CARDS
            results[each, 0], results[each, 1] = won - 0.01 * game.hidden, won * game.strokes
            ends[each + 1], winners, length = used, winners + won, length + won * game.strokes
            usual += results[each, 0] / GAMES_OF_A_DEAL
        wins, strokes = wins + winners, strokes + length
        for each in range(GAMES_OF_A_DEAL):
            saved = length / winners - results[each, 1] if results[each, 1] else 0.0
            for at in range(ends[each], ends[each + 1]):
                by = pulls[at, 0] * (results[each, 0] - usual + stroke * saved)
                by += pulls[at, 1] * _CURIOSITY
                if abs(by) > 0.02 * random.random():  # Slight pulls are sampled, to save time.
                    by = np.sign(by) * max(abs(by), 0.02)
                    add_gradient(network, gradient, rows[at * size : (at + 1) * size], by, sums)
    return wins / (DEALS * GAMES_OF_A_DEAL), strokes / max(wins, 1)


def first_weights(rules: Rules) -> Floats:
    if weights_file(rules).exists():
        return np.array(np.load(weights_file(rules))["weights"], np.float32)
    network = np.zeros((klondike_policy.ROWS, WIDTH), np.float32)
    network[-1] = np.resize([0.3, -0.3], WIDTH)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=_KEYS)
    parser.add_argument("--start", choices=_KEYS, help="begin from these rules' weights")
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time")
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--stroke", type=float, default=0.01, help="the share of a win it costs")
    arguments = parser.parse_args()
    rules = RULE_SETS[arguments.rules]
    network = first_weights(RULE_SETS[arguments.start or arguments.rules])
    # Rows start apart, so that the sums learn different things. Those never used are not stored.
    unused = ~network.any(axis=1)
    network[unused] = np.random.default_rng(1).normal(0.005, 0.05, (unused.sum(), WIDTH))
    gradient, moments = np.zeros_like(network), np.zeros((2, *network.shape), np.float32)
    start = cast(KlondikePosition, rules.start(DECK))
    table, cards = (
        klondike.lay_out(start, frozenset(start.face_down())),
        np.array([*INDEX.values()]),
    )
    batch = partial(play_batch, table, cards, network, gradient, Work(), arguments.stroke)
    batch(0)
    began = time.process_time()
    for tenth in range(1, 11):
        results = []
        while (done := (time.process_time() - began) / arguments.seconds) < tenth / 10:
            results.append(batch(random.getrandbits(62)))
            climb(network, gradient, moments, arguments.rate * min(1, 1.55 - 1.5 * done))
        wins, strokes = np.mean(results, axis=0)
        print(
            f"{len(results) * DEALS * GAMES_OF_A_DEAL} games: {wins:.1%} in {strokes:.1f}",
            flush=True,
        )
        used = ~unused | moments[1].any(axis=1)
        np.savez_compressed(
            weights_file(rules), weights=(network * used[:, None]).astype(np.float16)
        )


if __name__ == "__main__":
    main()
