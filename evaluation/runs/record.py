"""What a run keeps, and what can be worked out from that however the lexicon has changed."""

import zlib
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

import numpy as np

from annotation.blindness import hidden_among
from evaluation.analysis import cache
from evaluation.corpora.models import Corpus
from evaluation.corpora.store import answers_of
from evaluation.runs.models import Run
from lexicon_app.models import User
from tarazu_core.arrays.storage import fingerprint, from_bytes, json_array, json_value, to_bytes
from tarazu_core.languages import Language, Negation, get_language
from tarazu_core.languages.first_edition import with_first_negators
from tarazu_core.scoring.explaining import Explainer
from tarazu_core.scoring.lookup import Listing, ScoredEntries
from tarazu_core.scoring.matching import Matches, match
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.preparation import Preparation
from tarazu_core.scoring.scoring import predict, text_totals
from tarazu_core.text.analysis import Analysis, Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class Trial:
    """Some texts of a corpus and a way of scoring them, ready for any entries and scores."""

    corpus: Corpus
    preparation: Preparation
    options: Options
    positions: Ints
    language: Language  # the lexicon's, with its negators

    @cached_property
    def chosen(self) -> Mask:
        return np.bincount(self.positions, minlength=self.corpus.size) > 0

    @cached_property
    def labels(self) -> Ints:
        return answers_of(self.corpus).labels[self.positions]

    @cached_property
    def folds(self) -> Ints:
        return answers_of(self.corpus).folds[self.positions]

    @property
    def analysis(self) -> Analysis:
        return cache.analysis_of(self.corpus, self.preparation)

    def on(self, scored: ScoredEntries) -> "Record":
        key = self.key_of(scored.listing)
        matches = self.matches(scored.listing, key)
        used = scored.only(matches.entry_ids)
        return Record(self, used, key, *self.judge(matches, used.scores), matches)

    def matches(self, listing: Listing, key: str) -> Matches:
        """In the whole corpus, so that every sample of it shares them."""
        how = self.language, self.options, self.preparation.first_edition
        return Matches(
            **cache.disk().get_or_make(key, lambda: match(self.analysis, listing, *how)._asdict())
        )

    def judge(self, matches: Matches, scores: Floats) -> tuple[Floats, Ints]:
        """The chosen texts' totals and predicted labels."""
        totals = text_totals(matches, scores, self.options.method, self.corpus.size)[self.positions]
        return totals, predict(totals, self.options, self.labels, self.folds)

    def key_of(self, listing: Listing) -> str:
        entries = listing.digest()
        negation = self.options.negation and self.language.negation
        drops = self.options.skips_senses(self.language.code)
        options = negation, self.options.once, self.options.forms, drops
        return fingerprint("matches", self.corpus.digest, self.preparation, options, entries)


@dataclass(frozen=True, eq=False)
class Record:
    trial: Trial
    scored: ScoredEntries  # only the entries that matched
    key: str  # of the matches in the cache
    totals: Floats
    predicted: Ints
    found: Matches | None = None

    @cached_property
    def matches(self) -> Matches:
        """Those in the cache, or else those that the entries in `scored` give again."""
        if self.found:
            return self.found
        listing = self.scored.listing
        key = self.key if self.key in cache.disk() else self.trial.key_of(listing)
        return self.trial.matches(listing, key)

    @cached_property
    def rematched(self) -> "Record":
        """With the outcomes of `matches`, which a later version of Tarazu may find differently."""
        outcomes = self.trial.judge(self.matches, self.used.scores)
        return Record(self.trial, self.used, self.key, *outcomes, self.matches)

    @cached_property
    def used(self) -> ScoredEntries:
        """The entries of `matches`. A later version of Tarazu may match fewer than `scored`."""
        ids = self.matches.entry_ids
        return self.scored if len(ids) == len(self.scored.scores) else self.scored.only(ids)

    def with_entries(self, more: ScoredEntries) -> "Record":
        """As if these entries had had scores too."""
        new = np.flatnonzero(~np.isin(more.listing.ids, self.matches.entry_ids))
        return self.trial.on(self.used.plus(more.take(new))) if len(new) else self

    @property
    def right(self) -> Mask:
        return self.predicted == self.trial.labels

    def explainer(self) -> Explainer:
        return Explainer(self.trial.analysis, self.matches, self.used, self.trial.options.method)

    def using(self, entry_ids: set[int]) -> Mask:
        """Which of the run's texts hold any of these entries."""
        entries = np.isin(self.matches.entry_ids, list(entry_ids))
        return self.matches.texts_using(entries)[self.trial.positions]

    def visible_to(self, viewer: User | None) -> Mask:
        """A text's total gives away its words' scores, which an expert may not see yet."""
        hidden = hidden_among(viewer, self.scored.listing.ids)
        return ~self.using(hidden) if hidden else np.ones(len(self.totals), bool)

    def freeze(self) -> bytes:
        arrays = {
            "listing": json_array(self.scored.listing),
            "key": json_array(self.key),
            "scores": self.scored.scores,
            "accepted": self.scored.accepted,
            "corrections": json_array(self.trial.preparation.corrections),
            "negation": json_array(self.trial.language.negation),
            "positions": self.trial.positions.astype(np.int32),
            "totals": self.totals,
            "predicted": self.predicted,
        }
        return zlib.compress(to_bytes(arrays), level=1)


def record_of(run: Run) -> Record:
    return _thawed(run, run.created_at)  # the time tells apart runs of a restored database


@lru_cache(maxsize=4)
def _thawed(run: Run, created_at: datetime) -> Record:
    arrays = from_bytes(zlib.decompress(run.frozen))
    corrections = dict(json_value(arrays["corrections"]))
    preparation = Preparation.of(
        run.corpus.language, run.lexicon.language, run.options, corrections
    )
    language = get_language(run.lexicon.language)
    if run.version == 1:
        preparation = preparation._replace(first_edition=True)
        language = with_first_negators(language)
    else:
        language = language.with_negation(Negation.of(*json_value(arrays["negation"])))
    listing = Listing(*json_value(arrays["listing"]))
    listing = listing._replace(keys=list(map(language.key_of_canonical, listing.spellings)))
    return Record(
        Trial(run.corpus, preparation, run.options, arrays["positions"], language),
        ScoredEntries(listing, arrays["scores"], arrays["accepted"]),
        json_value(arrays["key"]),
        arrays["totals"],
        arrays["predicted"],
    )
