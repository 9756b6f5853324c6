"""The guideline checks of each language. To add a language, list its checks here."""

from operator import ne

from tarazu_core.checks import common, urdu
from tarazu_core.checks.base import Check, opposite, same_sign, weaker_or_opposite

RULES_VERSION = 1  # raise it when a check finds other pairs, since the pairs are stored
_ANY_LANGUAGE = (
    Check("variant", None, common.same_key, ne),
    Check("other-class", None, common.other_classes, None),
)
_BY_LANGUAGE = {
    "ur": (
        Check("degree", 4, urdu.degrees, weaker_or_opposite),
        Check("root", 4, urdu.adjectives_in_ye, opposite),
        Check("plural", 5, urdu.plurals, weaker_or_opposite),
        Check("title", 6, urdu.titles, lambda score, _: score < 2),
        Check("negated", None, urdu.negated, same_sign),
        Check("variant", None, urdu.variants, ne),
        Check("other-class", 3, common.other_classes, None),
    ),
}


def checks_for(language_code: str) -> tuple[Check, ...]:
    return _BY_LANGUAGE.get(language_code, _ANY_LANGUAGE)
