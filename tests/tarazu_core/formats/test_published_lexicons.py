"""The field's formats: small samples of our own, and the real files where they are at hand."""

import pytest

from tests.files import read, scores
from tests.needs import shared_data


def test_sentiwordnet_gives_an_entry_for_each_word_of_a_synset():
    text = "# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss\n"
    text += (
        "a\t00000042\t0.75\t0.125\tglad#1 in_clover#2\tpleased\nn\t00000007\t0\t0.25\trut#1\tdull\n"
    )
    words = read(text + "\t\t\t\t#\t\n", "swn.txt").candidates
    assert [(w.word, w.pos, w.sense, w.raw, w.folded) for w in words] == [
        ("glad", "adjective", "00000042-a", 0.625, 2),
        ("in clover", "adjective", "00000042-a", 0.625, 2),
        ("rut", "noun", "00000007-n", -0.25, -1),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("glad\t2.0\t0.5\t[2, 2]\ngrim\t-2.1\t0.3\t[-2, -2]\n", [1, -2]),
        ("glad|ADJX\t0.004\tglade,glader\ngrim|NN\t0.6\t\n", [1, 2]),
        ("Word\tHavg\tStDev\nglad\t4\t8.1\t1.2\ngrim\t90\t3.0\t1.1\n", [2, -1]),
        ("; A list of NEGATIVE opinion words\n;\n\nglad\ngrim\n", [-1, -1]),
        ("; Positive and negative words\nglad\ngrim\n", [None, None]),
        ("word,PosScore,NegScore\nglad,0.75,0.125\ngrim,0.25,0.5\n", [2, -1]),
        ("glad#a\t0.7\ngrim#a\t-0.2\n", [2, -1]),
        (
            "type=weaksubj word1=glad pos1=adj priorpolarity=positive\n"
            "type=weaksubj word1=grim extra=1 pos1=anypos priorpolarity=both\n",
            [1, None],
        ),
        (
            "glad\tfear\t0\nglad\tnegative\t0\nglad\tpositive\t1\n"
            "grim\tfear\t1\ngrim\tnegative\t1\ngrim\tpositive\t0\n",
            [1, -1],
        ),
    ],
)
def test_a_format_settles_its_own_columns_and_scale(text, expected):
    assert scores(text, "a.txt") == dict(zip(["glad", "grim"], expected, strict=True))


ROMAN = {"word_column": "2", "polarity": "positive"}


@pytest.mark.parametrize(
    ("path", "options", "rows", "word", "raw"),
    [
        ("lexicons/AFINN-en-165.txt", {}, 3382, "true", 2),
        ("lexicons/hu-liu-positive-words.txt", {}, 2006, "a+", 1),
        ("lexicons/hu-liu-negative-words.txt", {}, 4783, "naïve", -1),
        ("lexicons/subjclueslen1-HLTEMNLP05.tff", {}, 8222, "abandoned", -1),
        ("lexicons/labMT2urdu.txt", {}, 10_000, "محبت", 7.14),
        ("lexicons/socal-adj_dictionary1.11.txt", {}, 2827, "mega-success", 5),
        ("lexicons/SentiWS_v2.0_Positive.txt", {}, 1644, "Abmachung", 0.004),
        ("lexicons/SentiWS_v2.0_Negative.txt", {}, 1827, "Gefahr", -1),
        ("lexicons/PerSent.xlsx", {}, 1490, "بد", -0.69),
        ("lexicons/NileULex_v0.27.xlsx", {}, 5953, "غبائه", -1),
        ("lexicons/inset-positive.tsv", {"polarity": "positive"}, 3609, "baik", 3),
        ("lexicons/inset-negative.tsv", {}, 6609, "putus tali gantung", -2),
        ("ratings/vader-lexicon.txt", {}, 7520, "$:", -1.5),
        ("urdu/lexicons/afinn-ur.json", {}, 2556, "نہیں", -1),
        ("urdu/lexicons/athar-positive.txt", {"polarity": "positive"}, 6830, "آب دار", 1),
        ("urdu/lexicons/athar-negative.txt", {"polarity": "negative"}, 4825, "کرخت", -1),
        ("urdu/lexicons/roman-positive.txt", ROMAN, 2125, "kasrat", 1),
        ("urdu/lexicons/roman-negative.txt", ROMAN | {"polarity": "negative"}, 4948, "khatam", -1),
        ("urdu/freq/makhzan-words.json", {}, 111_214, "کے", None),
    ],
)
def test_a_published_file_comes_in_with_its_counts(path, options, rows, word, raw):
    reading = read(shared_data(path).read_bytes(), path, **options)
    assert len(reading.candidates) + len(reading.rejected) == rows
    assert len(reading.rejected) <= 1
    assert next(found.raw for found in reading.candidates if found.word == word) == raw
