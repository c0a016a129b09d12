"""Golf's solver, against black-hole-solver where a path to it is given.

    ./run benchmark golf [--peer PATH/multi-bhs-solver] [--deals N] [--numbered]

Times are CPU time on one thread. Ours include replaying the line in the engine. The peer's
exclude all but one start-up in fifty deals. The two take turns, so that they share any noise.
"""

import argparse
import random
import resource
import subprocess
import tempfile
from pathlib import Path

import solver
from benchmarks.solving import Timings, random_play
from engine import Cards, GolfRules, Position, shuffled

TURN = 50


def board_text(start: Position) -> str:
    rows = (("Talon:", *start.stock), ("Foundations:", *start.waste), *start.piles)
    return "".join(" ".join(row) + "\n" for row in rows)


def run_peer(peer: str, rules: GolfRules, starts: list[Position]) -> tuple[float, list[bool]]:
    """The peer's milliseconds, and whether it won each deal."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{index}.board") for index in range(len(starts))]
        for path, start in zip(paths, starts, strict=True):
            path.write_text(board_text(start))
        option = "--wrap-ranks" if rules.wrap else "--queens-on-kings"
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        output = subprocess.check_output([peer, "--game", "golf", "--quiet", option, *paths])
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return seconds * 1000, [b"Solved!" in part for part in output.split(b"[= Starting")[1:]]


def compare(rules: GolfRules, starts: list[Position], peer: str | None) -> None:
    timings, peer_ms, solutions = Timings(), 0.0, []
    for at in range(0, len(starts), TURN):
        turn = starts[at : at + TURN]
        solutions += [timings.time(solver.solve, start) for start in turn]
        if peer:
            ms, won = run_peer(peer, rules, turn)
            peer_ms += ms
            if won != [bool(solution.line) for solution in solutions[at:]]:
                raise SystemExit(f"The peer disagrees on one of deals {at + 1} to {at + TURN}.")
    wins = sum(bool(solution.line) for solution in solutions)
    nodes = sum(solution.nodes for solution in solutions) / len(starts)
    print(f"{rules.label}: {wins} of {len(starts)} winnable, {nodes:,.0f} nodes a deal")
    print(f"  {'solve':26}{timings}")
    if peer:
        mean = peer_ms / len(starts)
        print(f"  {'peer':26}mean {mean:.1f} ms, so ours is {mean / timings.mean:.0f}x as fast")


def time_other_questions(rules: GolfRules, deals: list[Cards], chance: random.Random) -> None:
    starts: list[Position] = [rules.start(deal) for deal in deals]
    mid_game = [random_play(rules, deal, chance.randint(1, 25), chance).position for deal in deals]
    for name, positions in (("", starts), (", mid-game", mid_game)):
        for question in (solver.verdict, solver.shortest, solver.plain_win_rate):
            timings = Timings()
            for position in positions:
                timings.time(question, position)
            print(f"  {question.__name__ + name:26}{timings}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Golf's solver.")
    parser.add_argument("--peer", help="black-hole-solver's multi-bhs-solver program")
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--numbered", action="store_true", help="deals 1 to N, not shuffles")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    for rules in GolfRules.variants():
        solver.warm_up(rules)
        chance = random.Random(arguments.seed)
        deals = [
            solver.numbered_deal(rules, number) if arguments.numbered else shuffled(chance)
            for number in range(1, arguments.deals + 1)
        ]
        compare(rules, [rules.start(deal) for deal in deals], arguments.peer)
        time_other_questions(rules, deals, chance)


if __name__ == "__main__":
    main()
