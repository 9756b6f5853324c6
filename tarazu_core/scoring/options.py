"""The methods, and the choices that change how one scores."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from tarazu_core.errors import TarazuError

TPW_TNW, SUM, ALGORITHM_1 = "tpw-tnw", "sum", "algorithm-1"
METHODS = (TPW_TNW, SUM, ALGORITHM_1)
SCORES = ("all", "accepted")
SENSES = ("context", "first")
LONGEST_SENTENCE = 50_000
LARGEST_SEED = 2**31 - 1


@dataclass(frozen=True)
class Options:
    """With the defaults, each method is exactly its paper's."""

    method: str = TPW_TNW
    scores: str = "all"
    senses: str = "context"
    negation: bool = False
    once: bool = False
    fit_threshold: bool = False
    forms: bool = False  # an inflected form with no entry takes its headword's score
    cutoffs: tuple[float, float] | None = None  # fixed ones, in place of the method's own

    def __post_init__(self) -> None:
        if self.cutoffs is not None:  # JSON gives a list
            object.__setattr__(self, "cutoffs", tuple(self.cutoffs))
        for value, choices in (self.method, METHODS), (self.scores, SCORES), (self.senses, SENSES):
            if value not in choices:
                raise TarazuError(f"“{value}” is not one of {', '.join(choices)}.")

    @classmethod
    def among(cls, values: Mapping[str, Any], own: "Options | None" = None) -> "Options":
        """From the fields of a form, a request or a command line, where None is no choice.

        A named method starts from its paper's defaults. Without one, the choices change `own`.
        """
        names = (each.name for each in fields(cls))
        chosen = {name: values[name] for name in names if values.get(name) not in (None, "")}
        if own is None or "method" in chosen:
            return cls(**chosen)
        if chosen.get("fit_threshold"):
            chosen.setdefault("cutoffs", None)
        return replace(own, **chosen)

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def with_cutoffs(self, cutoffs: Sequence[float]) -> "Options":
        """With a threshold that was fitted once, and now holds for any texts."""
        return replace(self, fit_threshold=False, cutoffs=(cutoffs[0], cutoffs[1]))

    def uses_senses(self, language: str) -> bool:
        return self.method == ALGORITHM_1 and language == "en"

    def skips_senses(self, language: str) -> bool:
        """Without a WordNet and a tagger, Algorithm 1 only drops stop words and adds."""
        return self.method == ALGORITHM_1 and not self.uses_senses(language)


# A lexicon's own way of scoring, until learning or a supervisor gives it another.
USUAL = Options(method=SUM, negation=True)
# How learned scores are meant to be used, and so how their accuracy is measured.
FOR_LEARNED = Options(method=SUM, once=True, fit_threshold=True)


def can_meet(text_language: str, lexicon_language: str) -> bool:
    return lexicon_language == text_language or transliterates(text_language, lexicon_language)


def transliterates(text_language: str, lexicon_language: str) -> bool:
    return (text_language, lexicon_language) == ("ur-Latn", "ur")
