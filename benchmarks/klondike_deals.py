"""The deals that the Klondike benchmarks run on."""

import argparse
import random
from itertools import islice
from pathlib import Path

from engine import DECK, Cards, parse_deal, shuffled


def add_deal_options(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument("--deals", type=int, default=default, help="how many deals to use")
    parser.add_argument("--seed", default="fresh", help="the seed of the shuffles")
    parser.add_argument("--list", type=Path, help="a deal list to use in place of shuffles")


def chosen_deals(options: argparse.Namespace) -> list[Cards]:
    if options.list is None:
        chance = random.Random(options.seed)
        return [shuffled(chance) for _ in range(options.deals)]
    rows = (line.partition("#")[0].split() for line in options.list.read_text().splitlines())
    deals = (parse_deal(" ".join(row[-len(DECK) :])) for row in rows if row)
    return list(islice(deals, options.deals))
