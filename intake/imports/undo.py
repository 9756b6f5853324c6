"""Undoing an import: one transaction takes it back, and its rows are deleted afterwards."""

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.models import OPEN, Batch, Item, ScoreChange, SeatRole, Tag
from annotation.scores import OfferedScore, set_scores
from intake.imports import drafts
from intake.imports.drafts import COMMENTED, CORRECTED, IMPORTS, TAGGED
from intake.imports.store import BLANKS, is_blank
from lexicon_app.drafts import ABANDONED
from lexicon_app.jobs.services import count_as_done, is_small, run_or_queue
from lexicon_app.models import Entry, Filling, Import, Job, Lexicon, Origin, Suggestion, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict
from tarazu_core.progress import Progress, unwatched

_DETAILS = ("gloss", "synonyms", "examples", "frequency")


def start_undo(source: Import, *, by: User) -> Job | int:
    """Undo a small import now, and a large one in the background."""
    return run_or_queue(
        undo_import,
        now=is_small(rows=source.summary["rows"]) and not drafts.is_importing(source.lexicon),
        title=_("Undoing %s") % source,
        by=by,
        leads_to=reverse("import", args=[source.lexicon.slug]),
        source=source,
    )


def undo_import(source: Import, *, by: User | None, progress: Progress = unwatched) -> int:
    """Returns how many of the import's words stay because another import lists them too."""
    require_supervisor(by)
    drafts.wait_for_other_import(source.lexicon, progress)
    progress(0, _("Removing the words"))
    try:
        staying = _unpublish(source)
    except IntegrityError:
        raise Conflict(_("Another import has just begun. Try again when it is done.")) from None
    IMPORTS.discard(source)
    return staying


@transaction.atomic
def _unpublish(source: Import) -> int:
    # Making a batch takes the same lock, and then checks that its words are still there.
    Lexicon.objects.locked(source.lexicon_id).refuse_if_archived()
    published = Import.objects.filter(pk=source.pk).published()
    if not published.update(published_at=None, touched_at=ABANDONED):
        raise Conflict(_("This import has already been undone."))
    added = Entry.objects.filter(source=source)
    if word := added.filter(TAGGED).first():
        raise Conflict(_("The import cannot be undone: “%s” has been tagged.") % word)

    _refuse_if_repeats_are_unknown(source)
    _pass_on_repeated_values(source)
    unscored = _scored_by(source)
    audits = Batch.objects.with_role(SeatRole.EXPERT).exclude(seats__role=SeatRole.LINGUIST)
    _take_out_of_batches(unscored, audits)
    set_scores(
        OfferedScore(pk, None, Origin.IMPORTED) for pk in unscored.values_list("pk", flat=True)
    )
    adopted = source.fillings.exclude(score=None).values("entry")
    ScoreChange.objects.filter(entry__in=adopted).update(imported_before=None)
    staying = _pass_on_shared_entries(source)
    if word := added.filter(CORRECTED | COMMENTED).first():
        raise Conflict(_("The import cannot be undone: “%s” has been worked on since.") % word)
    _take_out_of_batches(added, Batch.objects.all())

    _blank_fillings(source)
    _fall_back_in_batches(source)
    source.lexicon.entries_changed()
    count_as_done(undo_import, source=source)
    return staying


def _refuse_if_repeats_are_unknown(source: Import) -> None:
    """A later import of format 1 may rest on this one's words, and nothing says on which."""
    later = source.lexicon.imports.published().filter(pk__gt=source.pk, records_repeats=False)
    repeating = later.filter(summary__unchanged__gt=0).defer("details").last()
    if repeating and (source.summary["added"] or source.summary["updated"]):
        text = _(
            "The later import of %(name)s (number %(id)d) may list the same words, and is too old "
            "to say which. Undo that one first. To keep its words, import its file again before."
        )
        raise Conflict(text % {"name": repeating, "id": repeating.pk})


def _pass_on_repeated_values(source: Import) -> None:
    """A value that a later import gave as well becomes that import's own."""
    later = Filling.objects.filter(source__lexicon=source.lexicon_id, source__gt=source.pk)
    for name in BLANKS:
        given = Q(entry__in=source.fillings.exclude(is_blank(name)).values("entry"))
        if name == "score":
            given = (given | Q(entry__source=source)) & Q(entry__origin=Origin.IMPORTED)
        elif name in _DETAILS:
            given |= Q(entry__source=source)
        value = Subquery(Entry.objects.filter(pk=OuterRef("entry")).values(name))
        later.filter(given, repeats__contains=name).update(**{name: value})

    # Only an import of the same source leaves out a suggestion because this one gave it.
    kin = source.lexicon.imports.filter(
        pk__gt=source.pk, rank=Import.objects.get(pk=source.pk).rank
    )
    newer = Suggestion.objects.filter(
        entry=OuterRef("entry"), source__in=list(kin.only("id")), source__lte=OuterRef("source")
    )
    later = later.filter(source__in=kin)
    heirs = later.filter(~Exists(newer), entry=OuterRef("entry"), repeats__contains="suggestion")
    source.suggestions.filter(Exists(heirs)).update(source=_first_source(heirs))


