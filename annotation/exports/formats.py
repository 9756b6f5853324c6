"""The kinds of file that a lexicon, a filtered list of words and a release are written as."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _

from annotation.exports.rows import ENTRY_COLUMNS
from lexicon_app.models import Lexicon
from lexicon_app.web.responses import download
from tarazu_core.errors import TarazuError
from tarazu_core.formats.writing import Rows, csv_chunks, in_chunks, jsonl_chunks, xlsx_chunks
from tarazu_core.labels import NAMES
from tarazu_core.scale import whole_score

TABLES = {"csv": csv_chunks, "xlsx": xlsx_chunks, "jsonl": jsonl_chunks}
# These hold one score for each spelling. Each has the ending of its file's name.
WORD_LISTS = {"afinn": "-afinn.txt", "vader": "-vader.txt", "yaml": ".yml"}
FORMATS = (*TABLES, *WORD_LISTS)
_VADER_LISTS = ("NEGATE", "BOOSTER_DICT")
_FITS_A_GLOB = re.compile(r"[^*?\\]+|[^*?\\]*[^\x00-/:-@\[-`{-~]\*").fullmatch


def download_entries(
    lexicon: Lexicon,
    name: str,
    rows: Rows,
    format_name: str,
    columns: Sequence[str] = ENTRY_COLUMNS,
) -> StreamingHttpResponse:
    """`name` is the file's, without an ending."""
    check_format(format_name, FORMATS)
    ending = WORD_LISTS.get(format_name, f".{format_name}")
    return download(name + ending, entry_chunks(lexicon, rows, format_name, columns))


def check_format(name: str, formats: Collection[str]) -> None:
    if name not in formats:
        raise TarazuError(_("Choose one of these formats: %s.") % ", ".join(formats))


def entry_chunks(
    lexicon: Lexicon, rows: Rows, format_name: str, columns: Sequence[str] = ENTRY_COLUMNS
) -> Iterator[bytes]:
    """The rows have ENTRY_COLUMNS, or the first of them."""
    if format_name in TABLES:
        return TABLES[format_name](columns, rows)
    scores = _word_scores(rows, lexicon)
    if format_name == "yaml":
        return iter([_quanteda(scores)])
    return in_chunks(_afinn(scores) if format_name == "afinn" else _vader(scores, lexicon))


def _word_scores(rows: Rows, lexicon: Lexicon) -> dict[str, float]:
    """One score for each lower-case spelling: the one that it would get in a text."""
    import numpy as np

    from tarazu_core.scoring.doubts import scores_for
    from tarazu_core.scoring.lookup import Listing, ScoredEntries

    word, score, frequency = map(ENTRY_COLUMNS.index, ("word", "score", "frequency"))
    scored = [(r[word].lower(), r[score], r[frequency]) for r in rows if r[score] is not None]
    if not scored:
        return {}
    words, scores, frequencies = zip(*scored, strict=True)
    blank = [""] * len(words)
    listing = Listing(range(len(words)), words, words, blank, blank, frequencies)
    found = scores_for(
        listing,
        ScoredEntries(listing, np.array(scores, float), np.ones(len(words), bool)),
        lexicon.language_rules,
    )
    return {word: score for word, score in zip(words, found, strict=True) if score is not None}


def _afinn(scores: dict[str, float]) -> Iterator[str]:
    return (f"{word}\t{whole_score(score)}\n" for word, score in scores.items())


def _quanteda(scores: dict[str, float]) -> bytes:
    """A dictionary of one key for each sign.

    quanteda takes * and ? for wildcards and has no escape, so only a stem may keep its star. Every
    word is quoted, since R and PyYAML differ on which bare words are numbers or truth values.
    """
    import yaml

    lists: dict[str, list[str]] = {}
    for word, score in scores.items():
        if _FITS_A_GLOB(word):
            lists.setdefault(NAMES[(score > 0) - (score < 0)], []).append(word)
    return yaml.safe_dump(lists, default_style='"', allow_unicode=True, width=2**20).encode()


def _vader(scores: dict[str, float], lexicon: Lexicon) -> Iterator[str]:
    """VADER's scale is −4..+4. The last two columns are empty, but they mark the format.

    VADER lets a word negate or intensify another only if the file does not list it.
    """
    rules = lexicon.language_rules
    modifiers, negators = _vader_modifiers(), rules.negators
    lines = (
        f"{word}\t{round(2 * score, 2)}\t0.0\t[]"
        for word, score in scores.items()
        if score and not (word in modifiers or "n't" in word or rules.key(word) in negators)
    )
    # NLTK fails on a line end after the last line.
    return ("\n" + line if number else line for number, line in enumerate(lines))


@cache
def _vader_modifiers() -> set[str]:
    """The words that negate or intensify, from NLTK's source: importing it takes over a second."""
    source = distribution("nltk").locate_file("nltk/sentiment/vader.py")
    words = {"no", "least"}
    nodes = ast.walk(ast.parse(Path(str(source)).read_bytes()))
    named = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
    for name in _VADER_LISTS:  # a list that NLTK has renamed fails here, and is not left out
        words.update(str(n.value) for n in ast.walk(named[name]) if isinstance(n, ast.Constant))
    return words
