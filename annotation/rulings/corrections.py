"""Adding, correcting and retiring entries. Tags stay with the entry throughout."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from annotation.models import EntryChange
from lexicon_app.bulk import chunks
from lexicon_app.drafts import ROWS_AT_ONCE
from lexicon_app.models import Entry, Lexicon, User
from lexicon_app.people.access import require_supervisor
from lexicon_app.validation import save_valid
from tarazu_core.errors import Conflict

Kind = EntryChange.Kind
ADDED_AT_ONCE = 500


def lock_words(lexicon: Lexicon, by: User | None) -> None:
    """Each change to which entries a lexicon has starts here."""
    require_supervisor(by)
    lexicon.entries_changed()  # which also takes the lexicon's lock
    lexicon.refuse_if_archived()
    if lexicon.imports.drafts().exists():
        raise Conflict(
            _("Words are being imported into this lexicon. Try again when that is done.")
        )


def check_not_merged(entry: Entry) -> None:
    if entry.merged_into_id:
        message = _("“%(word)s” has been merged into “%(kept)s”. Change that word instead.")
        raise Conflict(message % {"word": entry, "kept": entry.merged_into})


@transaction.atomic
def add_entry(
    lexicon: Lexicon, spelling: str, pos: str, *, by: User | None, frequency: int | None = None
) -> Entry:
    lock_words(lexicon, by)
    entry = Entry(lexicon=lexicon, pos=pos, frequency=frequency)
    entry.spell(spelling)
    save_valid(entry).changes.create(kind=Kind.ADDED, by=by)
    return entry


def add_entries(lexicon: Lexicon, entries: Sequence[Entry], *, by: User) -> None:
    """Store new entries, which the caller has validated, in short transactions."""
    try:
        for some in chunks(entries, ADDED_AT_ONCE):
            with transaction.atomic():
                lock_words(lexicon, by)
                Entry.objects.bulk_create(some)
                EntryChange.objects.bulk_create(
                    EntryChange(entry=entry, kind=Kind.ADDED, by=by) for entry in some
                )
    except IntegrityError:
        raise Conflict(_("Somebody else has just added some of these words. Try again.")) from None


@transaction.atomic
def correct_entry(entry: Entry, spelling: str, pos: str, *, by: User, reason: str = "") -> None:
    """`entry` holds the spelling and part of speech that the supervisor saw."""
    lock_words(entry.lexicon, by)
    current = Entry.objects.select_for_update().get(pk=entry.pk)
    check_not_merged(current)
    old = current.spelling, current.pos
    if old != (entry.spelling, entry.pos):
        raise Conflict(_("Somebody else has just corrected this word. Check it and try again."))
    current.spell(spelling)
    current.pos = pos
    if (current.spelling, current.pos) != old:
        save_valid(current).changes.create(
            kind=Kind.CORRECTED, old_spelling=old[0], old_pos=old[1], reason=reason, by=by
        )


@transaction.atomic
def set_retired(entry: Entry, retired: bool, *, by: User, reason: str = "") -> None:
    """A retired entry leaves exports and evaluations. An open batch keeps it, as its sample may."""
    if not retire_all(entry.lexicon, [entry.pk], retired, by=by, reason=reason):
        check_not_merged(Entry.objects.get(pk=entry.pk))


def retire_all(
    lexicon: Lexicon, entry_ids: Sequence[int], retired: bool, *, by: User, reason: str = ""
) -> int:
    """Retire or restore the entries, in short transactions. Returns how many changed."""
    kind, count = Kind.RETIRED if retired else Kind.RESTORED, 0
    for some in chunks(entry_ids, ROWS_AT_ONCE):
        with transaction.atomic():
            lock_words(lexicon, by)
            entries = Entry.objects.filter(pk__in=some, retired=not retired, merged_into=None)
            ids = [pk for pk, owner in entries.values_list("id", "lexicon") if owner == lexicon.pk]
            count += Entry.objects.filter(pk__in=ids).update(retired=retired)
            EntryChange.objects.bulk_create(
                EntryChange(entry_id=pk, kind=kind, reason=reason, by=by) for pk in ids
            )
    return count
