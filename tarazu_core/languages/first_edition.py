"""The negators of format 1. Runs stored then are explained with them."""

from tarazu_core.languages.base import Language, Negation, listed

_NEGATORS = {
    "ur": "نہیں نہ مت بغیر",
    "ur-Latn": "nahi nahin nhi nhin ni nai nae na mat",
    "en": """not no never neither nor without cannot hardly n't can't don't doesn't didn't isn't
        aren't wasn't weren't won't wouldn't couldn't shouldn't hasn't haven't hadn't ain't""",
}


def with_first_negators(language: Language) -> Language:
    negators = listed(_NEGATORS.get(language.code, ""))
    intensifiers = language.negation.intensifiers + (("so",) if language.code == "en" else ())
    negation = Negation(negators, intensifiers, language.negation.negator_follows)
    first = language.with_negation(negation if negators else Negation())
    first.false_negators = first.paired_negators = frozenset()
    return first
