"""Algorithms 1 and 2 of Heerschop, Hogenboom and Frasincar (2011), and the paper's Table 1."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexicon_app.progress import Progress, unwatched

if TYPE_CHECKING:
    from evaluation.analysis.structure import Analysis


def analyse(
    texts: Sequence[str], senses: str = "context", progress: Progress = unwatched
) -> "Analysis":
    """Give each word its tag, its lemma, and its sense: by "context", or simply the "first"."""
    from evaluation.english.analysis import analyse_texts  # heavy, so not at start-up

    return analyse_texts(texts, senses, progress)
