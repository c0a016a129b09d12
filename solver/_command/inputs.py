"""The deals in the files named on the command line."""

import sys
from collections.abc import Iterator
from pathlib import Path

from engine import MalformedError, Rules
from solver._readers import ReadDeal, decoded, read_deals

STANDARD_INPUT = "-"


class Inputs:
    def __init__(self, paths: list[str], rules: Rules) -> None:
        self._paths = paths
        self._rules = rules
        self._deals = self._bytes = 0  # Read so far.
        self._all_bytes = _total_size(paths)

    @property
    def expected(self) -> int | None:
        """How many deals there seem to be, going by those read so far. Unknown for a pipe."""
        return round(self._deals * self._all_bytes / self._bytes) if self._bytes else None

    def __iter__(self) -> Iterator[ReadDeal]:
        for path in self._paths:
            try:
                yield from self._read(path)
            except OSError as error:
                raise MalformedError(f"{_name(path)}: {error.strerror}.") from None
            except MalformedError as error:
                raise MalformedError(_located(path, error)) from None

    def _read(self, path: str) -> Iterator[ReadDeal]:
        def warn(warning: MalformedError) -> None:
            print(_located(path, warning), file=sys.stderr)

        piped, before = path == STANDARD_INPUT, self._bytes
        # Not sys.stdin: Python could not close that while a thread was still waiting on it.
        with open(0 if piped else path, "rb", closefd=not piped) as stream:
            for deal in read_deals(decoded(stream), self._rules, warn):
                self._deals += 1
                if self._all_bytes:
                    self._bytes = before + stream.tell()
                yield deal._replace(file=path)


def _name(path: str) -> str:
    return "Standard input" if path == STANDARD_INPUT else path


def _located(path: str, error: MalformedError) -> str:
    cause = str(error)
    return f"{_name(path)}, {cause[0].lower()}{cause[1:]}"


def _total_size(paths: list[str]) -> int:
    """Or 0, unless they are all ordinary files."""
    try:
        if STANDARD_INPUT not in paths and all(Path(path).is_file() for path in paths):
            return sum(Path(path).stat().st_size for path in paths)
    except OSError:
        pass  # Reading the file will say what is wrong with it.
    return 0
