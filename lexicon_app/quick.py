"""Queries for the requests that a linguist sends with every key press.

Django takes ten times as long to write a small query as the database takes to answer it, so here
each is written once and kept.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=models.Model)


class _Query(NamedTuple):
    sql: str
    parameters: list[tuple[str, models.Field]]  # the condition that gives each, and its field
    compiler: Any
    converters: Any


def quick_filter(model: type[M], *, locked: bool = False, **conditions: Any) -> list[M]:
    """As `filter`, unordered, for `field=value` and `field__in=[…]` on the model's own fields."""
    values = {}
    for condition, value in conditions.items():
        name = condition.removesuffix("__in")
        if name != condition and len(value) != 1:
            return list(_rows(model, locked).filter(**conditions))
        values[name] = value if name == condition else value[0]

    query, database = _written(model, locked, tuple(values)), connections[DEFAULT_DB_ALIAS]
    parameters = [
        field.get_db_prep_value(values[name], database) for name, field in query.parameters
    ]
    with database.cursor() as cursor:
        cursor.execute(query.sql, parameters)
        rows = query.compiler.apply_converters(cursor.fetchall(), query.converters)
    names = [field.attname for field in model._meta.concrete_fields]
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def _rows(model: type[M], locked: bool) -> models.QuerySet[M]:
    rows = model._base_manager.order_by()
    return rows.select_for_update() if locked else rows


@cache
def _written(model: Any, locked: bool, names: tuple[str, ...]) -> _Query:
    rows = _rows(model, locked).filter(**{name: RawSQL("%s", [name]) for name in names})
    compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, order = compiler.as_sql()
    converters = compiler.get_converters([column for column, *_ in compiler.select])
    return _Query(
        sql, [(name, model._meta.get_field(name)) for name in order], compiler, converters
    )


def quick_update(model: type[M], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row has the columns' new values as the database takes them, and then its id."""
    database = connections[DEFAULT_DB_ALIAS]
    quote = database.ops.quote_name
    changes = ", ".join(f"{quote(column)} = %s" for column in columns)
    with database.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {changes} WHERE id = %s", rows
        )
