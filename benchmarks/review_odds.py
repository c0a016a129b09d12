"""Whether a review's chances are odds: what it said, against how the pro did from there.

    ./run benchmark review_odds [--winnable] [--seed N] [RULES=GAMES ...]

The games are those of the pro's quick policy, on plain shuffles or on winnable ones. From some
points of each review's chart, the pro plays on with the real cards, knowing what the player knew.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from engine import RULE_SETS, Action, Cards, Entry, Rules, shuffled
from solver._grading import find_winnable
from solver.judging import Analysis, Effort, Findings, Story, pro_try
from solver.judging._pro import tries

_DEFAULT_RUNS = ["golf-classic=200", "golf-wrap=200", "klondike-draw1=200", "klondike-draw3=200"]


def fifth_of(chance: float) -> int:
    return min(int(5 * chance), 4)


def cases(rules: Rules, deal: Cards, chance: random.Random) -> Iterator[tuple[float, bool]]:
    """One point from each fifth that the chart visits, so that a fifth's cases are independent.

    It is the first, since a later choice would depend on how the game went on.
    """
    line = pro_try(rules, deal, effort=Effort.QUICK).line
    story, found = (
        Story(rules, deal, [Entry(Action.MOVE, 0, str(move)) for move in line]),
        Findings(),
    )
    list(Analysis(story, found).steps())
    known = [(story.start, frozenset(story.start.face_down()))]
    known += ((stroke.after, stroke.unseen_after) for stroke in story.last_line)
    firsts = {fifth_of(said): (at, said) for at, said in reversed(found.chances) if 0 < said < 1}
    for at, said in firsts.values():
        yield said, next(tries(*known[at], [chance.getrandbits(32)], Effort.PRO)).won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=_DEFAULT_RUNS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--winnable", action="store_true", help="deal only winnable shuffles")
    options = parser.parse_args()
    for key, games in (run.split("=") for run in options.runs):
        rules, chance = RULE_SETS[key], random.Random(f"{key} {options.seed}")
        fifths = defaultdict[int, list[tuple[float, bool]]](list)
        for _ in range(int(games)):
            deal = find_winnable(rules, None, chance) if options.winnable else shuffled(chance)
            for case in cases(rules, deal, chance):
                fifths[fifth_of(case[0])].append(case)
        print(f"{key}, {games} games")
        for _, fifth in sorted(fifths.items()):
            said, won = map(fmean, zip(*fifth, strict=True))
            error = 1.96 * (said * (1 - said) / len(fifth)) ** 0.5
            print(
                f"  said {said:.0%}, won {won:.0%} ± {error:.0%}, in {len(fifth)} games", flush=True
            )


if __name__ == "__main__":
    main()
