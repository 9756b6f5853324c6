"""Queries for the requests that a linguist sends with every key press, and for long lists of ids.

Django takes ten times as long to write a small query as the database takes to answer it, so these
are plain SQL.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import product
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=models.Model)


def id_list(ids: Collection[int]) -> RawSQL | list[int]:
    """Any number of ids, for `field__in`. As parameters they would be slow, and limited."""
    return RawSQL(",".join(str(int(pk)) for pk in ids), []) if ids else []


def quick_filter(model: type[M], *, locked: bool = False, **conditions: Any) -> list[M]:
    """As `filter`, unordered, for `field=value` and `field__in=[…]` on the model's own fields."""
    database = connections[DEFAULT_DB_ALIAS]
    quote = database.ops.quote_name
    tests, parameters = [], []
    for condition, given in conditions.items():
        name = condition.removesuffix("__in")
        field: Any = model._meta.get_field(name)
        values = [given] if name == condition else given
        if not values:
            return []
        tests.append(f"{quote(field.column)} IN ({', '.join(['%s'] * len(values))})")
        parameters += [field.get_db_prep_value(value, database) for value in values]
    lock = " FOR UPDATE" if locked and database.features.has_select_for_update else ""
    select, names, converters = _reading(model)
    with database.cursor() as cursor:
        cursor.execute(f"{select} WHERE {' AND '.join(tests)}{lock}", parameters)
        rows = list(map(list, cursor.fetchall()))
    for row, (at, column, convert) in product(rows, converters):
        row[at] = convert(row[at], column, database)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


@cache
def _reading(model: Any) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    """The start of a query for whole rows, their fields, and what turns values into Python's.

    `raw` would work these out for each query. Django does not document `get_db_converters`, so
    tests/lexicon_app/test_quick.py holds the rows to those of `filter`.
    """
    database, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    quote, fields = database.ops.quote_name, model._meta.concrete_fields
    converters = [
        (at, column, convert)
        for at, column in enumerate(field.get_col(table) for field in fields)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    select = f"SELECT {', '.join(quote(field.column) for field in fields)} FROM {quote(table)}"
    return select, [field.attname for field in fields], converters


def quick_update(model: type[M], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row has the columns' new values as the database takes them, and then its id."""
    database = connections[DEFAULT_DB_ALIAS]
    quote = database.ops.quote_name
    changes = ", ".join(f"{quote(column)} = %s" for column in columns)
    with database.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {changes} WHERE id = %s", rows
        )
