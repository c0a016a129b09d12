"""Klondike's par lines, against Klondike-Solver with a million states.

    ./run benchmark klondike_par [--deals N] [--list FILE] [--no-peer]

The peer is the ``pyksolve`` package, of the ``benchmark`` dependency group. Both play the winnable
deals in turn. Lengths are compared where both found a line, and counted by our rules.
"""

import argparse
from importlib.util import find_spec
from statistics import fmean

import solver
from benchmarks.klondike_deals import add_deal_options, chosen_deals
from benchmarks.solving import Timings
from engine import DECK, Cards, KlondikePosition, KlondikeRules, rank, suit
from solver import Verdict

STATES = 1_000_000


def digits(start: KlondikePosition) -> str:
    piles = start.piles
    rows = [pile[depth] for depth in range(len(piles)) for pile in piles[depth:]]
    return "".join(f"{rank(card):02}{suit(card) + 1}" for card in (*rows, *start.stock))


def peer_length(start: KlondikePosition) -> int | None:
    from pyksolve.solver import Solitaire

    game = Solitaire()
    game.draw_count = start.rules.draw
    game.load_solitaire(digits(start))
    game.reset_game(start.rules.draw)
    game.solve_minimal(STATES)
    if game.foundation_count < len(DECK):
        return None
    # DR3 is three draws. F3 turns up a card, which is no move here.
    moves = [move for move in game.moves_made().split() if not move.startswith("F")]
    return sum(int(move[2:]) if move.startswith("DR") else 1 for move in moves)


def compare(rules: KlondikeRules, deals: list[Cards], with_peer: bool) -> None:
    starts = [rules.start(deal) for deal in deals]
    starts = [start for start in starts if solver.verdict(start) is Verdict.WINNABLE]
    ours, theirs, solutions, pairs = Timings(), Timings(), [], []
    for start in starts:
        solutions.append(ours.time(solver.shortest, start))
        if with_peer and (length := theirs.time(peer_length, start)):
            pairs.append((len(solutions[-1].line), length))
    print(f"{rules.label}: {len(starts)} winnable deals")
    print(f"  ours  {fmean(len(solution.line) for solution in solutions):.2f} moves, ", end="")
    print(f"{sum(solution.shortest for solution in solutions)} proven; {ours}", flush=True)
    if pairs:
        mine, peers = map(fmean, zip(*pairs, strict=True))
        shorter, longer = sum(a < b for a, b in pairs), sum(a > b for a, b in pairs)
        print(f"  peer  {len(pairs)} lines; {theirs}")
        print(f"  on those, {mine:.2f} moves against {peers:.2f}: ", end="")
        print(f"{shorter} shorter, {longer} longer; {theirs.mean / ours.mean:.1f}x as fast")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--no-peer", action="store_true")
    add_deal_options(parser, default=15)
    options = parser.parse_args()
    if not options.no_peer and not find_spec("pyksolve"):
        parser.error("pyksolve is missing: install the benchmark group, or pass --no-peer")
    deals = chosen_deals(options)
    solver.warm_up(KlondikeRules())
    for rules in KlondikeRules.variants():
        compare(rules, deals, with_peer=not options.no_peer and not rules.passes)


if __name__ == "__main__":
    main()
