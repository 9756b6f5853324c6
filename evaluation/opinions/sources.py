"""Whom a lexicon can ask for a second opinion."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from evaluation.corpora.models import Corpus
from intake.meaning.models import fits_of
from lexicon_app.models import Lexicon
from tarazu_core.errors import TarazuError
from tarazu_core.labels import NAMES, NEGATIVE, POSITIVE
from tarazu_core.scoring.options import can_meet

SUGGESTIONS, MEANING = "suggestions", "meaning"


class Source(NamedTuple):
    code: str  # "corpus:SLUG", "lexicon:SLUG", "suggestions" or "meaning"
    kind: str
    name: str
    corpus: Corpus | None = None
    lexicon: Lexicon | None = None


def sources_for(lexicon: Lexicon) -> list[Source]:
    corpora = [
        Source(f"corpus:{corpus.slug}", _("Labelled texts"), corpus.name, corpus=corpus)
        for corpus in Corpus.objects.all()
        if can_meet(corpus.language, lexicon.language)
        and {NAMES[NEGATIVE], NAMES[POSITIVE]} <= corpus.labels.keys()
    ]
    others = [
        Source(f"lexicon:{other.slug}", _("Other lexicons"), other.name, lexicon=other)
        for other in lexicon.others()
    ]
    own = [Source(SUGGESTIONS, _("This lexicon"), _("The suggestions"))]
    if fits_of(lexicon).exists():
        own.append(Source(MEANING, _("This lexicon"), _("What the words mean")))
    return [*own, *corpora, *others]


def choose(sources: list[Source], code: str) -> Source:
    for source in sources:
        if source.code == code:
            return source
    raise TarazuError(
        _("This lexicon cannot be compared with “%(code)s”. Choose one of: %(codes)s.")
        % {"code": code, "codes": ", ".join(source.code for source in sources)}
    )
