"""Files in the shapes that people bring from other tools and projects."""

import io
import json

import pytest
import xlsxwriter

from tarazu_core.errors import TarazuError
from tarazu_core.formats.corpora.reading import CorpusOptions, read_corpus
from tarazu_core.formats.lexicons.reading import read_path
from tarazu_core.formats.ratings import RatingOptions, agreement_of, read_ratings
from tarazu_core.formats.tables import read_table, start_of
from tests.files import ods, old_workbook, read, scores


@pytest.mark.parametrize("save", [ods, old_workbook])
def test_ods_and_xls_are_read(save, tmp_path):
    (path := tmp_path / "words").write_bytes(save([["word", "score"], ["اچھا", 2], ["poor", -1]]))
    assert [(w.word, w.folded) for w in read_path(path).candidates] == [("اچھا", 2), ("poor", -1)]


def test_an_ods_row_that_repeats_past_the_limit_is_refused():
    with pytest.raises(TarazuError, match="rows or more"):
        read(ods([["fine", 1]], repeat=10**9))


@pytest.mark.parametrize(
    "text",
    [
        "%\n1\tverb\n2\tposemo\n3\tnegemo\n%\nfine\t2\npoor\t1\t3\n",
        "! Tones\n!A word and then more\n\nfine, Adj, positive\npoor, Adj, negative, x y\n",
        "fine, Adj, fine, positive, view\npoor, Adj, poor, negative, view\n",
        "Entry,Source,Positiv,Negativ\nfine,A,Positiv,\npoor,A,,Negativ\n",
        "word,positive,negative\nfine,x,\npoor,,x\n",
        "word,positive,negative\nfine,+,\npoor,,-\n",
        "word,is_positive,is_negative\nfine,1,0\npoor,0,1\n",
        "Word,Seq,Word Count,Negative,Positive\nfine,1,30,-2020,2011\npoor,2,9,2012,0\n",
        "positive,negative\nfine,poor\n",
        "word,score" + "," * 3000 + "\nfine,1" + "," * 3000 + "\npoor,-1" + "," * 3000,
    ],
    ids=lambda text: text[:25],
)
def test_a_lexicon_gives_both_signs_in_one_import(text):
    assert scores(text) == {"fine": 1, "poor": -1}


def test_votes_give_their_balance():
    table = "Word,Seen,Negative,Neutral,Positive\nfine,10,1,2,7\npoor,8,6,2,0\ndesk,4,1,2,1\n"
    assert [word.raw for word in read(table).candidates] == [0.6, -0.75, 0]


def test_an_emoticon_with_a_bar_does_not_divide_a_list_at_bars():
    words = scores("fine 1.5\n:| -0.5\npoor -2\n", "a.txt")
    assert words == {"fine": 2, ":|": -1, "poor": -2}


def task(number, text, *labels):
    annotations = [
        {
            "id": at,
            "completed_by": at,
            "result": [{"from_name": "t", "value": {"choices": [label]}}],
        }
        for at, label in enumerate(labels, 1)
    ]
    return {"id": number, "data": {"text": text}, "annotations": annotations}


TASKS = json.dumps(
    [task(1, "a fine day", "Positive", "Neutral", "Positive"), task(2, "a poor one", "Negative")]
)


@pytest.mark.parametrize(
    "text",
    [
        '{"id": 1, "text": "a fine day", "label": ["sport", "positive"], "Comments": []}\n'
        '{"id": 2, "text": "a poor one", "label": ["negative"], "Comments": []}\n',
        "id,text,label\n1,a fine day,positive#sport\n2,a poor one,negative\n",
        "__label__positive a fine day\na poor one __label__negative\n",
        TASKS,
    ],
    ids=["doccano", "doccano's CSV", "fastText", "Label Studio"],
)
def test_the_exports_of_labelling_tools_are_corpora(text):
    reading = read_corpus(text.encode(), "export", CorpusOptions())
    assert (reading.texts, reading.labels) == (["a fine day", "a poor one"], [1, -1])


def agreement(text, **options):
    return agreement_of(read_ratings(text.encode(), "a.csv", RatingOptions(**options)))


@pytest.mark.parametrize(
    "text",
    [
        "word,MN,RT\nfine,2,2\npoor,-2,-1\ndesk,0,0\n",
        "word,MN,RT\nfine,2,2\npoor,-2,-1\ndesk,0,0\nTotal,0,1\n",
        "fine,2,2\npoor,-2,-1\ndesk,0,0\n",
        "id,word,rater 1,rater 2,mean\n1,fine,2,2,2\n2,poor,-2,-1,-1.5\n3,desk,0,0,0\n",
        "word,rater_1,score_1,rater_2,score_2\nfine,a,2,b,2\npoor,b,-1,a,-2\ndesk,a,0,b,0\n",
        "item,rater,score,state,time\n1,a,0,replaced,t\n1,a,2,current,t\n1,b,2,current,t\n"
        "2,a,-2,current,t\n2,b,-1,current,t\n2,b,1,late,t\n3,a,0,current,t\n3,b,0,current,t\n",
    ],
)
def test_ratings_may_stand_side_by_side_or_be_our_own_tags(text):
    found = agreement(text)
    assert (found["items"], found["raters"], found["exact"]) == (3, 2, 2 / 3)
    assert found["kappa"] == pytest.approx(4 / 7)
    assert 0.9 < found["split_half"] < 1


def test_the_raters_can_be_chosen_or_be_label_studios_annotators():
    assert agreement("word,a,b,c\nx,1,1,0\ny,0,0,1\n", raters="a, b")["exact"] == 1
    assert agreement("word,A,B\nx,pos,pos\ny,neg,pos\n")["exact"] == 0.5
    assert agreement(TASKS, score_column="t")["raters"] == 3


def test_the_start_of_a_long_workbook_or_json_file_reads_as_the_whole_does(monkeypatch):
    rows = [[f"word{n}", n % 5 - 2] for n in range(400)]
    with xlsxwriter.Workbook(xlsx := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    monkeypatch.setattr("tarazu_core.formats.tables._START_BYTES", 2000)
    monkeypatch.setattr("tarazu_core.formats.workbooks.MEGABYTE", 8000)
    as_json = (json.dumps(shape).encode() for shape in (rows, dict(rows), {"rows": rows}))
    for data in (xlsx.getvalue(), ods(rows), *as_json):
        start, is_cut = start_of(io.BytesIO(data))
        found = [row.cells for row in read_table(start, "a", is_cut=is_cut).rows]
        assert 10 < len(found) < 300
        assert found[:10] == [[word, str(score)] for word, score in rows[:10]]


@pytest.mark.parametrize(
    "text",
    [
        "term;pos;neg\nsnug;yes;no\ngrim;no;yes\n",
        "word,pos,positive,negative\nsnug,adj,1,0\ngrim,adj,0,1\n",
        "Entry,Positiv,Negativ,Pstv,Ngtv\nsnug,Positiv,,Pstv,\ngrim,,Negativ,,Ngtv\n",
    ],
)
def test_two_columns_are_found_among_names_that_look_alike(text):
    assert [(w.word, w.folded) for w in read(text).candidates] == [("snug", 1), ("grim", -1)]
