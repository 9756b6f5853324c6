"""The most frequent words of a language, for a lexicon that starts with no file."""

from collections import Counter
from itertools import islice

from lexicon_app.errors import TarazuError
from lexicon_app.extraction.content import content_test
from lexicon_app.imports.candidates import Candidate
from lexicon_app.languages import Language
from lexicon_app.translation import gettext, gettext_noop

CREDIT = gettext_noop(
    "Frequencies are per billion words, from Robyn Speer's wordfreq (CC BY-SA 4.0)."
)


def frequent_words(language: Language, top: int) -> list[Candidate]:
    import wordfreq

    if language.code not in wordfreq.available_languages():
        raise TarazuError(
            gettext(
                "Tarazu has no list of frequent words for %(language)s. Add a file or a corpus "
                "instead."
            )
            % {"language": language}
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
