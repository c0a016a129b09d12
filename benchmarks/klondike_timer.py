"""Times one checkout's solver for ``benchmarks.klondike``, which starts it.

Each line of input is a question, a rule set's key and some deals, between commas. For each deal it
prints the verdict, the milliseconds of CPU time and the nodes. It uses only the public library, so
that any release can answer.
"""

import sys
import time

import solver
from engine import RULE_SETS, KlondikeRules, parse_deal


def main() -> None:
    solver.warm_up(KlondikeRules())
    for request in sys.stdin:
        question, key, *deals = request.split(",")
        ask, rows = getattr(solver, question), []
        for start in [RULE_SETS[key].start(parse_deal(deal)) for deal in deals]:
            began = time.thread_time()
            answer = ask(start)
            spent = time.thread_time() - began
            verdict, nodes = (answer.verdict, answer.nodes) if question == "solve" else (answer, 0)
            rows.append(f"{verdict} {spent * 1000} {nodes}")
        print("\n".join(rows), flush=True)


if __name__ == "__main__":
    main()
