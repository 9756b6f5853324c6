"""What people have done with an entry. Those models are in the apps above this one."""

from collections.abc import Iterable
from typing import Any

from django.db.models import PROTECT, Exists, OuterRef, Q

from lexicon_app.models import Entry


def tagged() -> Q:
    return _any_of(Entry._meta.get_field(name) for name in ("tags", "rulings"))


def relied_on() -> Q:
    """Entries that a batch, a tag or anything else forbids deleting."""
    relations = Entry._meta.get_fields(include_hidden=True)
    return _any_of(each for each in relations if getattr(each, "on_delete", None) is PROTECT)


def _any_of(relations: Iterable[Any]) -> Q:
    found = Q()
    for relation in relations:
        rows = relation.related_model._default_manager
        found |= Q(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return found
