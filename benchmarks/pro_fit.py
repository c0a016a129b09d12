"""Fit the pro's networks by self-play, starting from the current weights if there are any.

./run benchmark pro_fit RULES_KEY [--seconds N] [--rate R] [--start RULES_KEY]

Klondike's learns which move to make, by policy gradient over games of the same deal. Golf's learns
the chance of a win, by temporal differences.
"""

import argparse
import random
import time
from collections.abc import Iterator
from math import exp, sqrt
from typing import NamedTuple

import numba
import numpy as np

from engine import DECK, RULE_SETS, GolfRules, Rules
from solver._jit import typed
from solver._klondike.layout import INDEX
from solver._klondike.masks import CARDS
from solver._pro import golf, golf_policy, klondike, klondike_game, klondike_policy
from solver._pro.network import WIDTH, Floats, Words, weights_file
from solver._pro.worlds import imagine

GAMES_OF_A_DEAL = 4
DEALS = 48  # In a batch.
_TRACE = 0.6  # How much of a later surprise is passed back, for each draw.
_MOST_ROWS = 20_000

compiled = numba.njit(error_model="numpy", fastmath=True, _nrt=False, forceinline=True)


class Work(NamedTuple):
    """Room for the kernels, which allocate nothing."""

    options: Words = np.zeros(256, np.int64)
    merits: Floats = np.zeros(256, np.float32)
    rows: Words = np.zeros(_MOST_ROWS * golf_policy.FEATURES, np.int64)
    pulls: Floats = np.zeros(_MOST_ROWS, np.float32)
    marks: Words = np.zeros(52, np.int64)
    results: Floats = np.zeros((17, 2), np.float32)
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
def klondike_batch(
    table: Words,
    cards: Words,
    network: Floats,
    gradient: Floats,
    work: Work,
    world: int,
    stroke: float,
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
                    top, total = merits[0], 0.0
                    for at in range(count):
                        top = max(top, merits[at])
                    for at in range(count):
                        merits[at] = exp(merits[at] - top)
                        total += merits[at]
                    left = random.random() * total
                    while choice < count - 1 and (left := left - merits[choice]) > 0:
                        choice += 1
                    for at in range(count):
                        pulls[used + at] = (at == choice) - merits[at] / total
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
                by = pulls[at] * (results[each, 0] - usual + stroke * saved)
                if abs(by) > 0.02 * random.random():  # Slight pulls are sampled, to save time.
                    by = np.sign(by) * max(abs(by), 0.02)
                    add_gradient(network, gradient, rows[at * size : (at + 1) * size], by, sums)
    return wins / (DEALS * GAMES_OF_A_DEAL), strokes / max(wins, 1)


@compiled
def golf_batch(table: Words, network: Floats, gradient: Floats, work: Work) -> tuple[float, float]:
    stops, merits, rows, _, ranks, results, sums = work
    size, wins, strokes = golf_policy.FEATURES, 0, 0
    chosen, chances, guesses = rows[len(rows) // 2 :], results[:, 0], results[:, 1]
    for at in range(52):
        ranks[at] = at // 4
    for _ in range(DEALS * GAMES_OF_A_DEAL):
        for at in range(52):
            other = int(random.random() * (at + 1))
            ranks[at], ranks[other] = ranks[other], ranks[at]
        for at in range(35):
            table[golf_policy.TOP_RANK + at // 5 * 8 + at % 5 + 1] = ranks[at]
        golf_policy.survey(table)
        heights, deck, drawn = 0x555_5555, typed(0), 0
        for at in range(35, 52):
            deck += 1 << 4 * ranks[at]
        for drawn in range(17):
            deck -= 1 << 4 * ranks[35 + drawn]
            start = heights | ranks[35 + drawn] << golf_policy.RANK_SHIFT
            count = golf_policy.weigh(table, start, deck, 16 - drawn, network, stops, merits, rows)
            best = 0
            for at in range(1, count):
                best = at if merits[at] >= merits[best] else best
            heights, chances[drawn] = (
                stops[best] & golf_policy.ALL_HEIGHTS,
                1 / (1 + exp(-merits[best])),
            )
            if random.random() < 0.05 and heights:  # It must also know the roads not taken.
                best = int(random.random() * count)
                heights = stops[best] & golf_policy.ALL_HEIGHTS
            guesses[drawn] = 1 / (1 + exp(-merits[best]))
            for at in range(size):
                chosen[drawn * size + at] = rows[best * size + at]
            if not heights:
                break
        wins, strokes = wins + (heights == 0), strokes + (heights == 0) * (35 + drawn)
        target = chances[drawn]
        for at in range(drawn - 1, -1, -1):
            add_gradient(
                network, gradient, chosen[at * size : (at + 1) * size], target - guesses[at], sums
            )
            followed = _TRACE * (guesses[at] == chances[at])
            target = followed * target + (1 - followed) * chances[at]
    return wins / (DEALS * GAMES_OF_A_DEAL), strokes / max(wins, 1)


def batches(
    rules: Rules, network: Floats, gradient: Floats, stroke: float
) -> Iterator[tuple[float, float]]:
    """Each adds to the gradient, and gives the share of wins and their mean strokes."""
    start = rules.start(DECK)
    if isinstance(rules, GolfRules):
        table = golf.lay_out(start)
        while True:
            yield golf_batch(table, network, gradient, Work())
    table = klondike.lay_out(start, frozenset(start.face_down()))
    cards = np.array(list(INDEX.values()))
    while True:
        yield klondike_batch(
            table, cards, network, gradient, Work(), random.getrandbits(62), stroke
        )


def first_weights(rules: Rules) -> Floats:
    if weights_file(rules).exists():
        return np.array(np.load(weights_file(rules))["weights"], np.float32)
    rows = golf_policy.ROWS if isinstance(rules, GolfRules) else klondike_policy.ROWS
    network = np.zeros((rows, WIDTH), np.float32)
    network[-1] = np.resize([0.3, -0.3], WIDTH)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=RULE_SETS)
    parser.add_argument("--start", choices=RULE_SETS, help="begin from these rules' weights")
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time")
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--stroke", type=float, default=0.002, help="the share of a win it costs")
    arguments = parser.parse_args()
    rules = RULE_SETS[arguments.rules]
    network = first_weights(RULE_SETS[arguments.start or arguments.rules])
    # Rows start apart, so that the sums learn different things. Those never used are not stored.
    unused = ~network.any(axis=1)
    network[unused] = np.random.default_rng(1).normal(0.005, 0.05, (unused.sum(), WIDTH))
    gradient, moments = np.zeros_like(network), np.zeros((2, *network.shape), np.float32)
    games = batches(rules, network, gradient, arguments.stroke)
    next(games)
    began = time.process_time()
    for tenth in range(1, 11):
        results = []
        while (done := (time.process_time() - began) / arguments.seconds) < tenth / 10:
            results.append(next(games))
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
