"""From a stored corpus to words with suggested scores."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from evaluation.analysis.cache import analysis_of
from evaluation.corpora.models import Corpus
from evaluation.corpora.store import answers_of
from lexicon_app.models import Entry, Lexicon
from tarazu_core.formats.candidates import Candidate
from tarazu_core.labels import NEGATIVE, POSITIVE
from tarazu_core.learning.regression import Examples, Learned, learn_scores
from tarazu_core.learning.validation import cross_validate, tfidf_accuracy
from tarazu_core.learning.words import WordTable
from tarazu_core.progress import Progress, part_of
from tarazu_core.scoring.metrics import Figures
from tarazu_core.scoring.preparation import Preparation
from tarazu_core.text.analysis import Ints


def learn_suggestions(
    lexicon: Lexicon, corpus: Corpus, preparation: Preparation, most: int, progress: Progress
) -> tuple[list[Candidate], Figures]:
    """The words learned from all the texts, and how such words do on texts held out."""
    table = WordTable.of(
        analysis_of(corpus, preparation, part_of(progress, 0, 0.1)), lexicon.language_rules
    )
    examples = Examples(table.presence, table.letter_runs, *answers_of(corpus))

    held_out = cross_validate(table, examples, most, part_of(progress, 0.1, 0.75))
    held_out["tfidf_accuracy"] = tfidf_accuracy(examples, part_of(progress, 0.75, 0.93))
    progress(0.93, _("Learning from all the texts"))
    learned = learn_scores(examples, most)
    return list(_candidates(lexicon, table, learned, examples.labels)), held_out


def _candidates(
    lexicon: Lexicon, table: WordTable, learned: Learned, labels: Ints
) -> Iterator[Candidate]:
    """A word that the lexicon has already gets the suggestion there, and no second entry."""
    known = defaultdict(list)
    for key, spelling, pos in (
        Entry.objects.live()
        .filter(lexicon=lexicon.pk, sense="")
        .values_list("key", "spelling", "pos")
    ):
        known[key].append((spelling, pos))
    negative, positive = (
        table.presence[labels == label].getnnz(axis=0).tolist() for label in (NEGATIVE, POSITIVE)
    )
    columns = (learned.words, learned.weights, learned.scaled, learned.folded)
    listing, note = table.listing, _("Texts: %(positive)d positive, %(negative)d negative")
    for word, raw, scaled, folded in zip(*(column.tolist() for column in columns), strict=True):
        for spelling, pos in known.get(listing.keys[word], [(listing.spellings[word], "")]):
            yield Candidate(
                spelling,
                pos,
                frequency=listing.frequencies[word],
                raw=raw,
                scaled=scaled,
                folded=folded,
                note=note % {"positive": positive[word], "negative": negative[word]},
            )
