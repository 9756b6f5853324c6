"""The words nearest in meaning: among a lexicon's entries, and among those that it lacks."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.conf import settings as project
from django.utils.translation import gettext as _

from annotation.blindness import masked_entries
from intake.imports.store import store_import
from intake.meaning.learning import models_of, neighbours_in
from lexicon_app.models import Entry, Import, Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.credits import DAKSHINA, WORDFREQ
from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate
from tarazu_core.meaning.pretrained import language_read
from tarazu_core.progress import Progress, unwatched

NEAREST, PROPOSED = 10, 30
_SEARCHED = 25_000  # of the language's common words, and again of other lexicons' words
_LOOKED_UP = 300  # some of the nearest words have been retired, removed or added since
_LACKING = "lacking"


def nearest_entries(entry: Entry, viewer: User) -> list[Any] | None:
    """Masked entries, the nearest first. None if the word's meaning has not been worked out."""
    if (words := neighbours_in(entry.lexicon).nearest([entry.spelling], 3 * NEAREST)) is None:
        return None
    entries = masked_entries(viewer, entry.lexicon).filter(spelling__in=words)
    return sorted(entries, key=lambda each: (words.index(each.spelling), each.pk))[:NEAREST]


def read_lacking_words(lexicon: Lexicon, *, by: User, progress: Progress = unwatched) -> None:
    """Work out the meaning of the words that `proposals` chooses among."""
    from tarazu_core.meaning.estimating import as_read
    from tarazu_core.meaning.examples import common_words, rarer_words
    from tarazu_core.meaning.vectors import WordVectors

    require_supervisor(by)
    language = lexicon.language_rules
    others = Entry.objects.live().filter(lexicon__language=lexicon.language)
    listed = others.exclude(lexicon=lexicon).order_by("id").values_list("spelling", flat=True)
    own = list(lexicon.entries.values_list("spelling", flat=True))
    known = [*common_words(language, _SEARCHED), *rarer_words(language)]
    words = list(dict.fromkeys([*own, *known, *listed[:_SEARCHED]]))
    if not own:
        raise TarazuError(_("This lexicon has no words yet."))
    code, read = language_read(language).code, as_read(words, language)
    store = WordVectors(models_of(lexicon, None)[0], project.CACHE_DIR)
    store.work_out({code: read}, progress)
    vectors = store.of(code, read)
    neighbours_in(lexicon, _LACKING).keep(words, vectors, usual=vectors)


def proposals(lexicon: Lexicon, seeds: Sequence[str]) -> list[str] | None:
    """Words like the seeds that the lexicon lacks. None until `read_lacking_words` has run."""
    if (words := neighbours_in(lexicon, _LACKING).nearest(seeds, _LOOKED_UP)) is None:
        return None
    return list(islice(_lacking(lexicon, words), PROPOSED))


def add_proposed(lexicon: Lexicon, words: Sequence[str], like: str, *, by: User) -> Import:
    """They come with no score."""
    from tarazu_core.meaning.examples import rarer_words

    if not (lacking := _lacking(lexicon, words)):
        raise TarazuError(_("Tick at least one word that the lexicon lacks."))
    language = lexicon.language_rules
    lists = {WORDFREQ: language.word_frequencies(), DAKSHINA: set(rarer_words(language))}
    return store_import(
        lexicon,
        map(Candidate, lacking),
        by=by,
        name=_("Words like %s") % like,
        kind="similar",
        credits=[credit for credit, its in lists.items() if any(word in its for word in lacking)],
    )


def _lacking(lexicon: Lexicon, words: Iterable[str]) -> list[str]:
    """A retired word is not proposed again."""
    by_key: dict[str, str] = {}
    for word in words:
        by_key.setdefault(lexicon.language_rules.key(word), word)
    entries = Entry.objects.published().filter(lexicon=lexicon, key__in=by_key)
    present = set(entries.values_list("key", flat=True))
    return [word for key, word in by_key.items() if key not in present]
