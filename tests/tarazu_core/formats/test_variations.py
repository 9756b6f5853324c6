"""However a small lexicon is saved, it gives the clean result or a message that names the cause."""

import json

import pytest

from tarazu_core.errors import TarazuError
from tests.files import read, scores, workbook

HEADER = ["word", "pos", "score", "frequency"]
ROWS = [
    ["اچھا", "adjective", 1.5, 12345],
    ["برا", "adjective", -2, 980],
    ["دوست", "noun", 0.5, 4410],
    ["آگے بڑھنا", "verb", 1, 77],
    ["کتاب", "noun", 0, 1500],
]
CLEAN = [tuple(row) for row in ROWS]
URDU_DIGITS = str.maketrans("0123456789.", "۰۱۲۳۴۵۶۷۸۹٫")


def with_column(column, change):
    return [HEADER, *([*row[:column], change(row[column]), *row[column + 1 :]] for row in ROWS)]


LAYOUTS = {
    "as it is": [HEADER, *ROWS],
    "no header": ROWS,
    "header case": [[name.upper() + " " for name in HEADER], *ROWS],
    "other names": [["Urdu Word", "Part of Speech", "Polarity (-2 to 2)", "Count"], *ROWS],
    "names in Urdu": [["لفظ", "قسم", "اسکور", "تعدد"], *ROWS],
    "a title": [["Our lexicon, second draft"], [], HEADER, *ROWS],
    "a title and no header": [["Our first lexicon"], [], *ROWS],
    "details above": [["Version", 2], ["Made in", "Lahore"], HEADER, *ROWS],
    "empty rows": [[], HEADER, ROWS[0], [], ["", "", "", ""], *ROWS[1:], []],
    "columns reversed": [row[::-1] for row in [HEADER, *ROWS]],
    "an empty first column": [["", *row] for row in [HEADER, *ROWS]],
    "numbered rows": [["#", *HEADER], *([n, *row] for n, row in enumerate(ROWS, 1))],
    "remarks": [[*HEADER, "Remarks"], *([*row, "checked"] for row in ROWS)],
    "plus and minus": with_column(2, lambda score: f"{score:+}".replace("-", "−")),
    "sign last": with_column(2, lambda score: f"{-score}-" if score < 0 else score),
    "Urdu digits": with_column(2, lambda score: str(score).translate(URDU_DIGITS)),
    "decimal commas": with_column(2, lambda score: str(score).replace(".", ",")),
    "thousands": with_column(3, lambda count: f"{count:,}"),
    "Penn tags": with_column(1, {"adjective": "JJ", "noun": "NN", "verb": "VB"}.get),
    "letters": with_column(1, lambda pos: pos[0]),
    "Urdu classes": with_column(1, {"adjective": "صفت", "noun": "اسم", "verb": "فعل"}.get),
    "spaces": with_column(0, lambda word: f" {word}\u00a0"),
}


def delimited(rows, mark):
    cells = ([f'"{cell}"' if mark in str(cell) else str(cell) for cell in row] for row in rows)
    return "".join(mark.join(row) + "\r\n" for row in cells)


WRITERS = {
    "a.csv": lambda rows: delimited(rows, ","),
    "semicolons.CSV": lambda rows: delimited(rows, ";"),
    "a.tsv": lambda rows: delimited(rows, "\t"),
    "a.xlsx": lambda rows: workbook(Words=rows),
}


def understood(content, name="a.csv"):
    reading = read(content, name)
    assert reading.rejected == []
    return [(word.word, word.pos, word.raw, word.frequency) for word in reading.candidates]


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_ordinary_layout_makes_no_difference(layout, name):
    assert understood(WRITERS[name](LAYOUTS[layout]), name) == CLEAN


@pytest.mark.parametrize("end", ["\r\n", "\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1256"])
def test_the_encoding_and_line_ends_make_no_difference(encoding, end):
    text = delimited([HEADER, *ROWS], "\t").replace("\r\n", end)
    assert understood(text.encode(encoding)) == CLEAN


@pytest.mark.parametrize("opening", ["sep=,\n", "# exported today\n# by hand, twice\n"])
def test_lines_for_other_programs_make_no_difference(opening):
    assert understood(opening + delimited([HEADER, *ROWS], ",")) == CLEAN


def test_the_data_is_found_on_a_second_sheet():
    notes = [["Made for our course"], ["Ask before you share it"]]
    assert understood(workbook(First=notes, Second=[HEADER, *ROWS])) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([dict(zip(HEADER, row, strict=True)) for row in ROWS], indent=1),
        "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
        json.dumps({row[0]: dict(zip(HEADER[1:], row[1:], strict=True)) for row in ROWS}),
        json.dumps({"about": "ours", "rows": [HEADER, *ROWS]}),
        json.dumps({name: [row[at] for row in ROWS] for at, name in enumerate(HEADER)}),
    ],
)
def test_the_usual_shapes_of_json_make_no_difference(text):
    assert understood(text, "a.json") == CLEAN


