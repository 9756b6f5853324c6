"""A loaded lexicon: the scorer of runs, with pandas on both sides of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

import numpy as np

from tarazu_core.errors import TarazuError
from tarazu_core.languages import Language, get_language
from tarazu_core.scoring.lookup import Listing, ScoredEntries
from tarazu_core.scoring.options import TPW_TNW, USUAL, Options, can_meet
from tarazu_core.scoring.scorer import Scorer

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_SCORERS = 8


class Choices(TypedDict, total=False):
    """A named method starts with every option off. Without one, these change the lexicon's way."""

    method: Literal["sum", "tpw-tnw", "algorithm-1"] | None
    negation: bool | None
    once: bool | None
    forms: bool | None
    senses: Literal["context", "first"] | None
    fit_threshold: bool | None  # take the cut-offs that the release has for these options
    cutoffs: tuple[float, float] | None  # negative under the first, positive over the second
    language: str | None  # the texts', if it is not the lexicon's


class Lexicon:
    """Made by `tarazu.load`. It can be pickled, and shared by threads."""

    def __init__(
        self,
        name: str,
        columns: Mapping[str, Sequence[Any]],
        summed: Sequence[float],
        rules: Language,
        options: Options = USUAL,
        corrections: Mapping[str, str] | None = None,
    ) -> None:
        self.name, self.language, self.options = name, rules.code, options
        self._columns, self._summed, self._rules = columns, summed, rules
        self._corrections = corrections
        self._scorers: dict[str, Scorer] = {}

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {len(self):,} entries, {self.language}>"

    def __len__(self) -> int:
        return len(self._summed)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_scorers": {}}

    @property
    def entries(self) -> "DataFrame":
        """One row for each entry. It is a copy: changing it changes no score."""
        return _tables().entry_table(self._columns)

    def score(self, texts: str | Iterable[Any] | None, **choices: Unpack[Choices]) -> "DataFrame":
        """Each text's `label` and `score`, on a Series's own index.

        A text that is missing or blank has neither.
        """
        return _tables().score_table(self._scorer(choices), texts)

    def explain(self, text: str, **choices: Unpack[Choices]) -> "DataFrame":
        """The words that counted: `word`, its `entry` and `score`, and what it `adds`."""
        if not isinstance(text, str):
            raise TarazuError("explain takes one text, as a string. For many texts, use score.")
        return _tables().word_table(self._scorer(choices).explain(text)[1])

    def _scorer(self, choices: Choices) -> Scorer:
        key = repr(choices)
        scorer = self._scorers.get(key)
        if scorer is None:
            if len(self._scorers) >= _MOST_SCORERS:
                self._scorers = {}
            scorer = self._scorers[key] = self._new_scorer(choices)
        return scorer

    def _new_scorer(self, choices: Choices) -> Scorer:
        options = self._chosen(choices)
        language = get_language(choices.get("language") or self.language).code
        if not can_meet(language, self.language):
            raise TarazuError(f"A lexicon in “{self.language}” cannot score texts in “{language}”.")
        columns, size = self._columns, len(self)
        keys = list(map(self._rules.key_of_canonical, columns["word"]))
        about = (columns[name] for name in ("pos", "sense", "frequency"))
        listing = Listing(range(size), columns["word"], keys, *about)
        others = enumerate(columns.get("variants", ()))
        listing = listing._replace(variants=[(at, each) for at, own in others for each in own])
        scores = np.array(columns["score"] if options.method == TPW_TNW else self._summed, float)
        scored = ScoredEntries(listing, scores, np.ones(size, bool))
        return Scorer(scored, self._rules, options, language, self._corrections)

    def _chosen(self, choices: Choices) -> Options:
        known = list(Choices.__annotations__)
        if unknown := sorted(choices.keys() - known):
            raise TarazuError(f"There is no option {unknown[0]}=. Choose from {', '.join(known)}.")
        if (cutoffs := choices.get("cutoffs")) is not None and not _is_pair(cutoffs):
            raise TarazuError("Give cutoffs= as two numbers, such as (-0.5, 0.5).")
        options, own = Options.among(choices, self.options), self.options
        if not options.fit_threshold or options.cutoffs:
            return options
        if own.cutoffs and replace(options.with_cutoffs(own.cutoffs), scores=own.scores) == own:
            return own
        raise TarazuError(
            "A threshold is fitted on labelled texts, and this lexicon has none for these options. "
            "Make a run with them, and give its two cut-offs as cutoffs=(low, high)."
        )


@cache
def _tables() -> Any:
    """pandas is slow to import, so loading a lexicon does not."""
    from tarazu_core.library import tables

    return tables


def _is_pair(cutoffs: Any) -> bool:
    numbers = np.asarray(cutoffs)
    return numbers.shape == (2,) and numbers.dtype.kind in "if" and not np.isnan(numbers).any()
