"""A player's data, to take away. Each app's `exports.py` registers its share."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, Q, QuerySet

Section = Callable[[Any], object]
Rows = Callable[[Any], Iterable[Mapping[str, object]]]
Row = TypeVar("Row", bound=Model)

_ROWS_A_PAGE = 100

_sections: dict[str, Section] = {}
_tables: dict[str, tuple[Sequence[str], Rows]] = {}
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def register_section(name: str, section: Section) -> None:
    """Add a key to the JSON export. A section that is an iterator is written as a list."""
    _sections[name] = section


def register_table(name: str, columns: Sequence[str], rows: Rows) -> None:
    """Offer `<name>.csv`."""
    _tables[name] = (columns, rows)


def table_names() -> list[str]:
    return sorted(_tables)


def in_pages(rows: QuerySet[Row], by: str = "pk") -> Iterator[list[Row]]:
    """In order of a field or annotation that is never null, with a query for each page.

    ``iterator()`` would not do. On PostgreSQL with no server-side cursors it fetches every row at
    once, and on SQLite it keeps a read open for as long as the download lasts.
    """
    rest = rows = rows.order_by(by, "pk")
    while page := list(rest[:_ROWS_A_PAGE]):
        yield page
        last, value = page[-1].pk, getattr(page[-1], by)
        rest = rows.filter(~Q(**{by: value, "pk__lte": last}), **{f"{by}__gte": value})


def as_json(player: object) -> Iterator[str]:
    """In pieces, so that years of games are never all held as objects."""
    yield "{"
    for index, (name, section) in enumerate(_sections.items()):
        yield f"{',' if index else ''}\n{_encode(name)}: "
        yield from _pieces(section(player))
    yield "\n}\n"


def _pieces(value: object) -> Iterator[str]:
    if not isinstance(value, Iterator):
        yield _encode(value)
        return
    yield "["
    for index, item in enumerate(value):
        yield f"{',' if index else ''}\n  {_encode(item)}"
    yield "\n]"


def _encode(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def as_csv(player: object, name: str) -> Iterator[str]:
    columns, rows = _tables[name]
    yield _line(columns)
    for row in rows(player):
        yield _line(row[column] for column in columns)


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
