"""Which analysis a text needs before it meets a lexicon."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tarazu_core.languages import get_language
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.options import Options, transliterates
from tarazu_core.text.analysis import Analysis
from tarazu_core.text.words import respell, tokenise, without_function_words
from tarazu_core.transliteration import transliterate_words


class Preparation(NamedTuple):
    text_language: str
    lexicon_language: str
    senses: str = ""  # how they are chosen, where they are
    drops_function_words: bool = False
    corrections: tuple[tuple[str, str], ...] = ()  # Roman match key, Urdu

    @classmethod
    def of(
        cls,
        text_language: str,
        lexicon_language: str,
        options: Options,
        corrections: Mapping[str, str],
    ) -> "Preparation":
        senses = options.senses if options.uses_senses(text_language) else ""
        drops = options.skips_senses(text_language)
        return cls(
            text_language, lexicon_language, senses, drops, tuple(sorted(corrections.items()))
        )

    @property
    def transliterates(self) -> bool:
        return transliterates(self.text_language, self.lexicon_language)

    def finish(self, analysis: Analysis, spellings: Mapping[str, str]) -> Analysis:
        """The quick steps, which follow `analyse_texts` and the transliterator."""
        language = get_language(self.lexicon_language)
        if self.transliterates:
            roman, corrections = get_language(self.text_language), dict(self.corrections)
            corrected = {
                word: corrections.get(roman.key_of_canonical(word), urdu)
                for word, urdu in spellings.items()
            }
            analysis = respell(analysis, corrected, language)
        if self.drops_function_words:
            analysis = without_function_words(analysis, language)
        return analysis


def analyse_texts(
    texts: Sequence[str],
    preparation: Preparation,
    progress: Progress = unwatched,
    cache_folder: Path | None = None,
) -> Analysis:
    """The slow step: texts as they are written, with tags and senses where those are used."""
    if preparation.senses:
        from tarazu_core.english.analysis import analyse  # NLTK is slow to import

        return analyse(texts, preparation.senses, progress, cache_folder)
    return tokenise(texts, get_language(preparation.text_language))


def machine_spellings_of(analysis: Analysis) -> dict[str, str]:
    words = [term.word for term in analysis.terms if term.lemma]
    return dict(zip(words, transliterate_words(words), strict=True))


def analyse_fully(
    texts: Sequence[str],
    preparation: Preparation,
    progress: Progress = unwatched,
    cache_folder: Path | None = None,
) -> Analysis:
    """Every step, for texts that are not a stored corpus."""
    analysis = analyse_texts(texts, preparation, progress, cache_folder)
    return preparation.finish(
        analysis, machine_spellings_of(analysis) if preparation.transliterates else {}
    )
