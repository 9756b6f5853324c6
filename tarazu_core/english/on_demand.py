"""What pages ask of NLTK. Each function imports it only when called, in the side process."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tarazu_core.english import resources
from tarazu_core.english.generator_settings import GeneratorSettings
from tarazu_core.progress import Progress, unwatched
from tarazu_core.side_process import in_side_process

if TYPE_CHECKING:
    from tarazu_core.text.analysis import Analysis


@in_side_process
def analyse_english(
    texts: Sequence[str],
    senses: str,
    cache_folder: Path | None,
    first_edition: bool,
    *,
    progress: Progress = unwatched,
) -> "Analysis":
    from tarazu_core.english.analysis import analyse

    return analyse(texts, senses, progress, cache_folder, first_edition)


@in_side_process
def check_seeds(settings: GeneratorSettings, cache_folder: Path) -> None:
    """Refuses seeds that WordNet lacks, if WordNet is on this machine."""
    from tarazu_core.english import generators, loading

    if not resources.missing([resources.WORDNET]):
        generators.known_seeds(settings, loading.load_indexes(cache_folder).wordnet)
