"""The ``solve`` command."""

import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from concurrent.futures import BrokenExecutor
from contextlib import closing, nullcontext
from itertools import chain

from tqdm import tqdm

from engine import SOLITAIRES, MalformedError, Rules, rules_for
from solver import numbered_deal, warm_up
from solver._command.answers import Question
from solver._command.batch import answers, usable_cores
from solver._command.inputs import Inputs
from solver._readers import ReadDeal

__all__ = ["add_arguments", "run"]

FAILED, BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 1, 2, 130, 141

_MOST_NODES = 10**15
_OPTION_HELP = {
    "wrap": "kings and aces join",
    "draw": "how many cards a draw turns (default: 1)",
    "passes": "limit the passes through the stock (default: unlimited)",
}


def add_arguments(parser: ArgumentParser) -> None:
    games = parser.add_subparsers(dest="game", required=True, title="games")
    for name, kind in SOLITAIRES.items():
        game = games.add_parser(name, help=f"solve {kind.title} deals")
        _add_rule_options(game, kind)
        add = game.add_argument
        add("files", nargs="*", metavar="FILE", help="deals in any format; - is standard input")
        add("--deal", type=_counting_number, metavar="N", help="PySolFC's deal of this number")
        add("--grade", action="store_true", help="add par, the plain win rate and the level")
        add("--pro", action="store_true", help="add one try by the pro, who sees no hidden card")
        add("--seed", type=int, metavar="N", help="the seed of the pro's choices (default: 0)")
        add("--nodes", type=_counting_number, metavar="N", help="the search budget for each deal")
        add("--json", action="store_true", help="print one JSON object a deal")
        add("--jobs", type=_counting_number, metavar="N", help="use at most N cores (default: all)")


def _add_rule_options(parser: ArgumentParser, kind: type[Rules]) -> None:
    for name, default in kind().options().items():
        if default is False:
            parser.add_argument(f"--{name}", action="store_true", help=_OPTION_HELP.get(name))
        else:
            values = sorted({rules.options()[name] for rules in kind.variants()} - {None})
            parser.add_argument(
                f"--{name}", type=int, choices=values, default=default, help=_OPTION_HELP.get(name)
            )


def _counting_number(text: str) -> int:
    digits = text.replace(",", "").replace("_", "")
    if not digits.isdecimal() or int(digits) < 1:
        raise ArgumentTypeError(f"{text[:30]!r} is not a whole number from 1 up")
    return int(digits)


def run(arguments: Namespace) -> int:
    try:
        _solve(arguments)
    except MalformedError as error:
        return _fail(BAD_INPUT, str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenExecutor:
        return _fail(FAILED, "A worker was stopped, perhaps for want of memory: try --jobs 1.")
    except OSError as error:
        # Or else Python would fail again, with a traceback, as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        return _fail(FAILED, f"The answers could not be written: {error.strerror}.")
    return 0


def _fail(status: int, message: str) -> int:
    print(message, file=sys.stderr)
    return status


def _solve(arguments: Namespace) -> None:
    if bool(arguments.files) == bool(arguments.deal):
        raise MalformedError("Give either files (- is standard input) or --deal N.")
    question = _question(arguments)
    if arguments.deal:
        deal = ReadDeal(str(arguments.deal), numbered_deal(question.rules, arguments.deal), line=1)
        warm_up(question.rules)
        print(question.answer(deal), flush=True)
    else:
        jobs = min(arguments.jobs or usable_cores(), usable_cores())
        _solve_all(question, Inputs(arguments.files, question.rules), jobs)


def _question(arguments: Namespace) -> Question:
    names = SOLITAIRES[arguments.game]().options()
    rules = rules_for(arguments.game, **{name: getattr(arguments, name) for name in names})
    nodes = arguments.nodes and min(arguments.nodes, _MOST_NODES)
    if arguments.seed is not None and not arguments.pro:
        raise MalformedError("--seed is for the pro's try: add --pro.")
    pro_seed = (arguments.seed or 0) if arguments.pro else None
    return Question(rules, arguments.grade, nodes, arguments.json, pro_seed)


def _solve_all(question: Question, inputs: Inputs, jobs: int) -> None:
    rest = iter(inputs)
    deals = chain([next(rest)], rest)  # Bad input is refused before the wait for kernels.
    warm_up(question.rules)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A label may be in any script.
    tqdm.monitor_interval = 0  # Its thread would be running when the workers fork.
    with (
        tqdm(unit=" deals", disable=None, leave=False, miniters=1) as progress,
        closing(answers(question, deals, jobs)) as batches,
    ):
        for batch in batches:
            with tqdm.external_write_mode() if sys.stdout.isatty() else nullcontext():
                print(*batch, sep="\n", flush=True)
            progress.total = inputs.expected
            progress.update(len(batch))
