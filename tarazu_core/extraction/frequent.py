"""The most frequent words of a language, for a lexicon that starts with no file."""

import re
from collections import Counter
from itertools import islice

from tarazu_core.errors import TarazuError
from tarazu_core.extraction.content import content_test
from tarazu_core.formats.candidates import Candidate
from tarazu_core.languages import Language

CREDIT = "Frequencies are per billion words, from Robyn Speer's wordfreq (CC BY-SA 4.0)."
# German writes ß after a long vowel or a diphthong. The letters alone show only the diphthongs, and
# not even those in compounds such as "aussehen", so these are the stems that have it.
_SHARP_S = re.compile(
    r"""(gr[oö]|stra|spa|s[uü](?=ss(?!ex))|gr[uü]|f[uü](?=ss(?!el))|bl[oö](?=ss(?!om))|st[oö]|gemä|mä|gefä
    |(?:w|h|sch|fl|dr|schw|b|schm|(?<!p)(?<!k)r)ei(?=ss(?!ch|p|tr|ei|ta))|ie(?=ss(?!ei|ch|p))
    |(?:\b|dr|\bver)[aä]u(?=sser(?!w)|ssen(?!d[eu]))|strau(?=ss)|preu|\b(?:be)?sa(?=ss(?:en)?$)
    |(?:\b|aus|über)ma(?=ss(?:es)?$)|ma(?=ss(?:nahm|geb|stab|stäb|los))|(?<=er)ma(?=ssen$)
    |\bso(?=ssen?$)|\bverga|bü(?=ss)|\bbu(?=ssgeld))ss""",
    re.VERBOSE,
)


def frequent_words(language: Language, top: int) -> list[Candidate]:
    import wordfreq

    if language.wordfreq_code not in wordfreq.available_languages():
        raise TarazuError(
            f"Tarazu has no list of frequent words for {language}. Add a file or a corpus instead."
        )
    # The most frequent come first. The small list is the start of the large one, and loads quickly.
    shares = wordfreq.get_frequency_dict(
        language.wordfreq_code, "small" if top < 10_000 else "best"
    )
    is_content = content_test(islice(shares, 500), language)
    found: Counter[str] = Counter()
    for word, share in shares.items():
        if len(found) == top:
            break
        if is_content(spelling := language.canonical(_unfolded(word, language))):
            found[spelling] += round(share * 1e9)
    return [Candidate(word, frequency=frequency) for word, frequency in found.most_common()]


def _unfolded(word: str, language: Language) -> str:
    """wordfreq's words are case-folded, which turns ς into σ and ß into ss."""
    if language.code == "de":
        return _SHARP_S.sub(r"\1ß", word)
    return f"{word[:-1]}ς" if len(word) > 1 and word.endswith("σ") else word
