"""Fetching just the entries that a sentence could match, so that a large lexicon costs no more."""

from collections import defaultdict
from functools import lru_cache

from lexicon_app.bulk import MOST_PARAMETERS
from lexicon_app.lexicons.models import EntryQuerySet
from lexicon_app.models import Lexicon
from tarazu_core.scoring.lookup import other_forms
from tarazu_core.scoring.stream import stream_of
from tarazu_core.text.analysis import Analysis


def entries_for(lexicon: Lexicon, analysis: Analysis) -> EntryQuerySet:
    if len(analysis.terms) > MOST_PARAMETERS // 4:
        return lexicon.entries
    words = {
        part for form in stream_of(analysis, lexicon.language_rules).forms for part in form.split()
    }
    starting = _keys_by_first_word(lexicon, lexicon.created_at, lexicon.entries_version)
    keys = words | {
        key for word in words for key, parts in starting.get(word, ()) if words.issuperset(parts)
    }
    return lexicon.entries.filter(key__in=keys)


@lru_cache(maxsize=4)
def _keys_by_first_word(
    lexicon: Lexicon, *version: object
) -> dict[str, list[tuple[str, list[str]]]]:
    """The keys that a search for single words would miss, with the words that they need."""
    starting = defaultdict(list)
    for key in set(lexicon.entries.values_list("key", flat=True)):
        for form in other_forms(key):
            parts = form.split()
            starting[parts[0]].append((key, parts))
    return starting
