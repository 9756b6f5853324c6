"""A lexicon's related words. Finding them reads every word, so the result is kept."""

from functools import lru_cache

from annotation.models import RelatedWords
from lexicon_app.guidelines.services import guidelines_of
from lexicon_app.models import Lexicon
from tarazu_core.checks import RULES_VERSION, checks_for
from tarazu_core.checks.base import Check, Related, Vocabulary, Word

Relations = dict[Check, list[Related]]
MOST_FOUND_AT_ONCE = 5000  # entries; the worker prepares the pairs of a larger lexicon


def relations_in(lexicon: Lexicon) -> Relations:
    """The pairs of each check, except the checks whose guideline has been removed."""
    in_force = {None, *(rule["number"] for rule in guidelines_of(lexicon))}
    found = _all_relations(lexicon, _version(lexicon), lexicon.created_at)
    return {check: pairs for check, pairs in found.items() if check.guideline in in_force}


def store_relations() -> None:
    """For the large lexicons whose words have changed, so that no page has to wait for it."""
    stored = dict(RelatedWords.objects.values_list("lexicon", "version"))
    for lexicon in Lexicon.objects.in_use():
        version = _version(lexicon)
        if stored.get(lexicon.pk) != version and lexicon.entries[MOST_FOUND_AT_ONCE:].exists():
            pairs = {check.id: found for check, found in _find(lexicon).items()}
            RelatedWords.objects.update_or_create(
                {"version": version, "pairs": pairs}, lexicon=lexicon
            )


def _version(lexicon: Lexicon) -> str:
    entries = Lexicon.with_drafts.values_list("entries_version", flat=True).get(pk=lexicon.pk)
    return f"{entries}/{RULES_VERSION}"


@lru_cache(maxsize=3)
def _all_relations(lexicon: Lexicon, version: str, created_at: object) -> Relations:
    if not (stored := RelatedWords.objects.filter(lexicon=lexicon, version=version).first()):
        return _find(lexicon)
    return {
        check: [(Word._make(word), Word._make(other)) for word, other in stored.pairs[check.id]]
        for check in checks_for(lexicon.language)
    }


def _find(lexicon: Lexicon) -> Relations:
    # An entry for one sense of a word says nothing about the word's other forms.
    words = map(Word._make, lexicon.entries.filter(sense="").values_list(*Word._fields))
    vocabulary = Vocabulary(sorted(words))
    return {check: sorted(check.find(vocabulary)) for check in checks_for(lexicon.language)}
