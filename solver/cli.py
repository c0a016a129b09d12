"""The ``solve`` command."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing
from dataclasses import fields
from itertools import chain, islice

from tqdm import tqdm

from engine import SOLITAIRES, MalformedError, Rules, rules_for
from solver import numbered_deal, warm_up
from solver.command.answers import Question
from solver.command.batch import answers, usable_cores
from solver.readers import ReadDeal, decoded, read_deals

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
    options = {
        field.name: getattr(arguments, field.name) for field in fields(SOLITAIRES[arguments.game])
    }
    rules = rules_for(arguments.game, **options)
    nodes = arguments.nodes and min(arguments.nodes, _MOST_NODES)
    question = Question(rules, arguments.grade, nodes, arguments.json)
    deals = _deals(arguments, rules)
    first = list(islice(deals, 1))  # Bad input is refused before the wait for kernels.
    warm_up(rules)
    deals = chain(first, deals)
    jobs = 1 if arguments.deal else min(arguments.jobs or usable_cores(), usable_cores())
    if jobs == 1:
        _print_all([question.answer(deal)] for deal in deals)
    else:
        with closing(answers(question, deals, jobs)) as batches:
            _print_all(batches)


def _deals(arguments: Namespace, rules: Rules) -> Iterator[ReadDeal]:
    if bool(arguments.files) == bool(arguments.deal):
        raise MalformedError("Give either files (- is standard input) or --deal N.")
    if arguments.deal:
        yield ReadDeal(str(arguments.deal), numbered_deal(rules, arguments.deal), line=1)
    for path in arguments.files:
        name, file = ("Standard input", 0) if path == "-" else (path, path)
        try:
            with open(file, "rb", closefd=file != 0) as stream:  # noqa: PTH123
                yield from read_deals(decoded(stream), rules)
        except OSError as error:
            raise MalformedError(f"{name}: {error.strerror}.") from None
        except MalformedError as error:
            cause = str(error)
            raise MalformedError(f"{name}, {cause[0].lower()}{cause[1:]}") from None


def _print_all(batches: Iterator[list[str]]) -> None:
    tqdm.monitor_interval = 0  # Its thread would be running when the workers fork.
    with tqdm(unit=" deals", disable=None, leave=False, miniters=1) as progress:
        for batch in batches:
            if sys.stdout.isatty():
                progress.clear()
            print(*batch, sep="\n", flush=True)
            progress.update(len(batch))
            if sys.stdout.isatty():
                progress.refresh()
