"""What people have done with an entry. Those models are in the apps above this one."""

from collections.abc import Iterable
from typing import Any

from django.db.models import PROTECT, Exists, ForeignObjectRel, Model, OuterRef, Q

from lexicon_app.models import Entry


def tagged() -> Q:
    return _any_of(Entry._meta.get_field(name) for name in ("tags", "rulings"))


def relied_on() -> Q:
    """Entries that a batch, a tag or anything else forbids deleting."""
    return _any_of(each for each in _relations_to(Entry) if each.on_delete is PROTECT)


def referred_to(model: type[Model]) -> Q:
    return _any_of(_relations_to(model))


def _relations_to(model: type[Model]) -> list[ForeignObjectRel]:
    fields = model._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ForeignObjectRel)]


def _any_of(relations: Iterable[Any]) -> Q:
    found = Q()
    for relation in relations:
        rows = relation.related_model._default_manager
        found |= Q(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return found
