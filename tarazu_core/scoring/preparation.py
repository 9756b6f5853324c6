"""Which analysis a text needs before it meets a lexicon."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tarazu_core.english.on_demand import analyse_english
from tarazu_core.languages import get_language
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.options import Options, transliterates
from tarazu_core.text.analysis import Analysis, Term
from tarazu_core.text.words import respell, split_chunk, tokenise, with_emoji_apart, with_joins
from tarazu_core.transliteration.text import ROMAN, URDU, transliterate_mixed, transliterate_words


class Preparation(NamedTuple):
    text_language: str
    lexicon_language: str
    senses: str = ""  # how they are chosen, where they are
    corrections: tuple[tuple[str, str], ...] = ()  # Roman match key, Urdu
    first_edition: bool = False  # for a run of format 1, which read words as that version did

    @classmethod
    def of(
        cls,
        text_language: str,
        lexicon_language: str,
        options: Options,
        corrections: Mapping[str, str],
    ) -> "Preparation":
        senses = options.senses if options.uses_senses(text_language) else ""
        return cls(text_language, lexicon_language, senses, tuple(sorted(corrections.items())))

    @property
    def transliterates(self) -> bool:
        """The script is decided word by word, so any text before an Urdu lexicon may need it."""
        if self.first_edition:
            return transliterates(self.text_language, self.lexicon_language)
        return self.lexicon_language == URDU.code

    def finish(self, analysis: Analysis, spellings: Mapping[str, str]) -> Analysis:
        """The quick step, which follows `analyse_texts` and the transliterator."""
        if self.first_edition:  # it transliterated English words too
            english = [word for word, urdu in spellings.items() if word == urdu]
            spellings = {
                **spellings,
                **dict(zip(english, transliterate_words(english), strict=True)),
            }
        return respell(analysis, self.in_urdu(spellings)) if self.transliterates else analysis

    def in_urdu(self, spellings: Mapping[str, str]) -> Callable[[Term], list[Term]]:
        """A function that gives a term in Urdu script, by a correction or else by `spellings`."""
        corrections, is_urdu = dict(self.corrections), self.text_language == URDU.code

        def respelt(term: Term) -> list[Term]:
            word = term.word
            if is_urdu and word not in spellings:
                return [term]
            corrected = corrections.get(ROMAN.key_of_canonical(word)) if corrections else None
            urdu = corrected or spellings.get(word, word)
            if URDU.is_plain(urdu):
                return [Term(urdu, urdu, "", "", "", term.joined, word if urdu != word else "")]
            terms = [each for chunk in urdu.split() for each in split_chunk(chunk, URDU)]
            if terms:
                written = word if len(terms) == 1 and urdu != word else ""
                terms[0] = Term(terms[0].word, terms[0].lemma, "", "", "", term.joined, written)
            return terms

        return respelt


def analyse_texts(
    texts: Sequence[str],
    preparation: Preparation,
    progress: Progress = unwatched,
    cache_folder: Path | None = None,
) -> Analysis:
    """The slow step: texts as they are written, with tags and senses where those are used."""
    if preparation.senses:
        senses, first_edition = preparation.senses, preparation.first_edition
        spaced = texts if first_edition else list(map(with_emoji_apart, texts))
        tagged = analyse_english(spaced, senses, cache_folder, first_edition, progress=progress)
        return with_joins(tagged, texts)
    return tokenise(texts, get_language(preparation.text_language))


def machine_spellings_of(terms: Iterable[Term]) -> dict[str, str]:
    """The transliterator's Urdu for each word with Latin letters."""
    return transliterate_mixed(term.word for term in terms if term.lemma)


def analyse_fully(
    texts: Sequence[str],
    preparation: Preparation,
    progress: Progress = unwatched,
    cache_folder: Path | None = None,
) -> Analysis:
    """Every step, for texts that are not a stored corpus."""
    analysis = analyse_texts(texts, preparation, progress, cache_folder)
    return preparation.finish(
        analysis, machine_spellings_of(analysis.terms) if preparation.transliterates else {}
    )
