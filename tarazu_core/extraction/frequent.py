"""The most frequent words of a language, for a lexicon that starts with no file."""

from collections import Counter
from itertools import islice

from tarazu_core.errors import TarazuError
from tarazu_core.extraction.content import content_test
from tarazu_core.formats.candidates import Candidate
from tarazu_core.languages import Language

CREDIT = "Frequencies are per billion words, from Robyn Speer's wordfreq (CC BY-SA 4.0)."


def frequent_words(language: Language, top: int) -> list[Candidate]:
    import wordfreq

    if language.code not in wordfreq.available_languages():
        raise TarazuError(
            f"Tarazu has no list of frequent words for {language}. Add a file or a corpus instead."
        )
    shares = wordfreq.get_frequency_dict(language.code)  # the most frequent first
    is_content = content_test(islice(shares, 500), language)
    found: Counter[str] = Counter()
    for word, share in shares.items():
        if len(found) == top:
            break
        if is_content(spelling := language.canonical(word)):
            found[spelling] += round(share * 1e9)
    return [Candidate(word, frequency=frequency) for word, frequency in found.most_common()]
