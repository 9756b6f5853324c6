"""English: WordNet, the tagger, and the algorithms of Heerschop, Hogenboom and Frasincar (2011)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tarazu_core.progress import Progress, unwatched

if TYPE_CHECKING:
    from tarazu_core.text.analysis import Analysis


def analyse(
    texts: Sequence[str], senses: str = "context", progress: Progress = unwatched
) -> "Analysis":
    """Give each word its tag, its lemma, and its sense: by "context", or simply the "first"."""
    from tarazu_core.english.analysis import analyse_texts  # heavy, so not at start-up

    return analyse_texts(texts, senses, progress)