def _pass_on_shared_entries(source: Import) -> int:
    _blank_details_of_added(source)
    passed = 0
    for model in Filling, Suggestion:
        others = _from_others(model, source)
        shared = Entry.objects.filter(Exists(others), source=source)
        passed += shared.update(source=_first_source(others))
    return passed


def _blank_details_of_added(source: Import) -> None:
    """A word that stays loses what only this import said. Format 1 recorded no repeats."""
    suggestions = _from_others(Suggestion, source)
    listed = Exists(_from_others(Filling, source)) | Exists(suggestions)
    old = list(source.lexicon.imports.filter(pk__gt=source.pk, records_repeats=False).only("id"))
    old_fillings = _from_others(Filling, source).filter(source__in=old)
    unknown = Exists(suggestions.filter(source__in=old)) | Exists(old_fillings)
    staying = Entry.objects.filter(listed, source=source).exclude(unknown).exclude(CORRECTED)
    for name in _DETAILS:
        staying.exclude(_given_by_another(source, name)).update(**{name: BLANKS[name]})


def _from_others(model: type[Filling | Suggestion], source: Import) -> QuerySet[Any]:
    """A subquery: what the other imports that list words say of the outer entry."""
    others = model.objects.filter(entry=OuterRef("pk")).exclude(source=source)
    return others.exclude(source__in=source.lexicon.imports.filter(kind=Import.MEANING))


def _first_source(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.order_by("source").values("source")[:1])


def _given_by_another(source: Import, name: str) -> Exists:
    return Exists(_from_others(Filling, source).exclude(is_blank(name)))


def _scored_by(source: Import) -> QuerySet[Entry]:
    """The entries that outlast the import, and whose accepted score only it gave."""
    listed = Exists(_from_others(Filling, source)) | Exists(_from_others(Suggestion, source))
    adopted = Q(pk__in=source.fillings.exclude(score=None).values("entry"))
    passed_on = Q(listed, source=source)
    entries = Entry.objects.filter(lexicon=source.lexicon_id, origin=Origin.IMPORTED)
    return entries.filter(adopted | passed_on, ~_given_by_another(source, "score"))


def _blank_fillings(source: Import) -> None:
    """Blank what still is as the import left it. A tag rests on its word's part of speech."""
    for name in BLANKS.keys() - {"score"}:
        fillings = source.fillings.exclude(is_blank(name))
        if name not in ("synonyms", "examples"):
            fillings = fillings.filter(**{name: F(f"entry__{name}")})
        entries = Entry.objects.filter(pk__in=fillings.values("entry"))
        if name == "pos":
            same = {field: OuterRef(field) for field in ("lexicon", "spelling", "sense")}
            has_twin = Exists(Entry.objects.filter(pos="", **same))
            entries = entries.exclude(TAGGED | CORRECTED | has_twin)
        entries.exclude(_given_by_another(source, name)).update(**{name: BLANKS[name]})


def _fall_back_in_batches(source: Import) -> None:
    """A word that waits for its linguist gets the suggestion that counts without this import."""
    answered = Tag.given.filter(
        batch=OuterRef("batch"), entry=OuterRef("entry"), role=SeatRole.LINGUIST
    )
    waiting = Item.dealt.filter(~Exists(answered), batch__state__in=OPEN, suggestion__source=source)
    entry = Entry.objects.filter(pk=OuterRef("entry")).with_suggestion(hint="id")
    waiting.update(suggestion=Subquery(entry.values_list(F("hint"))))


def _take_out_of_batches(entries: QuerySet[Entry], batches: QuerySet[Batch]) -> None:
    """Delete the batches that hold only these untagged words. An open, mixed one is in the way."""
    items = Item.objects.filter(entry__in=entries, batch__in=batches)
    for batch in Batch.objects.filter(pk__in=items.values("batch")).select_for_update():
        tags = Tag.given.filter(Q(entry__in=entries) | Q(is_check=True), batch=batch)
        if batch.state == Batch.State.ACCEPTED or tags.exists():
            raise Conflict(_("The import cannot be undone: %s has been worked on.") % batch)
        if not batch.items.exclude(entry__in=entries).exists():
            batch.delete()
        elif batch.is_open:
            raise Conflict(
                _("%s holds words of this import among others. Cancel it first.") % batch
            )
        else:
            items.filter(batch=batch).delete()