@pytest.mark.parametrize("name", WRITERS)
def test_words_that_programs_take_for_something_else_are_words(name):
    words = ["null", '"', "nan", "true", "NA", '"', "None", "#happy", ":)", "word", "-ve"]
    reading = read(WRITERS[name]([[word, -1] for word in words]), name)
    assert [word.word for word in reading.candidates] == words


@pytest.mark.parametrize(
    "text",
    [
        "term,negative\nfine,positive\n",
        "fine,pos\nterm,neg\n",
        "fine 1\nterm -1\n",
        "fine: 1\nterm: -1\n",
        "fine,+\nterm,-\n",
        "fine،مثبت\nterm،منفی\n",
        '{"positive": ["fine"], "negative": ["term"]}',
        '{"1": ["fine"], "-1": ["term"]}',
        "word,pos\nfine,pos\nterm,neg\n",
        "word,pos,neg\nfine,0.5,0\nterm,0.25,0.5\n",
    ],
)
def test_values_are_told_from_the_names_of_columns(text):
    assert scores(text, "a.txt") == {"fine": 1, "term": -1}


@pytest.mark.parametrize(
    "words",
    [["last word", "well, well", "catch 22", "good", '"', "so so", '"'], [":)", ":(", ":D"]],
)
def test_a_plain_list_is_not_split_at_its_spaces_or_stray_marks(words):
    assert [word.word for word in read("\n".join(words), "a.txt").candidates] == words


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("word,score\n", "no rows"),
        ("urdu,english,score\nاچھا,good,1\nبرا,bad,-1\n", "Which column holds the word"),
        ("word,first,second\ngood,1,2\nbad,-1,-1\n", "Which column holds the score"),
        ("word,syllables\ngood,1\nhappy,2\n", "Is column 2 .* the score"),
        ("word,score\ngood,0,5\nbad,-1,5\n", "Line 2: The row has 3 cells"),
        ("good,8\nbad,2\ntable,5\n", "from 2 to 8.*Give the scale"),
        ("good,0.9\nbad,0.1\n", "Give the scale"),
        ("good,2\nbad,-1\nfine,1\ngreat,22\n", "22 on line 4"),
        ('{"good": 1,\n"bad": }', "Line 2 is not valid JSON"),
        ('{"word": "a"}\n{"word":\n{"word": "c"}\n', "Line 2 is not valid JSON"),
        (workbook(Good=[["word"], ["fine"]], Bad=[["word"], ["poor"]]), "Several sheets"),
        (workbook(Pasted=[["good,2"], ["bad,-1"]]), "share one column"),
        ("a,-1\nb,0.5\n" * 20 + "c,1.2\n", "1.2 on line 41"),
        (b"\xd0\xcf\x11\xe0 and more", "damaged or has a password"),
        (b"PK\x03\x04 and no more", "damaged"),
        (bytes(range(256)), "not text"),
        ("<html><table></table></html>", "document"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_file_that_cannot_settle_itself_is_refused_with_the_cause(content, cause):
    with pytest.raises(TarazuError, match=cause):
        read(content)


def test_each_row_that_cannot_be_used_is_rejected_with_its_line():
    lines = ["word,score,count", "good,2,9", "", ",1,1", "bad,very,1", "a,b,1,1", "#NAME?,1,1"]
    lines += ["poor -1", "fine,1,many", "word,score,count", "sad,-1,3", "x,0,1", "y,0,1", "z,0,1"]
    reading = read("\n".join(lines), skip_rejected=True)
    causes = ["no word", "not a score", "4 cells", "formula", "separator", "frequency", "repeats"]
    assert [row.line for row in reading.rejected] == [4, 5, 6, 7, 8, 9, 10]
    assert all(cause in row.reason for cause, row in zip(causes, reading.rejected, strict=True))


def test_a_row_of_totals_is_not_a_word():
    [rejected] = read("word,count\ngood,200\nbad,100\nTotal,300\n").rejected
    assert rejected.line == 4


def test_letters_that_a_code_page_lost_are_not_stored():
    data = "اچھا,1\nدوست,2\nبرا,-1\nکتاب,0\nنیک,1\n".encode("cp1256", "replace")
    assert [row.line for row in read(data).rejected] == [5]
    assert [row.line for row in read(data.decode("cp1256")).rejected] == [5]


def test_lists_by_part_of_speech_give_one_entry_a_word():
    words = understood('{"adjectives": ["good", "bad"], "nouns": ["joy"]}', "a.json")
    assert [word[:2] for word in words] == [
        *(("good", "adjective"), ("bad", "adjective"), ("joy", "noun")),
    ]


def test_a_quoted_cell_may_span_lines_and_later_lines_keep_their_numbers():
    reading = read('word,score,gloss\ngood,1,"fine,\nor ""nice"""\nbad,-1,poor\n')
    assert [(w.line, w.gloss) for w in reading.candidates] == [(2, 'fine,\nor "nice"'), (4, "poor")]
