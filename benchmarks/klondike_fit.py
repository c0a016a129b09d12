"""Fit the weights that steer Klondike's beam search, and write them to its package.

Each round runs the beam on fresh shuffles. At every layer, the node on the winning line is set
beside others that the beam kept, and a softmax model learns to tell which one it is.
"""

import argparse
import json
import random

import numba
import numpy as np
from numpy.typing import NDArray

from engine import KlondikeRules, shuffled
from solver._bits import popcount
from solver._klondike.beam import Beam, Sweep
from solver._klondike.costs import draws_for, seat
from solver._klondike.detours import Detours
from solver._klondike.masks import Words
from solver._klondike.nodes import MOVE_BITS, Scratch
from solver._klondike.promise import (
    FEATURES,
    KINDS,
    PLACES,
    WEIGHTS,
    WEIGHTS_FILE,
    describe,
    unplayed,
)
from solver._klondike.state import START, load, play

Floats = NDArray[np.float32]
RIVALS = 15
MOVE = 64  # The weight of one move made.
COST = PLACES * KINDS  # The first measure.


@numba.njit  # type: ignore[untyped-decorator]
def _features(layout: Words, detours: Detours, trail: Scratch, node: int, row: Floats) -> int:
    """Write a node's features into the row. Gives how many cards it has yet to play."""
    moves = []
    while node:
        moves.append(trail[node] % (1 << MOVE_BITS))
        node = trail[node] >> MOVE_BITS
    state, seats, cost = load(layout, START), 0, 0
    for move in moves[::-1]:
        seats, shifts = seat(state, seats, move)
        cost += 1 + shifts + draws_for(layout, state, move)
        state = play(layout, state, move)
    places, kinds, measures, _ = describe(layout, detours, state, cost)
    for at in range(COST):
        row[at] = popcount(places[at // KINDS] & kinds[at % KINDS])
    for at, measure in enumerate(measures):
        row[COST + at] = measure
    return unplayed(state)


def contests(beam: Beam, sweep: Sweep, chance: random.Random) -> list[Floats]:
    """For some full layers, how each rival differs from the winner, early and late in a game."""
    found, trail = [], sweep.trail
    parents, winner, end = trail >> MOVE_BITS, 0, 1
    for move in sweep.moves[:-1]:
        start, end = end, int(np.searchsorted(parents, end))
        winner = start + int(np.argmax(trail[start:end] == winner << MOVE_BITS | move))
        if end - start > 4 * RIVALS and chance.random() < 0.4:
            rows = np.empty((RIVALS + 1, FEATURES), np.float32)
            nodes = (winner, *chance.sample(range(start, end), RIVALS))
            left = [
                _features(beam.layout, beam.detours, trail, node, row)
                for node, row in zip(nodes, rows, strict=True)
            ]
            early, gaps = sum(left) / len(left) / 52, rows[1:] - rows[0]
            found.append(np.hstack([gaps * early, gaps * (1 - early)]))
    return found


def fit(gaps: Floats) -> Words:
    """Newton's method on the softmax loss, with a ridge."""
    size = gaps.shape[-1]
    weights, ridge = np.zeros(size), 3.0
    for _ in range(7):
        odds = np.exp(np.clip(-gaps @ weights.astype(np.float32), -30, 30))
        shares = odds / (1 + odds.sum(axis=1, keepdims=True))
        means = np.einsum("cr,crf->cf", shares, gaps)
        scaled = (gaps * np.sqrt(shares)[..., None]).reshape(-1, size)
        curvature = scaled.T @ scaled - means.T @ means + ridge * np.eye(size)
        weights += np.linalg.solve(curvature, means.sum(axis=0) - ridge * weights)
    scale = 2 * MOVE / (weights[COST] + weights[FEATURES + COST])
    return np.array(np.rint(weights * scale), np.int64)


def train(rules: KlondikeRules, rounds: int, deals: int, width: int, seed: str) -> Words:
    weights, chance = WEIGHTS[rules.key], random.Random(seed)
    seen: list[list[Floats]] = []
    for _ in range(rounds):
        seen.append([])
        won = 0
        for _ in range(deals):
            beam = Beam(rules.start(shuffled(chance)), take_backs=False)
            beam.weights = weights
            sweep = beam.sweep(width)
            seen[-1] += contests(beam, sweep, chance)
            won += bool(sweep.moves)
        print(f"{rules.label}: won {won} of {deals}", flush=True)
        weights = fit(np.array([contest for batch in seen[-3:] for contest in batch]))
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--width", type=int, default=300)
    parser.add_argument("--seed", default="fit")
    options = vars(parser.parse_args())
    tables = []
    for rules in KlondikeRules.variants():
        rows = [
            json.dumps(half[at : at + KINDS].tolist())
            for half in train(rules, **options).reshape(2, FEATURES)
            for at in range(0, FEATURES, KINDS)
        ]
        tables.append(f'  "{rules.key}": [\n    ' + ",\n    ".join(rows) + "\n  ]")
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(tables) + "\n}\n")


if __name__ == "__main__":
    main()
