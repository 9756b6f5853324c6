"""A doubtful reading is a question that names its option, and the answer settles it."""

import pytest

from tarazu_core.formats.corpora.reading import CorpusOptions, read_corpus
from tarazu_core.formats.lexicons.notes import notes_on
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.languages import get_language
from tests.files import as_bytes, read, scores


def corpus(content, name="a.csv", **choices):
    return read_corpus(as_bytes(content), name, CorpusOptions(**choices))


def option_asked(reader, content, **options):
    with pytest.raises(Unsettled) as question:
        reader(content, **options)
    return question.value.option


@pytest.mark.parametrize("text", ["آج موسم اچھا ہے", "schöne Grüße für dich", "очень хорошо"])
def test_one_broken_letter_is_named_by_its_line(text):
    row = f"{text},positive\n".encode()
    with pytest.raises(Unsettled, match="line 12 has a broken letter"):
        corpus(b"text,label\n" + row * 10 + b"\xd8" + row * 10)


def test_more_than_a_tenth_of_bad_rows_is_a_question():
    good = "".join(f"w{n},-1\n" for n in range(18))
    assert len(read(good + "x,?!\n" * 2).rejected) == 2
    assert option_asked(read, good + "x,?!\n" * 3) == "skip-rejected"
    assert len(read(good + "x,?!\n" * 3, skip_rejected=True).candidates) == 18


@pytest.mark.parametrize(
    "content",
    [
        "2020-01-01,1\n2020-01-02,-1\n",
        "https://example.org/a\nhttps://example.org/b\n",
        "fine~2\npoor~-1\n",
        "we went to the shop and it was closed again today\n" * 2,
    ],
)
def test_what_is_plainly_not_words_is_a_question(content):
    assert option_asked(read, content) == "word-column"
    assert len(read(content, word_column="1").candidates) == 2


def test_numbers_that_could_be_classes_are_a_question():
    table = "word,label\nfine,2\ndesk,1\npoor,0\n"
    assert option_asked(read, table) == option_asked(read, "fine,1\npoor,0\n") == "scale"
    assert list(scores(table, scale="0:2").values()) == [2, 0, -2]
    assert list(scores(table, scale="-2:2").values()) == [2, 1, 0]
    assert list(scores(table, labels="0=neg, 1=neutral, 2=pos").values()) == [1, 0, -1]


@pytest.mark.parametrize("name", ["is_ad", "sarcasm_label", "is_negative"])
def test_a_flag_that_is_not_named_as_sentiment_is_a_question(name):
    table = f"text,{name}\nbuy it now,1\nsee you soon,0\n"
    assert option_asked(corpus, table) == "labels"
    reading = corpus(table, labels="1=negative, 0=neutral")
    assert (reading.labels, reading.columns["label"]) == ([-1, 0], f"column 2 (“{name}”)")


def test_a_column_named_by_the_user_settles_the_header():
    assert scores("Vokabel,Ton\nfine,pos\npoor,neg\n", word_column="Vokabel") == {
        "fine": 1,
        "poor": -1,
    }
    reading = corpus("said,felt\nfine day,pos\n", text_column="said")
    assert (reading.texts, reading.rejected) == (["fine day"], [])


def test_a_neutral_label_wins_over_the_value():
    table = "term;tag;value\nfine;PSTV;0.8\ndesk;NEUT;0.1\nlamp;NEUT;-0.02\npoor;NGTV;-0.4\n"
    assert scores(table) == {"fine": 2, "desk": 0, "lamp": 0, "poor": -1}
    assert "column 2 (“tag”)" in " ".join(notes_on(read(table), get_language("en")))


def test_small_numbers_in_two_columns_may_be_votes_or_strengths():
    table = "word,positive,negative\nfine,4,1\npoor,0,1\n"
    assert option_asked(read, table) == "two-columns"
    assert scores(table, two_columns="votes") == {"fine": 2, "poor": -2}
    assert scores(table, two_columns="strengths") == {"fine": 2, "poor": -1}
