"""The public corpora and lexicons under ../shared/data, brought in by Tarazu's own commands."""

import io
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from evaluation.corpora.store import corpus_named
from lexicon_app.lexicons.services import lexicon_named

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
CORPORA = {
    "uci": (DATA / "urdu/corpora/uci-roman-urdu.csv", "ur-Latn"),
    "reviews": (DATA / "urdu/corpora/safder-reviews.xlsx", "ur"),
    "tweets": (DATA / "urdu/corpora/tweets.tsv", "ur"),
    "movies": ("movie_reviews", "en"),
}


def _lists(name, *options):
    return [(name.format(side), "--polarity", side, *options) for side in ("positive", "negative")]


# Other people appended neutral words and repeats to the copies of Athar's lists.
OWN_LINES = {"athar-positive.txt": 2607, "athar-negative.txt": 4728}
LEXICONS = {
    "athar": ("ur", _lists("urdu/lexicons/athar-{}.txt")),
    "afinn": ("ur", [("urdu/lexicons/afinn-ur.json",)]),
    "labmt": ("ur", [("lexicons/labMT2urdu.txt", "--scale", "1:9")]),
    "roman": ("ur-Latn", _lists("urdu/lexicons/roman-{}.txt", "--word-column", "2")),
    "afinn-en": ("en", [("lexicons/AFINN-en-165.txt",)]),
    "hu-liu": ("en", _lists("lexicons/hu-liu-{}-words.txt")),
}


def quietly(*arguments):
    call_command(*map(str, arguments), stdout=io.StringIO())


def _as_published(path):
    if path.name not in OWN_LINES:
        return path
    cut = settings.DATA_DIR / path.name
    cut.write_bytes(b"\n".join(path.read_bytes().split(b"\n")[: OWN_LINES[path.name]]))
    return cut


def public_corpus(slug):
    file, language = CORPORA[slug]
    quietly("import_corpus", file, "--corpus", slug, "--language", language)
    return corpus_named(slug)


def public_lexicon(slug):
    if slug == "sentiwordnet":
        quietly("generate_lexicon", slug, "--lexicon", slug)
    else:
        language, files = LEXICONS[slug]
        for name, *options in files:
            quietly(
                "import_lexicon",
                _as_published(DATA / name),
                "--lexicon",
                slug,
                "--language",
                language,
                *options,
            )
    return lexicon_named(slug)
