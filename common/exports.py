"""A player's data, to take away. Each app's `exports.py` registers its share."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Model, Q, QuerySet

Section = Callable[[Any], object]
Rows = Callable[[Any], Iterable[Mapping[str, object]]]
Row = TypeVar("Row", bound=Model)

_ROWS_A_PAGE = 100

_sections: dict[str, Section] = {}
_tables: dict[str, tuple[Sequence[str], Rows]] = {}
_table_labels: dict[str, object] = {}
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def register_section(name: str, section: Section) -> None:
    """Add a key to the JSON export. A section that is an iterator is written as a list."""
    _sections[name] = section


def register_table(name: str, columns: Sequence[str], rows: Rows, label: object = "") -> None:
    """Offer `<name>.csv`, by a link that says `label`."""
    _tables[name] = (columns, rows)
    _table_labels[name] = label or name


def table_names() -> list[str]:
    return sorted(_tables)


def table_labels() -> dict[str, object]:
    return {name: _table_labels[name] for name in table_names()}


def in_pages(rows: QuerySet[Row], *by: str) -> Iterator[list[Row]]:
    """In order of fields that are never null, with a query for each page.

    ``iterator()`` would not do. On PostgreSQL with no server-side cursors it fetches every row at
    once, and on SQLite it keeps a read open for as long as the download lasts.
    """
    keys = {f"key_{number}": F(field) for number, field in enumerate((*by, "pk"))}
    rest = rows = rows.annotate(**keys).order_by(*keys)
    while page := list(rest[:_ROWS_A_PAGE]):
        yield page
        later, level = Q(), Q()
        for key in keys:
            later |= level & Q(**{f"{key}__gt": getattr(page[-1], key)})
            level &= Q(**{key: getattr(page[-1], key)})
        rest = rows.filter(later, key_0__gte=page[-1].key_0)


def one_by_one(rows: QuerySet[Row], *by: str) -> Iterator[Row]:
    return chain.from_iterable(in_pages(rows, *by))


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
