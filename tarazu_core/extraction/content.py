"""Telling words worth a score from the rest, where no tag says so."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable

from tarazu_core.languages import Language


def _scripts(word: str) -> set[str]:
    return {unicodedata.name(letter, "?").split()[0] for letter in word if letter.isalpha()}


def content_test(commonest: Iterable[str], language: Language) -> Callable[[str], bool]:
    """A test of canonical spellings that fails function words, numbers and other scripts.

    The language's scripts are those that a fair share of its commonest words use.
    """
    used = Counter(script for word in commonest for script in _scripts(word))
    own = {script for script, count in used.items() if count >= used.total() / 5}
    if "HIRAGANA" in own:  # Japanese writes loanwords in katakana, but few of its commonest words
        own |= {"CJK", "IDEOGRAPHIC", "KATAKANA", "KATAKANA-HIRAGANA"}

    negators = language.negators

    def is_content(spelling: str) -> bool:
        key, scripts = language.key_of_canonical(spelling), _scripts(spelling)
        if not scripts or not scripts <= own or any(c.isnumeric() or c in ".،:" for c in key):
            return False
        if len(key) == 1 and not scripts & {"CJK", "HANGUL"}:
            return False
        return not ({key, key.split("'")[0]} & language.function_words or key in negators)

    return is_content
