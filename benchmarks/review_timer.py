"""Times one checkout's reviews for ``benchmarks.review``, which starts it.

Each line of input is a rule set's key, a deal and its commands, between commas. The answer is a
line of JSON. It uses only the public library, so that any release can answer.
"""

import json
import sys
import time
from functools import cache
from itertools import pairwise

import solver
from engine import RULE_SETS, Action, Entry, parse_deal
from solver.judging import Analysis, Findings, Story


def main() -> None:
    warm_up = cache(solver.warm_up)
    for request in sys.stdin:
        key, deal, commands = request.split(",")
        warm_up(RULE_SETS[key])
        log = [
            Entry(Action.UNDO, 0) if word == "undo" else Entry(Action.MOVE, 0, word)
            for word in commands.split()
        ]
        began, found = time.thread_time(), Findings()
        steps = Analysis(Story(RULE_SETS[key], parse_deal(deal), log), found).steps()
        ends = [time.thread_time() - began for _ in steps]
        answer = {
            "whole": time.thread_time() - began,
            "first": ends[0],
            "longest": max(end - start for start, end in pairwise([0, *ends])),
            "losing_moves": [proof.losing_move for proof in found.proofs],
        }
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
