"""Whatever they are given, the readers return something storable or raise TarazuError."""

import io
import json
import zipfile
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from tarazu_core.errors import TarazuError
from tarazu_core.extraction.corpus import CorpusFile
from tarazu_core.extraction.extracting import extract
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.preview import preview_of
from tarazu_core.languages import get_language
from tests.files import workbook

URDU = get_language("ur")
PIECES = (
    "word score pos count text havg word1 priorpolarity positive negative n NN good اچھا Total "
    "1 0 -2 7 0,5 1,000 ۲ ² 1e308 -1e308 1e999 1e-320 nan + - # ; \" ' a#1 a|NN a/JJ b<NN> "
    "[1] { k=v word1=a sep=; \0 \ufeff \\ud800"
)
CELLS = st.sampled_from([*PIECES.split(" "), "", " ", "two words", "9" * 5000])
TEXTS = st.builds(
    lambda rows, mark: "\n".join(map(mark.join, rows)),
    st.lists(st.lists(CELLS, max_size=7), max_size=6),
    st.sampled_from(",;\t :"),
)
JSON = st.recursive(
    CELLS | st.floats() | st.none() | st.booleans() | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(CELLS, inner, max_size=3),
    max_leaves=10,
)
COLUMNS = st.sampled_from(["", "", "", "1", "2", "9", "word", "none"])
OPTIONS = st.just(LexiconOptions()) | st.builds(
    LexiconOptions,
    word_column=COLUMNS,
    score_column=COLUMNS,
    frequency_column=COLUMNS,
    scale=st.sampled_from(["", "1:9", "0:0", "-1e308:1e308", "0:1e-320", "x"]),
    polarity=st.sampled_from(["", "negative"]),
    encoding=st.sampled_from(["", "", "", "utf-16", "hex", "idna", "unicode_escape", "\0"]),
    separator=st.sampled_from(["", "", "space", "none", "'", "ab"]),
    header=st.sampled_from(["", "yes", "no"]),
)
BOOK = workbook(Words=[["word", "score"], ["good", 1], ["bad", -1.5]])


def check(data, name, options):
    shown = preview_of(io.BytesIO(data), name, options, URDU)
    assert shown.problem or shown.counts["words"] + shown.counts["rejected"]
    for word in shown.words:
        assert word.folded in (None, -2, -1, 0, 1, 2)
        assert word.scaled is None or abs(word.scaled) <= 2
        assert b"\0" not in (word.word + word.gloss + word.sense).encode()


@settings(max_examples=400)
@given(TEXTS.map(str.encode) | st.binary(max_size=40), st.sampled_from(["a.csv", "a"]), OPTIONS)
def test_any_text(data, name, options):
    check(data, name, options)


@settings(max_examples=150)
@given(st.lists(JSON, min_size=1, max_size=2), OPTIONS)
def test_any_json(documents, options):
    check("\n".join(map(json.dumps, documents)).encode(), "a.json", options)


@given(st.integers(0, len(BOOK)), st.binary(max_size=4))
def test_a_workbook_with_damaged_bytes(at, noise):
    check(BOOK[:at] + noise + BOOK[at + len(noise) :], "a.xlsx", LexiconOptions())


@given(st.integers(0, 900), st.integers(0, 20), st.sampled_from(["", "9999", "<", '"', "-1", "Z"]))
def test_a_workbook_with_a_damaged_sheet(at, length, noise):
    with (
        zipfile.ZipFile(io.BytesIO(BOOK)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            if "sheet1" in name:
                part = part[:at] + noise.encode() + part[at + length :]
            new.writestr(name, part)
    check(file.getvalue(), "a.xlsx", LexiconOptions())


@settings(max_examples=150)
@given(TEXTS.map(str.encode) | st.binary(max_size=40), OPTIONS)
def test_any_corpus(data, options):
    file = CorpusFile("a", len(data), lambda: io.BytesIO(data), options.encoding)
    with suppress(TarazuError):
        assert all(word.frequency > 0 for word in extract([file], URDU, collocations=2).candidates)
