import csv
import io
import zipfile
from collections import Counter
from itertools import cycle

import pytest

from tarazu_core.errors import TarazuError
from tarazu_core.formats.corpora.folders import files_in_folder
from tarazu_core.formats.corpora.reading import CorpusOptions, read_corpus, read_files
from tarazu_core.formats.roundtrip.reading import open_texts
from tests.needs import shared_data


def read(text, name="texts.csv", **choices):
    return read_corpus(text.encode(), name, CorpusOptions(**choices))


def labels_of(*labels, **choices):
    rows = "".join(f"some words here,{label}\n" for label in labels)
    return read("text,label\n" + rows, **choices).labels


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "labels",
    [
        ("NEGATIVE", "Neutral", "positive"),
        ("N", "O", "P"),
        ("منفی", "غیر جانبدار", "مثبت"),
        ("-1", "0", "1"),
        ("−2", "0.0", "+2"),
        ("1", "3", "5"),
        ("0", "2", "4"),
    ],
)
def test_labels_may_be_words_letters_or_numbers(labels):
    assert labels_of(*labels) == [-1, 0, 1]


def test_zero_and_one_alone_are_negative_and_positive():
    assert labels_of("0", "1", "1") == [-1, 1, 1]


def test_a_code_for_missing_does_not_make_zero_neutral():
    assert labels_of("0", "1", "-99") == [-1, 1]


def test_numbers_that_people_use_in_different_ways_must_be_explained():
    with pytest.raises(TarazuError, match="0, 1, 2, which people use in different ways"):
        labels_of("0", "1", "2")
    assert labels_of("0", "1", "2", labels="0=neutral, 1=pos, 2=neg") == [0, 1, -1]


def test_negatives_in_brackets_do_not_leave_zero_looking_negative():
    with pytest.raises(TarazuError, match="not a plain number"):
        labels_of("1", "0", "1", "(1)")


def test_a_row_of_totals_is_no_text():
    assert read("a fine day,1\nthe late bus,-1\nTotal,0\n").labels == [1, -1]


def test_blank_texts_and_unknown_labels_are_reported_by_line():
    reading = read(
        "good film,pos\n,neg\nbad film,Neative\ndull film,neg\nodd one,5\nfine,pos\n",
        skip_rejected=True,
    )
    assert reading.lines == [1, 4, 6]
    assert [(row["line"], row["reason"]) for row in reading.rejected] == [
        (2, "The text is blank."),
        (3, "“Neative” is not a known label."),
        (5, "“5” is not a known label."),
    ]


def test_the_columns_are_found_in_any_order_beside_numbers_and_names():
    reading = read("1\tP\tali\ta fine day out\n2\tN\tsara\tthe bus was late\n", "texts.tsv")
    assert (reading.texts, reading.labels) == (["a fine day out", "the bus was late"], [1, -1])


def test_two_columns_of_prose_are_not_guessed_between():
    table = "roman,urdu,label\nacha din hai,اچھا دن ہے,pos\nbura din hai,برا دن ہے,neg\n"
    with pytest.raises(TarazuError, match="Choose the column of texts"):
        read(table)
    assert read(table, text_column="urdu").texts == ["اچھا دن ہے", "برا دن ہے"]


FILES = {"set/neg/a.txt": "dull, slow\nfilm", "set/POS/b.txt": "fine", "set/notes/c.txt": "hm"}


def test_a_zip_with_a_folder_for_each_label_is_read_without_its_clutter():
    data = zipped(FILES | {"__MACOSX/set/neg/._a.txt": "x", "set/neg/.DS_Store": "x"})
    reading = read_corpus(data, "set.zip", CorpusOptions())
    assert dict(zip(reading.texts, reading.labels, strict=True)) == {
        "dull, slow\nfilm": -1,
        "fine": 1,
    }
    assert [row["file"] for row in reading.rejected] == ["set/notes/c.txt"]


def test_a_file_beside_the_labels_folders_is_said_to_be_in_none():
    reading = read_corpus(zipped(FILES | {"set/README": "about"}), "set.zip", CorpusOptions())
    assert reading.rejected[0]["reason"] == "It is not in a folder named after a label."


def test_a_folder_is_read_as_its_zip_is(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    from_zip = read_corpus(zipped(FILES), "set.zip", CorpusOptions())
    assert read_files(files_in_folder(tmp_path), CorpusOptions()) == from_zip


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped(FILES)[:60], "damaged"),
        (b"just one column\nof texts\n", "one column"),
        (b"id,label\n1,pos\n2,neg\n", "holds any words"),
        (b"text,label\na fine day,happy\na dull day,sad\n", "None of the labels"),
    ],
    ids=["cut zip", "no labels", "no texts", "strange labels"],
)
def test_a_file_that_cannot_be_used_says_why(data, message):
    with pytest.raises(TarazuError, match=message):
        read_corpus(data, "texts", CorpusOptions())


def test_a_zip_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("tarazu_core.formats.refusals.MAX_BYTES", 5000)
    with pytest.raises(TarazuError, match="larger than the limit"):
        read_corpus(
            zipped({"pos/a.txt": "a" * 4000, "neg/b.txt": "b" * 4000}), "z", CorpusOptions()
        )


@pytest.mark.parametrize(
    ("name", "labels", "rejected"),
    [
        ("uci-roman-urdu.csv", {-1: 5286, 0: 8816, 1: 6013}, 114),
        ("tweets.tsv", {-1: 499, 0: 20, 1: 480}, 1),
        ("safder-reviews.xlsx", {-1: 2550, 0: 3622, 1: 3527}, 0),
    ],
)
def test_the_public_corpora_come_in_as_they_are(name, labels, rejected):
    reading = read_corpus(shared_data(f"urdu/corpora/{name}").read_bytes(), name, CorpusOptions())
    assert (Counter(reading.labels), len(reading.rejected)) == (labels, rejected)


def test_texts_of_several_lines_do_not_hide_the_separator():
    found = read('"so good,\nand cheap,\nand near";pos\n"so bad,\nand far,\nand dear";neg\n')
    assert (found.texts[0], found.labels) == ("so good,\nand cheap,\nand near", [1, -1])


@pytest.mark.parametrize("mark", ",;\t")
@pytest.mark.parametrize("header", [[], [("review", "label")]])
def test_long_texts_are_whole_for_a_corpus_and_for_scoring(mark, header):
    lines = ('a "fine", long line', "a plain line", "first, second, third; last")
    texts = ["\n".join([f"text {n}", *[lines[n % 3]] * 40]) for n in range(9)]
    saved = io.StringIO()
    csv.writer(saved, delimiter=mark).writerows([*header, *zip(texts, cycle(["pos", "neg"]))])
    assert read(saved.getvalue()).texts == texts
    to_score = open_texts(lambda: io.BytesIO(saved.getvalue().encode()), "a.csv", CorpusOptions())
    assert [record.text for record in to_score.records()] == texts


def test_punctuation_in_texts_is_not_taken_for_the_separator():
    rows = b"1,pos,good &amp; cheap\n2,neg,bad &amp; dear\n3,neg,far &amp; slow\n4,pos,fine day\n"
    to_score = open_texts(lambda: io.BytesIO(rows), "a.csv", CorpusOptions())
    assert next(to_score.records()).text == "good &amp; cheap"
    found = read("good value, great rating\tpos\n" + "bad, dear\tneg\n" * 5 + "dull\tneg", "a.tsv")
    assert found.texts[0] == "good value, great rating"
