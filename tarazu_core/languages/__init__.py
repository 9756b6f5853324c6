"""What Tarazu knows about each language. Any other language works with the defaults."""

import re
from collections.abc import Mapping
from typing import Any

from tarazu_core.errors import TarazuError
from tarazu_core.languages.base import Language, Negation
from tarazu_core.languages.english import English
from tarazu_core.languages.others import rules_of
from tarazu_core.languages.urdu import RomanUrdu, Urdu

__all__ = ["KNOWN", "Language", "Negation", "get_language", "language_with"]

KNOWN: dict[str, Language] = {
    language.code: language for language in (Urdu("ur"), RomanUrdu("ur-Latn"), English("en"))
}
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_](?:[a-z]{2}|\d{3}))?", re.ASCII)


def get_language(code: str) -> Language:
    """The language of a code such as `ur`, `UR-latn` or `en_GB`. The region is ignored."""
    parts = _CODE.fullmatch(code.strip().lower())
    if not parts:
        raise TarazuError(f"“{code}” is not a language code. Use one such as ur, ur-Latn or en.")
    code = f"{parts[1]}-{parts[2].title()}" if parts[2] else parts[1]
    return KNOWN.get(code) or rules_of(code)


def language_with(code: str, negation: Mapping[str, Any] | None) -> Language:
    """The language with the stored fields of a `Negation`, or with its own if there are none."""
    rules = get_language(code)
    return rules.with_negation(Negation.of(**negation)) if negation else rules
