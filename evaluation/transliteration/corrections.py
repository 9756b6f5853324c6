"""Correcting the transliteration of a word once for a whole corpus."""

import regex
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from evaluation.corpora.models import Corpus
from evaluation.transliteration.models import Correction
from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import TarazuError
from tarazu_core.transliteration.text import ROMAN, URDU

_is_urdu_script = regex.compile(r"\p{Arabic}[\p{Arabic}\p{M} ]*").fullmatch


def roman_corpora() -> QuerySet[Corpus]:
    return Corpus.objects.filter(language=ROMAN.code)


def corrections_of(corpus: Corpus) -> dict[str, str]:
    """The corrected Urdu by Roman match key."""
    return dict(corpus.corrections.values_list("roman", "urdu"))


def correct_word(corpus: Corpus, roman: str, urdu: str, *, by: User | None) -> str:
    """Returns the Urdu that now holds. A blank brings the transliterator's own back."""
    from evaluation.transliteration.corpus_words import words_of

    require_supervisor(by)
    key, urdu = ROMAN.key(roman), URDU.canonical(urdu)
    machine = words_of(corpus).machine.get(key) if corpus.language == ROMAN.code else None
    if machine is None or len(key) > LONGEST_SPELLING:
        raise TarazuError(_("“%s” is not a Roman Urdu word of this corpus.") % roman)
    if urdu in ("", machine):
        corpus.corrections.filter(roman=key).delete()
        return machine
    if len(urdu) > LONGEST_SPELLING or not _is_urdu_script(urdu):
        raise TarazuError(_("Write the correction in Urdu script, as one word or a few."))
    Correction.objects.update_or_create(corpus=corpus, roman=key, defaults={"urdu": urdu, "by": by})
    return urdu
