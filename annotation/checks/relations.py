"""A lexicon's related words. They do not depend on scores, so they are kept in memory.

An import means finding them all again. A single changed word means only those of its skeleton.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from django.db.models import F, Func, Q, Subquery, TextField, Value

from annotation.models import EntryChange
from lexicon_app.guidelines.services import rules_of
from lexicon_app.lexicons.models import EntryQuerySet
from lexicon_app.models import Entry, Lexicon
from tarazu_core.checks import checks_for, loose_letters, skeleton
from tarazu_core.checks.base import Check, Related, Vocabulary, Word

Relations = dict[Check, list[Related]]
MOST_CHANGES = 20  # past this, starting afresh is as quick
_one_at_a_time = Lock()  # when a team opens its batches together, the first one does the work


@dataclass
class _Kept:
    relations: Relations = field(default_factory=dict)
    changes: int = 0  # how many of the lexicon's EntryChanges they take into account


def relations_in(lexicon: Lexicon) -> Relations:
    """The pairs of each check, except the checks whose guideline has been removed."""
    with _one_at_a_time:
        found = _up_to_date(lexicon)
    in_force = {None, *(rule["number"] for rule in rules_of(lexicon))}
    return {check: pairs for check, pairs in found.items() if check.guideline in in_force}


def _up_to_date(lexicon: Lexicon) -> Relations:
    changes = EntryChange.objects.filter(entry__lexicon=lexicon)
    count = Subquery(changes.order_by().values(n=Func("id", function="COUNT")))
    version, changed = Lexicon.objects.values_list("entries_version", count).get(pk=lexicon.pk)
    # Each single change raises the version by one. What is left of it counts the imports.
    kept = _kept(lexicon.pk, lexicon.created_at, lexicon.language, version - changed)
    if not kept.relations or changed - kept.changes > MOST_CHANGES:
        kept.relations = _find(lexicon, _words(lexicon.entries))
    elif changed > kept.changes:
        rows = changes.values_list("entry__spelling", "old_spelling")[kept.changes :]
        keys = {
            lexicon.language_rules.key(spelling) for row in rows for spelling in row if spelling
        }
        kept.relations = _renewed(lexicon, kept.relations, keys)
    kept.changes = changed
    return kept.relations


@lru_cache(maxsize=3)
def _kept(*_cache_key: object) -> _Kept:
    return _Kept()


def _words(entries: EntryQuerySet) -> Iterable[Word]:
    # An entry for one sense of a word says nothing about the word's other forms.
    return map(Word._make, entries.filter(sense="").values_list(*Word._fields))


def _find(lexicon: Lexicon, words: Iterable[Word]) -> Relations:
    vocabulary = Vocabulary(sorted(words))
    return {check: sorted(check.find(vocabulary)) for check in checks_for(lexicon.language)}


def _renewed(lexicon: Lexicon, relations: Relations, keys: set[str]) -> Relations:
    skeletons = {skeleton(key, lexicon.language) for key in keys}

    def is_touched(word: Word) -> bool:
        return skeleton(word.key, lexicon.language) in skeletons

    fresh = _find(lexicon, filter(is_touched, _words(_perhaps_with(lexicon, skeletons))))
    return {
        check: sorted([pair for pair in pairs if not is_touched(pair[0])] + fresh[check])
        for check, pairs in relations.items()
    }


def _perhaps_with(lexicon: Lexicon, skeletons: set[str]) -> EntryQuerySet:
    """All the entries with these skeletons and some more, found from the index of keys alone."""
    loose = Value(loose_letters(lexicon.language))
    rest = Func(F("key"), loose, function="LTRIM", output_field=TextField())
    fits = Q()
    for letters in skeletons:
        fits |= Q(*(Q(key__contains=each) for each in letters[:4])) or Q(rest="")
    found = Entry.objects.filter(lexicon=lexicon).alias(rest=rest).filter(fits)
    return Entry.objects.live().filter(pk__in=found.values("pk"))
