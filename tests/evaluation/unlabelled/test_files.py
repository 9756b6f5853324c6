"""Scoring a file gives the file back."""

import csv
import datetime
import io
import json
import re
import zipfile
from itertools import dropwhile

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from evaluation.unlabelled.models import ScoredFile
from lexicon_app.files.services import keep_file
from tarazu_core.formats.corpora.reading import CorpusOptions
from tarazu_core.formats.roundtrip import long_sheets
from tarazu_core.formats.roundtrip.reading import open_texts
from tarazu_core.formats.roundtrip.writing import write_back
from tarazu_core.formats.workbooks import zipped
from tests.files import as_bytes, body, ods, old_workbook, upload, workbook

GOOD, BAD = "شاندار", "بری"  # +2 and −1
ADDED = ["predicted", "predicted_score", "words"]


@pytest.fixture
def score(lexicon, entries, tmp_path):
    def run(content, name, *options, to=None):
        (source := tmp_path / name).write_bytes(as_bytes(content))
        out = tmp_path / f"out.{to or source.suffix[1:]}"
        call_command("score_file", source, *options, lexicon=lexicon.slug, method="sum", output=out)
        return out.read_bytes()

    return run


def cells(data, mark=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=mark))


def sheet(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


CELLS = st.sampled_from(["", "-5", "007", "# x", "sep=;", '"', "text", "null"]) | st.text(
    " ,;\t\n\"'#|ab1.ب😀", max_size=6
)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.integers(1, 4), st.sampled_from(",;\t"), st.sampled_from(["", "xlsx", "ods"]), st.data())
def test_any_table_comes_back_with_its_cells(width, mark, format_name, data):
    header = data.draw(st.permutations(["said", "n", "Who", "words"][:width]))
    rows = data.draw(st.lists(st.lists(CELLS, min_size=width, max_size=width), max_size=6))
    csv.writer(text := io.StringIO(), delimiter=mark).writerows([header, *rows])
    source = text.getvalue().encode()
    file = open_texts(lambda: io.BytesIO(source), "a.csv", CorpusOptions(text_column="said"))
    extended = ((record, [f"[{record.text}]"]) for record in file.records())
    write_back(file, ["new"], extended, format_name or file.format, out := io.BytesIO())
    back = sheet(out.getvalue()) if format_name else cells(out.getvalue(), file.separator or ",")
    assert back == [[*header, "new"], *([*r, f"[{r[header.index('said')]}]"] for r in rows)]


def test_a_csv_keeps_its_rows_and_numbers_and_guards_formulas(score):
    table = f"by,note,delta\n@me,{GOOD} 10,-7\n,,\n# you,# {BAD},-0.5\n=A1, x ,0042\n'=A1,y,-\n"
    assert [row[:5] for row in cells(score(table, "a.csv", "--text-column", "note"))] == [
        ["by", "note", "delta", *ADDED[:2]],
        ["'@me", f"{GOOD} 10", "-7", "positive", "2.0"],
        [""] * 5,
        ["# you", f"# {BAD}", "-0.5", "negative", "-1.0"],
        ["'=A1", " x ", "0042", "neutral", "0.0"],
        ["'=A1", "y", "-", "neutral", "0.0"],
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f'text\n# {GOOD}\n// {BAD}\n""\n"a\n{GOOD}"\n', ["2.0", "-1.0", "", "2.0"]),
        (f"a {GOOD} 10\nb {BAD} 3\n", ["2.0", "-1.0"]),
        (f"text\nwell, {GOOD}\nno, {BAD}\n", ["2.0", "-1.0"]),
        (f"name,message\nAli Raza Khan,{GOOD}\nSara Bibi,{BAD}\n", ["2.0", "-1.0"]),
        (f"{GOOD} review,pos\n{BAD} one,neg\n", ["2.0", "-1.0"]),
        (f"1,so {GOOD}\n2,so {BAD}\n", ["2.0", "-1.0"]),
        (f"Our survey\n\ntext\n{GOOD}\n{BAD}\n", ["2.0", "-1.0"]),
        (f"Timestamp,How was the film?\n2020-01-01 10:00,so {GOOD}\n", ["2.0"]),
    ],
)
def test_every_text_is_scored_whole(score, content, expected):
    header, *rows = dropwhile(lambda row: len(row) < 2, cells(score(content, "a.csv")))
    assert header[-3:] == ADDED
    assert [row[-2] for row in rows] == expected


def test_a_tsv_file_with_stray_quotes_keeps_them(score):
    lines = ["id\ttext", f'1\t"{GOOD}', f'2\t{BAD}"', '3\t"a" b']
    back = score("\n".join(lines), "a.tsv").decode("utf-8-sig").splitlines()
    assert [line.rsplit("\t", 3)[0] for line in back] == lines


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"Ali Raza,so {GOOD}\nSara Bibi,so {BAD}\n", "--header"),
        ("id,text\n1,a\n2,b, c\n", "Line 3 has more cells"),
        ('id,text\n1,a\n2,"b\n3,c\n', "Line 3 has a cell that opens"),
        (f"text\n{GOOD}\n{GOOD}\n".encode() + b"\xd8\n", "line 4 has a broken letter"),
    ],
)
def test_a_doubtful_file_gives_no_result(score, tmp_path, content, cause):
    with pytest.raises(CommandError, match=cause):
        score(content, "a.csv")
    assert not (tmp_path / "out.csv").exists()


