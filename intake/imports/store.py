"""Storing words and suggestions: in short writes that count only once all are published."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any

from django.db import IntegrityError
from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.models import EntryChange
from annotation.scores import OfferedScore, set_scores
from intake.imports.drafts import IMPORTS, TAGGED, begin_import, publish_lexicon
from intake.imports.sources import Source, give_rank, source_continued_by, source_mended_by
from lexicon_app.bulk import insert_rows
from lexicon_app.drafts import ROWS_AT_ONCE
from lexicon_app.lexicons.models import PartOfSpeech, suggestion_that_counts
from lexicon_app.models import Entry, Filling, Import, Lexicon, Origin, Suggestion, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.credits import SourceCredit
from tarazu_core.errors import Conflict
from tarazu_core.formats.candidates import Candidate, Rejection
from tarazu_core.formats.lexicons.merging import Changes, Identity, Present, Words, compare, gather
from tarazu_core.progress import Progress, unwatched

Chunk = list[tuple[Identity, Candidate]]

# What an import can fill in on an older entry, and what each holds until then.
BLANKS: dict[str, Any] = {
    "pos": "", "gloss": "", "synonyms": None, "examples": None, "frequency": None, "score": None,
}  # fmt: skip
_KEPT_IN_ORDER = 25_000
_COUNTS = ("added", "updated", "unchanged", "accepted")
_NOTES = {
    "replaced": gettext_noop(
        "Words that had another suggestion, which this newer one replaces: %(count)d."
    ),
    "kept": gettext_noop(
        "Words already tagged or accepted, whose score in this file is only a suggestion: "
        "%(count)d."
    ),
    "retired": gettext_noop("Retired words, which stay retired: %(count)d."),
    "corrected": gettext_noop("Words that count under a merged or corrected spelling: %(count)d."),
}
_ENTRY_COLUMNS = (
    *("lexicon_id", "source_id", "spelling", "key", "sort_key", "pos", "sense", "gloss"),
    *("synonyms", "examples", "frequency", "score", "origin"),
)
_SUGGESTION_COLUMNS = ("entry_id", "source_id", "raw", "scaled", "folded", "note")


def store_import(
    lexicon: Lexicon,
    candidates: Iterable[Candidate],
    *,
    by: User | None,
    name: str,
    kind: str,
    settings: dict[str, Any] | None = None,
    progress: Progress = unwatched,
    accept: bool = False,
    rejected: Sequence[Rejection] = (),
    notes: Sequence[str] = (),
    credits: Sequence[SourceCredit] = (),
) -> Import:
    """Add new words, fill in blanks and keep scores as suggestions: all of it, or nothing.

    With `accept`, the scores of entries that have neither a score nor a tag become accepted.
    `rejected` and `notes` are the reader's, for the summary. An unsaved lexicon is created.
    The lexicon's releases will name the `credits`.
    """
    require_supervisor(by)
    progress(0, _("Comparing the words"))
    words = gather(candidates, lexicon.language_rules, _corrections(lexicon))
    words.rejected = sorted([*rejected, *words.rejected], key=lambda row: row.line)
    about = {"settings": settings or {}, "credits": [each._asdict() for each in credits]}
    while True:
        source = begin_import(lexicon, progress, name=name[-255:], kind=kind, by=by, **about)
        try:
            with IMPORTS.discarded_on_failure(source):
                earlier = source_continued_by(source)
                counts = _write(source, earlier, words, accept, progress)
                counts["corrected"] = words.corrected
                earlier = earlier or source_mended_by(source)
                with IMPORTS.short_write(source):
                    if any(word.raw is not None for word in words.distinct.values()):
                        give_rank(source, earlier)
                    _summarise(source, words, counts, notes)
                    _publish(source, lexicon)
            return source
        except IntegrityError as failure:
            # Another import may have created the lexicon first. The words then go into that one.
            rival = Lexicon.objects.filter(slug=lexicon.slug, language=lexicon.language).first()
            if lexicon.pk or rival is None:
                message = _(
                    "Somebody changed these words meanwhile. Nothing was stored; try again."
                )
                raise Conflict(message) from failure
            lexicon = rival


def _corrections(lexicon: Lexicon) -> dict[Identity, Identity]:
    """What each corrected word is now, unless an entry has its old form again."""
    changes = EntryChange.objects.filter(entry__lexicon=lexicon.pk, kind=EntryChange.Kind.CORRECTED)
    namesakes = Entry.objects.filter(
        lexicon=lexicon.pk, spelling__in=changes.values("old_spelling")
    )
    present = set(namesakes.values_list("spelling", "pos", "sense"))
    corrections = {}
    for change in changes.select_related("entry"):
        old, now = change.old_spelling, change.entry
        classes = {change.old_pos: now.pos} if change.old_pos else {}
        if not any((old, pos, now.sense) in present for pos in PartOfSpeech.values):
            # A row without a part of speech meets every entry, and such an entry every row.
            classes |= {"": ""} if change.old_pos else {pos: pos for pos in PartOfSpeech.values}
        for old_pos, pos in classes.items():
            corrections[old, old_pos, now.sense] = now.spelling, pos, now.sense
    merged = _merged(lexicon)
    corrected = {old: merged.get(now, now) for old, now in corrections.items()}
    return {old: now for old, now in corrected.items() if old not in present} | merged


def _merged(lexicon: Lexicon) -> dict[Identity, Identity]:
    """The word that each merged spelling counts as."""
    variants = Entry.objects.variants().filter(merged_into__lexicon=lexicon.pk)
    namesakes = Entry.objects.filter(
        lexicon=lexicon.pk, merged_into=None, spelling__in=variants.values("spelling")
    )
    apart = set(namesakes.values_list("spelling", "sense"))
    merged = {}
    columns = ("spelling", "pos", "sense", "merged_into__spelling", "merged_into__pos")
    for spelling, own_pos, sense, kept, kept_pos in variants.values_list(*columns):
        if (spelling, sense) not in apart:
            for pos in ("", kept_pos) if kept_pos else PartOfSpeech.values:
                merged[spelling, pos, sense] = kept, pos, sense
        merged[spelling, own_pos, sense] = kept, kept_pos, sense
    return merged


def _chunks(words: Words) -> Iterator[list[Identity]]:
    """All entries of a spelling in one chunk. The top of the file keeps its order.

    The rest is sorted: written in random order, each chunk would rewrite most of every index.
    """
    places: dict[str, int] = {}
    for spelling, _pos, _sense in islice(words.distinct, _KEPT_IN_ORDER):
        places.setdefault(spelling, len(places))
    ordered = sorted((w for w in words.distinct if w[0] in places), key=lambda w: places[w[0]])
    ordered += sorted((w for w in words.distinct if w[0] not in places), key=itemgetter(0))
    chunk: list[Identity] = []
    for identity in ordered:
        if len(chunk) >= ROWS_AT_ONCE and identity[0] != chunk[-1][0]:
            yield chunk
            chunk = []
        chunk.append(identity)
    yield chunk


def _write(
    source: Import, earlier: Source, words: Words, accept: bool, progress: Progress
) -> Counter[str]:
    was_empty = not Entry.objects.filter(lexicon=source.lexicon).exists()
    counts: Counter[str] = Counter()
    chunks = list(_chunks(words))
    for number, identities in enumerate(chunks):
        chunk = [(identity, words.distinct[identity]) for identity in identities]
        progress(number / len(chunks), _("Storing the words"))
        changes = compare(
            chunk, [] if was_empty else _present(source, earlier, chunk), accept=accept
        )
        _write_changes(source, changes, accept)
        counts.update(changes.counts)
    progress(1, _("Storing the words"))
    return counts


def _present(source: Import, earlier: Source, chunk: Chunk) -> Iterable[Present]:
    spellings = {spelling for (spelling, _pos, _sense), _candidate in chunk}
    entries = (
        Entry.objects.filter(lexicon=source.lexicon, spelling__in=spellings)
        .annotate(
            **{name: suggestion_that_counts(name, earlier) for name in ("raw", "scaled", "folded")}
        )
        .annotate(shown=suggestion_that_counts("scaled"))
        .annotate(tagged=ExpressionWrapper(TAGGED, BooleanField()))
    )
    return map(Present._make, entries.values_list(*Present._fields))


def _write_changes(source: Import, changes: Changes, accept: bool) -> None:
    entries = list(_entry_rows(source, changes.new, accept))
    fillings = [
        (entry, source.pk, repeats, *(_stored(values.get(*blank)) for blank in BLANKS.items()))
        for entry, values, repeats in changes.fillings
    ]
    with IMPORTS.short_write(source):
        insert_rows(Entry, _ENTRY_COLUMNS, entries)
        insert_rows(Filling, ("entry_id", "source_id", "repeats", *BLANKS), fillings)
        suggested = list(changes.suggestions)
        if any(candidate.raw is not None for _spelling, candidate in changes.new):
            newest = Entry.objects.filter(source=source).order_by("-id")[: len(entries)]
            ids = reversed(list(newest.values_list("id", flat=True)))
            suggested += zip(ids, (candidate for _spelling, candidate in changes.new), strict=True)
        suggestions = (
            (entry, source.pk, word.raw, word.scaled, word.folded, word.note)
            for entry, word in suggested
            if word.raw is not None
        )
        insert_rows(Suggestion, _SUGGESTION_COLUMNS, suggestions)


def _entry_rows(
    source: Import, new: list[tuple[str, Candidate]], accept: bool
) -> Iterator[tuple[Any, ...]]:
    rules, owners = source.lexicon.language_rules, (source.lexicon_id, source.pk)
    for spelling, word in new:
        key = rules.key_of_canonical(spelling)
        score = word.adoptable if accept else None
        yield (
            *owners, spelling, key, rules.sort_key(key), word.pos, word.sense, word.gloss,
            _stored(word.synonyms or None), _stored(word.examples or None), word.frequency,
            score, "" if score is None else Origin.IMPORTED.value,
        )  # fmt: skip


def _stored(value: Any) -> Any:
    is_list = isinstance(value, list | tuple)
    return json.dumps(value, ensure_ascii=False) if is_list else value


def _summarise(source: Import, words: Words, counts: Counter[str], notes: Sequence[str]) -> None:
    if source.lexicon.imports.ranked().filter(rank__gt=source.rank).exists():
        del counts["replaced"]  # its report names the source that stays ahead
    source.summary = {
        "rows": len(words.distinct) + words.duplicates + len(words.rejected),
        **{name: counts[name] for name in _COUNTS},
        "duplicates": words.duplicates,
        "rejected": len(words.rejected),
    }
    source.details = {
        "rejected": [
            {"line": row.line, "reason": row.reason, "cells": row.cells} for row in words.rejected
        ],
        "conflicts": list(words.conflicts.values()),
        "notes": [
            *notes,
            *(_(note) % {"count": counts[name]} for name, note in _NOTES.items() if counts[name]),
        ],
    }


def _publish(source: Import, lexicon: Lexicon) -> None:
    _apply_fillings(source)
    source.published_at = timezone.now()
    source.save()
    if lexicon.pk is None:
        publish_lexicon(source.lexicon, lexicon.slug)
    if source.summary["added"] or source.summary["updated"]:
        source.lexicon.entries_changed()


def _apply_fillings(source: Import) -> None:
    """Fill what is still blank: people went on working while the import was written."""
    for name, blank in BLANKS.items():
        fillings = source.fillings.exclude(is_blank(name))
        if not fillings.exists():
            continue
        overtaken = ~is_blank(name) | (TAGGED if name in ("pos", "score") else Q())
        taken = Entry.objects.filter(overtaken, pk=OuterRef("entry"))
        fillings.filter(Exists(taken)).update(**{name: blank})
        if name == "score":
            adopted = fillings.values_list("entry", "score")
            set_scores(OfferedScore(entry, score, Origin.IMPORTED) for entry, score in adopted)
        else:
            value = Subquery(source.fillings.filter(entry=OuterRef("pk")).values(name))
            Entry.objects.filter(pk__in=fillings.values("entry")).update(**{name: value})


def is_blank(name: str) -> Q:
    return Q(**{name: ""}) if BLANKS[name] == "" else Q(**{f"{name}__isnull": True})
