"""A lexicon's related words. They do not depend on scores, so they are kept until words change."""

from datetime import datetime
from functools import lru_cache
from threading import Lock

from annotation.checks.rules import checks_for
from annotation.checks.rules.base import Check, Related, Vocabulary, Word
from lexicon_app.guidelines.services import rules_of
from lexicon_app.models import Lexicon

_one_at_a_time = Lock()  # when a team opens its batches together, the first one does the work


def relations_in(lexicon: Lexicon) -> dict[Check, list[Related]]:
    """The pairs of each check, except the checks whose guideline has been removed."""
    with _one_at_a_time:
        found = _find(lexicon, lexicon.created_at, lexicon.language, lexicon.entries_version)
    in_force = {None, *(rule["number"] for rule in rules_of(lexicon))}
    return {check: pairs for check, pairs in found.items() if check.guideline in in_force}


@lru_cache(maxsize=3)
def _find(lexicon: Lexicon, *_cache_key: datetime | str | int) -> dict[Check, list[Related]]:
    # An entry for one sense of a word says nothing about the word's other forms.
    rows = lexicon.entries.filter(sense="").values_list(*Word._fields)
    vocabulary = Vocabulary(sorted(map(Word._make, rows)))
    return {check: list(check.find(vocabulary)) for check in checks_for(lexicon.language)}
