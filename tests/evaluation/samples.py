"""A few model-labelled texts, and suggestions of which one (فلم, film) is plainly wrong."""

from annotation.batches.making import make_batches
from evaluation.corpora.store import store_corpus
from evaluation.runs.services import evaluate
from intake.imports.store import store_import
from tarazu_core.formats.candidates import Candidate
from tarazu_core.formats.corpora.reading import Written, sort_out
from tarazu_core.scoring.options import Options
from tests.lab import finish

SCORES = {"اچھی": 1, "شاندار": 2, "بری": -1, "فلم": -2}
REVIEWS = [
    ("فلم اچھی ہے", "pos"),  # sum −1, tpw = tnw
    ("شاندار فلم، اچھی کہانی", "pos"),  # sum +1
    ("بری کہانی", "neg"),
    ("فلم کل آئے گی", "neu"),  # sum −2
    ("کہانی اچھی نہیں", "neg"),  # sum +1, or −1 with negation
    ("کھانا لذیذ ہے", "pos"),  # no word is known
]


def corpus_of(texts, slug="reviews", language="ur"):
    written = [Written(line, *row) for line, row in enumerate(texts, 1)]
    return store_corpus(sort_out(written), slug, language, by=None)


def suggest(lexicon, scores):
    """The lexicon's entries by spelling. A score of None gives an entry with no suggestion."""
    words = [
        Candidate(word, raw=score, scaled=score, folded=None if score is None else round(score))
        for word, score in scores.items()
    ]
    store_import(lexicon, words, by=None, name="words", kind="file")
    return {entry.spelling: entry for entry in lexicon.entries}


def run_of(lexicon, corpus, method="sum", release=None, sample=None, **options):
    options = Options(method, **options)
    return evaluate(lexicon, corpus, options, by=None, release=release, sample=sample)


def accept(entry, score, linguist):
    [batch] = make_batches(entry.lexicon, [entry.pk], linguists=[linguist], expert=None, by=None)
    finish(batch, linguist, lambda pk: score)
