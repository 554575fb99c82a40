"""Querysets that are compiled once and run many times.

Building and compiling a queryset takes ten times as long as an indexed look-up does, and was
three quarters of the time of saving an answer. The queries stay in the ORM's terms.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet
from django.db.models.query import ModelIterable

Row = TypeVar("Row")
Variant = ParamSpec("Variant")


class Slot(Expression):
    """Stands for a value that is given each time the query runs; an integer unless stated."""

    def __init__(self, name: str, field: "Field[Any, Any] | None" = None) -> None:
        super().__init__(output_field=field or BigIntegerField())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class Prepared(Generic[Row]):
    """Takes a queryset of plain objects, with no `select_related`, or of `values_list` tuples."""

    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self._compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        self._converters = self._compiler.get_converters([s[0] for s in self._compiler.select])
        whole = queryset._iterable_class is ModelIterable
        self._model: type[Model] | None = queryset.model if whole else None

    def raw_rows(self, **values: object) -> list[tuple[Any, ...]]:
        """As the driver gives them, which is right for numbers and text."""
        parameters = [values[p.name] if isinstance(p, Slot) else p for p in self._parameters]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self._sql, cast(list[Any], parameters))
            return cast(list[tuple[Any, ...]], cursor.fetchall())

    def rows(self, **values: object) -> list[Row]:
        rows: Any = self.raw_rows(**values)
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        if self._model:
            rows = (self._model.from_db(DEFAULT_DB_ALIAS, (), row) for row in rows)
        return list(rows)

    def first(self, **values: object) -> Row | None:
        return next(iter(self.rows(**values)), None)


def prepared(build: Callable[Variant, QuerySet[Any, Row]]) -> Callable[Variant, Prepared[Row]]:
    """The function's arguments choose among variants of the query; its slots take the values."""

    def prepare(*arguments: Variant.args, **keywords: Variant.kwargs) -> Prepared[Row]:
        return Prepared(build(*arguments, **keywords))

    return cast(Callable[Variant, Prepared[Row]], lru_cache(maxsize=256)(prepare))
