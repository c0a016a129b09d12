"""Queries that the ORM builds only once. Building one takes ten times as long as a lookup by key.

    @prepared
    def _scores(column: str, *, round: int, players: list[int]) -> QuerySet[Result]:
        return Result.objects.filter(round=round, player__in=players).order_by(column)

    _scores("by_total", round=7, players=[1, 2])  # A list, read afresh from the database.

Positional arguments shape the SQL, which is kept for each combination of them. Keyword arguments
are its parameters: the function is given stand-ins for them, and may only compare fields to those.
Anything else that it reads, such as the time, is read only once.
"""

from collections.abc import Callable, Hashable
from copy import copy
from datetime import date, datetime
from functools import cache
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Model, QuerySet
from django.db.models.sql import Query

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


class _Slot(Expression):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Compiled(Query):
    """Hands Django a compiler whose work is done, so that rows are read in the usual way."""

    def __init__(self, done: Any, statement: tuple[str, list[Any]]) -> None:
        vars(self).update(vars(done.query))
        self._done, self._statement = done, statement

    def get_compiler(self, *args: Any, **kwargs: Any) -> Any:
        compiler = copy(self._done)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: self._statement
        return compiler


class _Plan:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._queryset, self._compiler = queryset, queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, self._parameters = self._compiler.as_sql()
        self._sql = sql.replace("%%", "%%%%")

    def statement(self, values: dict[str, Any]) -> tuple[str, list[Any]]:
        places, parameters = [], []
        for each in self._parameters:
            value = _for_database(values[each.name]) if type(each) is _Slot else [each]
            places.append(", ".join(["%s"] * len(value)))
            parameters += value
        return self._sql % tuple(places), parameters

    def rows(self, values: dict[str, Any]) -> list[Any]:
        queryset: Any = object.__new__(type(self._queryset))  # `copy` would run the query.
        vars(queryset).update(vars(self._queryset))
        queryset._query = _Compiled(self._compiler, self.statement(values))
        return list(queryset)


def _for_database(value: Any) -> list[Any]:
    match value:
        case list():
            return value or [None]  # Nothing is in (NULL).
        case Model():
            return [value.pk]
        case datetime():
            return [connection.ops.adapt_datetimefield_value(value)]
        case date():
            return [connection.ops.adapt_datefield_value(value)]
    return [value]


class Prepared(Generic[Arguments, Row]):
    def __init__(self, build: Callable[Arguments, QuerySet[Any, Row]]) -> None:
        self._build: Any = build
        self._plan: Callable[..., _Plan] = cache(self._make_plan)

    def _make_plan(self, shape: tuple[Hashable, ...], *names: str) -> _Plan:
        return _Plan(self._build(*shape, **{name: _Slot(name) for name in names}))

    def __call__(self, *shape: Arguments.args, **values: Arguments.kwargs) -> list[Row]:
        return self._plan(shape, *values).rows(values)

    def first(self, *shape: Arguments.args, **values: Arguments.kwargs) -> Row | None:
        return next(iter(self(*shape, **values)), None)

    def sql(self, *shape: Arguments.args, **values: Arguments.kwargs) -> tuple[str, list[Any]]:
        return self._plan(shape, *values).statement(values)


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Prepared[Arguments, Row]:
    return Prepared(build)
