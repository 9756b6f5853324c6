"""Applying what an import fills in on older entries, and taking it back."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q, Subquery

from intake.imports.uses import tagged
from lexicon_app.models import Entry, Import, Origin

BLANKS: dict[str, Any] = {
    "pos": "", "gloss": "", "synonyms": None, "examples": None, "frequency": None, "score": None,
}  # fmt: skip


def apply_fillings(source: Import) -> None:
    """Fill what is still blank: people went on working while the import was written."""
    for name in BLANKS:
        fillings = source.fillings.exclude(_blank(name))
        if not fillings.exists():
            continue
        overtaken = ~_blank(name)
        if name in ("pos", "score"):
            overtaken |= tagged()
        taken = Entry.objects.filter(overtaken, pk=OuterRef("entry"))
        fillings.filter(Exists(taken)).update(**{name: BLANKS[name]})
        value = Subquery(source.fillings.filter(entry=OuterRef("pk")).values(name))
        origin = {"origin": Origin.IMPORTED} if name == "score" else {}
        Entry.objects.filter(pk__in=fillings.values("entry")).update(**{name: value}, **origin)


def revert_fillings(source: Import) -> None:
    """Blank what still is as the import left it."""
    for name, blank in BLANKS.items():
        fillings = source.fillings.exclude(_blank(name))
        if name in ("pos", "gloss", "frequency", "score"):
            fillings = fillings.filter(**{name: F(f"entry__{name}")})
        entries = Entry.objects.filter(pk__in=fillings.values("entry"))
        if name == "score":
            entries.filter(origin=Origin.IMPORTED).update(score=None, origin="")
        elif name == "pos":
            same = {field: OuterRef(field) for field in ("lexicon", "spelling", "sense")}
            entries.exclude(Exists(Entry.objects.filter(pos="", **same))).update(pos="")
        else:
            entries.update(**{name: blank})


def _blank(name: str) -> Q:
    return Q(**{name: ""}) if BLANKS[name] == "" else Q(**{f"{name}__isnull": True})
