"""What was measured when a lexicon's suggestions were learned. It is kept with their import."""

from functools import lru_cache
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from evaluation.corpora.models import Corpus
from lexicon_app.models import Import, Lexicon

KIND = "learned"
# Unrelated corpora share a few texts such as "ok" by chance.
_LEAST_SHARED = 0.05


def learnings_of(lexicon: Lexicon) -> QuerySet[Import]:
    """Newest first. Their settings hold `corpus`, `digest`, `entries` and `held_out`."""
    return lexicon.imports.filter(kind=KIND).exclude(published_at=None).order_by("-pk")


def held_out_figures(lexicon: Lexicon, corpus: Corpus) -> dict[str, Any] | None:
    """The cross-validated figures, if the lexicon learned from these texts or from some of them."""
    for settings in learnings_of(lexicon).values_list("settings", flat=True):
        shared = _shared_texts(corpus, corpus.digest, settings["digest"])
        if shared >= _LEAST_SHARED * corpus.size:
            return settings["held_out"] | {
                "corpus": settings["corpus"],
                "shared_texts": shared,
                "url": reverse("learn", args=[lexicon.slug]),
            }
    return None


@lru_cache(maxsize=64)
def _shared_texts(corpus: Corpus, digest: str, learned_digest: str) -> int:
    if digest == learned_digest:
        return corpus.size
    learned_from = Corpus.objects.filter(digest=learned_digest).first()
    if learned_from is None:
        return 0
    seen = {body.strip() for body in learned_from.texts.values_list("body", flat=True)}
    return sum(body.strip() in seen for body in corpus.texts.values_list("body", flat=True))
