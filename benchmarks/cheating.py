"""How soon cheats are flagged, and how seldom honest players are.

    ./run benchmark cheating [--deals N] [--seed TEXT] [--keep FOLDER]

Every kind of player really plays each fair deal a few times. A simulated player is of one kind,
goes round the deals for 60 days from any start, and on each takes one of that kind's runs. With
--keep, the deals and runs are stored, and played only once.
"""

import argparse
import random
import tempfile
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import TypeAlias

import msgspec

from benchmarks.cheat_players import CHEATS, HONEST, Played, Seat
from engine import SOLITAIRES, Cards, Rules, format_line
from solver import Level
from solver.judging import Sign, Story, Trials, case_against, find_fair_deal, weigh_run

PLAYERS, DAYS = 1000, 60
RUNS_A_DAY = dict.fromkeys(HONEST, 2) | {
    "plain": 1,
    "careless": 4,
    "quick": 4,
    "pro": 4,
    "copies par": 6,
    "copies the pro": 2,
    "has a solver": 1,
}
WITHIN = (1, 2, 7, 14, 30)
_A_MONDAY = date(2024, 1, 1)

Weighed: TypeAlias = dict[Sign, Trials]
Pool: TypeAlias = dict[str, list[Weighed]]  # One day's runs, by kind of player.


class Day(msgspec.Struct):
    cards: Cards
    par: str
    pro: str
    runs: dict[str, list[Played]]


def play_day(rules: Rules, seed: str) -> Day:
    deal = find_fair_deal(rules, Level.MEDIUM, random.Random(seed))
    lines = deal.grade.solution.line, deal.pro_line
    day = Day(deal.cards, format_line(lines[0]), format_line(lines[1]), {})
    for kind, play in (HONEST | CHEATS).items():
        for number in range(RUNS_A_DAY[kind]):
            seat = Seat(rules, deal.cards, *lines, f"{seed} {kind} {number}")
            play(seat)
            day.runs.setdefault(kind, []).append(seat.played())
    return day


def weigh_day(rules: Rules, day: Day) -> Pool:
    """The board is led by the best honest run other than the one being weighed."""
    honest = [run for kind in HONEST for run in day.runs[kind] if run.won]
    honest.sort(key=lambda run: run.total)

    def weigh(run: Played) -> Weighed:
        best = next((other.line for other in honest if other is not run), "")
        texts = {Sign.PAR_LINE: day.par, Sign.PRO_LINE: day.pro, Sign.BEST_RUN: best}
        lines = {sign: rules.parse_line(text) for sign, text in texts.items()}
        return weigh_run(Story(rules, day.cards, run.entries), run.total, lines, run.hinted)

    return {kind: list(map(weigh, runs)) for kind, runs in day.runs.items()}


def pool_of(game: str, number: int, seed: str, folder: Path) -> Pool:
    rules = SOLITAIRES[game].daily(_A_MONDAY + timedelta(days=number))
    kept = folder / f"{seed}-{game}-{number}.json"
    if not kept.exists():
        kept.write_bytes(msgspec.json.encode(play_day(rules, kept.stem)))
    return weigh_day(rules, msgspec.json.decode(kept.read_bytes(), type=Day))


def first_flag(pools: list[Pool], kind: str, chance: random.Random) -> int | None:
    """After how many dailies one player of this kind is flagged."""
    runs: list[Weighed] = []
    start = chance.randrange(len(pools))
    for pool in islice(cycle(pools), start, start + DAYS):
        runs.insert(0, chance.choice(pool[kind]))
        # A run that weighs nothing against the player can complete no case.
        if any(trials.weight > 0 for trials in runs[0].values()) and case_against(runs):
            return len(runs)
    return None


def report(pools: dict[str, list[Pool]], chance: random.Random) -> None:
    for game, days in pools.items():
        for kind in CHEATS:
            flags = [first_flag(days, kind, chance) for _ in range(PLAYERS)]
            shares = (
                f"{sum(0 < (flag or 0) <= most for flag in flags) / PLAYERS:.1%} within {most}"
                for most in WITHIN
            )
            print(f"{game}, {kind}: flagged {', '.join(shares)}")
    each = PLAYERS // len(HONEST)
    for kind in HONEST:
        flagged = sum(
            any(first_flag(days, kind, chance) for days in pools.values()) for _ in range(each)
        )
        played = sum(len(pool[kind]) for days in pools.values() for pool in days)
        print(f"honest, {kind}: {flagged} of {each} flagged, from {played} runs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=DAYS, help="of each game")
    parser.add_argument("--seed", default="fresh")
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    pools: dict[str, list[Pool]] = {game: [] for game in SOLITAIRES}
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(given.deals):
            for game, days in pools.items():
                days.append(pool_of(game, number, given.seed, folder))
    report(pools, random.Random(given.seed))


if __name__ == "__main__":
    main()
