"""The scorer of any texts: a lexicon's entries with a way of scoring, and no database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from tarazu_core.languages import Language, get_language
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.chunks import ChunkCache
from tarazu_core.scoring.explaining import Explainer, Piece
from tarazu_core.scoring.lookup import ScoredEntries
from tarazu_core.scoring.matching import Found, Matcher, Matches
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.preparation import Preparation, analyse_fully
from tarazu_core.scoring.scoring import add_up, add_up_one, cutoffs_of, text_totals, values_of
from tarazu_core.scoring.thresholds import Cutoffs, classify, classify_one
from tarazu_core.text.analysis import Analysis, Floats, Ints
from tarazu_core.transliteration.text import load_transliterator

_LONGEST_SHORT_TEXT = 500  # characters


class Scores(NamedTuple):
    totals: Floats
    labels: Ints  # −1, 0 or 1: see `tarazu_core.labels`


class Scoring(NamedTuple):
    """Totals and labels with the matches behind them."""

    totals: Floats
    labels: Ints
    matches: Matches
    used: ScoredEntries  # the entries that matched


class Scorer:
    """Gives texts the totals that a run gives them. It can be pickled, and shared by threads.

    `language` carries the lexicon's negators. `corrections` are Urdu spellings by Roman match key.
    Without `cutoffs`, the method's own apply. `cache_folder` keeps what Algorithm 1 works out.
    """

    def __init__(
        self,
        scored: ScoredEntries,
        language: Language,
        options: Options,
        text_language: str = "",
        corrections: Mapping[str, str] | None = None,
        cutoffs: Cutoffs | None = None,
        cache_folder: Path | None = None,
    ) -> None:
        self.scored, self.language, self.options = scored, language, options
        self.cutoffs, self.cache_folder = cutoffs or cutoffs_of(options), cache_folder
        text_language = get_language(text_language or language.code).code
        self.preparation = Preparation.of(text_language, language.code, options, corrections or {})
        self._matcher = Matcher(scored.listing, language, options)
        self._values = values_of(scored.scores, options.method)  # what each group adds
        self._chunks = ChunkCache(self._matcher, self.preparation)
        self._lock = Lock()
        # Tables are read now, so that no text has to wait for them.
        language.word_frequencies()
        if self.preparation.transliterates:
            load_transliterator()

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorer, (self.scored, *self._way())

    def with_entries(self, scored: ScoredEntries) -> "Scorer":
        return Scorer(scored, *self._way())

    def _way(self) -> tuple[Any, ...]:
        texts, corrections = self.preparation.text_language, dict(self.preparation.corrections)
        return self.language, self.options, texts, corrections, self.cutoffs, self.cache_folder

    def score(self, texts: Iterable[str], progress: Progress = unwatched) -> Scores:
        with self._lock:
            parts = [
                add_up(found, self._group_values(), len(found.text_ends))
                for found in self._find(texts, progress)
            ]
        totals = parts[0] if len(parts) == 1 else np.concatenate([np.zeros(0), *parts])
        return Scores(totals, classify(totals, self.cutoffs))

    def score_one(self, text: str) -> tuple[float, int]:
        """The total and the label that `score` gives it, sooner."""
        if self.preparation.senses or len(text) > _LONGEST_SHORT_TEXT:
            totals, labels = self.score([text])
            return totals.item(), labels.item()
        with self._lock:
            units = self._chunks.units_of([text])
            groups = self._matcher.plain_groups(units)
            if groups is None:
                total = add_up(self._matcher.find(units), self._group_values(), 1).item()
            else:
                total = add_up_one(groups, self._group_values())
        return total, classify_one(total, self.cutoffs)

    def match(self, texts: Iterable[str], progress: Progress = unwatched) -> Scoring:
        """Like `score`, with the matches too. Give a long file to it in parts."""
        with self._lock:
            return self._scoring(self._matcher.matches(self._find(texts, progress)))

    def explain(self, text: str) -> tuple[Scoring, list[Piece]]:
        """One text's result, and its words with what each added."""
        analysis = self.analyse([text])
        with self._lock:
            scoring = self._scoring(self._matcher.matches(self._find_in(analysis)))
        explainer = Explainer(analysis, scoring.matches, scoring.used, self.options.method)
        return scoring, explainer.pieces(0)

    def analyse(self, texts: Sequence[str], progress: Progress = unwatched) -> Analysis:
        return analyse_fully(texts, self.preparation, progress, self.cache_folder)

    def _scoring(self, matches: Matches) -> Scoring:
        used = self.scored.only(matches.entry_ids)
        totals = text_totals(matches, used.scores, self.options.method, len(matches.words))
        return Scoring(totals, classify(totals, self.cutoffs), matches, used)

    def _group_values(self) -> Floats:
        groups, scores = self._matcher.maker.large_groups, self.scored.scores
        if new := len(scores) + len(groups) - len(self._values):
            means = [sum(scores[list(group)]) / len(group) for group in list(groups)[-new:]]
            self._values = np.append(self._values, values_of(np.array(means), self.options.method))
        return self._values

    def _find(self, texts: Iterable[str], progress: Progress) -> Iterator[Found]:
        if self.preparation.senses:
            return self._find_in(self.analyse(list(texts), progress))
        return map(self._matcher.find, self._chunks.parts_of(texts))

    def _find_in(self, analysis: Analysis) -> Iterator[Found]:
        self._chunks.forget_if_full()
        return self._matcher.find_in(analysis)
