"""The ``verify`` command."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from coach.audit.checking import faults
from coach.audit.dayfile import DayFile

FAULTY, BAD_INPUT = 1, 2


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a closed day's download; - is standard input")
    parser.add_argument("--hash", help="the hash that you noted before the day opened")
    parser.add_argument("--digest", help="the digest that the site shows for the closed day")


def run(arguments: Namespace) -> int:
    name = arguments.file
    try:
        text = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        day = msgspec.json.decode(text.removeprefix(b"\xef\xbb\xbf"), type=DayFile)
    except OSError as error:
        print(f"{name}: {error.strerror}.", file=sys.stderr)
        return BAD_INPUT
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        print(f"{name} is not a day's download: {error}.", file=sys.stderr)
        return BAD_INPUT
    count = 0
    for fault in faults(day, arguments.hash, arguments.digest):
        count += 1
        print(fault)
    if count:
        print(f"Not verified: {count} fault{'s' * (count > 1)}.")
        return FAULTY
    print(f"Verified {day.rules} of {day.day}. The deal matches the hash {day.hash}.")
    print(f"Runs replayed: {len(day.runs)}. Every move is legal, and every rank follows.")
    if not arguments.hash:
        print("Not checked: that this deal is the one promised beforehand. Give --hash.")
    if arguments.digest:
        print("The names and runs are those that the site published under that digest.")
    else:
        print("Not checked: that the names are right and no run is missing. Give --digest.")
    print("No file can show who made the moves, or that the site gave true times and hints.")
    return 0