def test_a_workbook_keeps_its_types_and_long_ids(score):
    day = datetime.datetime(2020, 1, 2, 3, 4)
    rows = [["Our survey"], ["id", "text", "on", "ok"], [1234567890123456, GOOD, day, False], []]
    book = workbook(Answers=[*rows, ["007", BAD]])
    back = openpyxl.load_workbook(io.BytesIO(score(book, "a.xlsx")))["Answers"]
    assert [cell.value for cell in back[3]][:6] == [*rows[2], "positive", 2]
    assert (back["A1"].value, back["A3"].number_format, back["A5"].value) == (*rows[0], "0", "007")
    assert cells(score(book, "a.xlsx", to="csv"))[2][0] == "1234567890123456"
    rows = [["n", "text"], [-5, GOOD]]
    assert sheet(score(ods(rows), "a.ods"))[1][:4] == [-5, GOOD, "positive", 2]
    assert sheet(score(old_workbook(rows), "a.xls", to="xlsx"))[1][:4] == [-5, GOOD, "positive", 2]


def test_json_keeps_its_nesting_and_its_digits(score):
    record = f'{{"id": 12345678901234567890, "p": 1.10, "post": {{"text": "{GOOD}", "at": [1]}}'
    added = f', "predicted": "positive", "predicted_score": 2.0, "words": "{GOOD} (+2)"}}'
    for name, shape in {
        "a.jsonl": "%s\n\n%s\n",
        "a.json": "[\n%s,\n%s\n]",
        "b.json": '{"v": [1], "data": [%s, %s], "end": {}}',
    }.items():
        assert score(shape % ((record + "}",) * 2), name).decode() == shape % (
            (record + added,) * 2
        )
    assert json.loads(score(json.dumps([GOOD, BAD]), "c.json"))[1]["predicted"] == "negative"
    assert json.loads(score(json.dumps({"id": [1], "text": [BAD]}), "d.json"))[0]["text"] == BAD
    assert json.loads(cells(score(record + "}", "e.jsonl", to="csv"))[1][2])["at"] == [1]


def test_the_api_gives_a_small_file_at_once_and_a_large_one_through_a_job(
    lexicon, entries, supervisor, api_of, run_jobs, monkeypatch
):
    api, table = api_of(supervisor), f"id;text\n-1;{GOOD}\n" + f"2;{BAD}\n" * 40
    monkeypatch.setattr("evaluation.unlabelled.files.CHARACTERS_A_PART", 500)

    def post(content, **more):
        fields = {"file": upload(content), "method": "sum", **more}
        return api.post(f"/api/v1/lexicons/{lexicon.slug}/scored-files/", fields, "multipart")

    at_once = body(post(table))
    assert [row[3] for row in cells(at_once, ";")[1:]] == ["2.0"] + ["-1.0"] * 40
    assert post(table, text_column="nothing").json()["option"] == "text_column"
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 10)
    assert post(table).status_code == 202
    assert body(api.get(run_jobs().result_url)) == at_once


def test_older_scored_files_are_on_later_pages(lexicon, supervisor, client_of):
    for number in range(11):
        file = keep_file(f"file-{number}.csv", io.BytesIO(b"a"), by=supervisor)
        ScoredFile.objects.create(file=file, lexicon=lexicon)
    assert "file-0.csv" in client_of(supervisor).get("/evaluate/files/?page=2").text


def test_a_column_named_n_does_not_make_the_header_a_text(score):
    assert cells(score("id,text,n\nA,fine,few\n", "in.csv"))[0][:4] == [
        "id",
        "text",
        "n",
        "predicted",
    ]


def test_odd_cells_survive_a_change_of_format(score):
    assert sheet(score('{"text": "cut \\ud83d"}\n', "in.jsonl", to="xlsx"))[1][0] == "cut \\ud83d"
    book = workbook(Texts=[["id", "text", "at"], [1234567890123456, "fine", datetime.time(3, 4)]])
    assert score(book, "in.xlsx", to="jsonl").startswith(b'{"id": 1234567890123456, ')
    assert sheet(score(book, "in.xlsx", to="ods"))[1][2] == datetime.time(3, 4)


@pytest.mark.parametrize("kind", ["shared texts", "no addresses", "ods"])
def test_a_long_sheet_read_in_parts_is_the_sheet_read_whole(kind, monkeypatch):
    rows = [[], ["", "id", "text"]]
    for at in range(40):
        rows.append(["", at, f"a <text> {at % 7}", datetime.date(2026, 1, 2)][: 4 if at % 9 else 0])
    data = workbook(Notes=[["Read me first"]], **{"Q & A": [*rows, ["far", "", "", "", "out"]]})
    if kind == "ods":
        data = ods([row[:3] for row in rows], repeat=2)
    elif kind == "no addresses":
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            data = zipped({n: re.sub(rb' r="\w+"', b"", book.read(n)) for n in book.namelist()})

    def read():
        found = long_sheets.Sheet(io.BytesIO(data), "")
        return found.name, list(found.rows())

    whole = read()
    monkeypatch.setattr(long_sheets, "PART_BYTES", 600)
    assert read() == whole and len(whole[1]) > 30
