import io
import pickle
import random
import re
import subprocess
import sys
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from django.core.management import call_command

import tarazu
from annotation.rulings.merging import merge_entries
from evaluation.publishing.services import publish
from evaluation.runs.own_way import adopt_options, chosen_options
from evaluation.runs.record import record_of
from evaluation.runs.services import evaluate
from evaluation.transliteration.corrections import correct_word
from lexicon_app.models import Lexicon
from tarazu_core.labels import NAMES
from tests.english_data import mini_english, mini_english_folder  # noqa: F401
from tests.evaluation.samples import REVIEWS, corpus_of, run_of
from tests.needs import ROOT

URDU = "word,score\nاچھی,1\nشاندار,2\nبری,-1\nفلم,-0.4\n=),1\nدل خوش,2\n"
WAYS = [{}, {"forms": True}, {"method": "tpw-tnw"}, {"method": "algorithm-1", "once": True}]


@pytest.fixture
def words(tmp_path):
    (tmp_path / "words.csv").write_text(URDU, "utf-8")
    return tmp_path / "words.csv"


def imported(path, language, *options):
    about = "--lexicon", "words", "--language", language
    call_command("import_lexicon", path, *about, *options, stdout=io.StringIO())
    return Lexicon.objects.get(slug="words")


def assert_as_runs(loaded, lexicon, corpus, ways, release=None):
    texts = corpus.texts.order_by("position").values_list("body", flat=True)
    for way in ways:
        options = chosen_options(way, lexicon, release)
        record = record_of(evaluate(lexicon, corpus, options, by=None, release=release))
        scores = loaded.score(texts, **way)
        assert record.totals.any()
        assert scores.score.tolist() == record.totals.tolist()
        assert scores.label.tolist() == [NAMES[label] for label in record.predicted]


def test_a_file_scores_as_a_run_of_its_import(db, words):
    corpus = corpus_of([*REVIEWS, ("دل خوش =)", "pos")])
    assert_as_runs(tarazu.load(words, language="ur"), imported(words, "ur"), corpus, WAYS)


def test_english_scores_as_a_run_of_algorithm_1(db, tmp_path, mini_english):  # noqa: F811
    (path := tmp_path / "words.csv").write_text("word,score\ngood,2\nbad,-1\n")
    corpus = corpus_of([("The films were good.", "pos"), ("Not good. Bad!", "neg")], "en", "en")
    assert_as_runs(tarazu.load(path, "en"), imported(path, "en"), corpus, WAYS)


def test_a_release_keeps_its_way_its_negators_and_its_corrections(db, words, supervisor, tmp_path):
    lexicon = imported(words, "ur", "--accept")
    lexicon.negation = {"negators": ["خاک"], "intensifiers": [], "negator_follows": True}
    lexicon.save()
    texts = [("film zbrdst", "pos"), ("achi khaak", "neg"), ("buri", "neg"), ("kal aana", "neu")]
    corpus = corpus_of(texts, "roman", "ur-Latn")
    correct_word(corpus, "zbrdst", "شاندار", by=None)
    adopt_options(run_of(lexicon, corpus, negation=True, fit_threshold=True), by=supervisor)
    lexicon.refresh_from_db()
    release = publish(lexicon, "1", licence="MIT", by=None)
    Lexicon.objects.update(negation=None, scoring=None)
    lexicon.refresh_from_db()
    corpus.corrections.all().delete()

    ZipFile(io.BytesIO(release.archive())).extractall(tmp_path / "release")
    loaded = pickle.loads(pickle.dumps(tarazu.load(tmp_path / "release")))
    assert loaded.score(text for text, _ in texts).score.tolist() == [
        1,
        -1,
        -1,
        0,
    ]  # فلم folds to −1
    assert loaded.options.cutoffs == (-0.5, 0.5)
    assert "=)" in loaded.entries.word.tolist()
    assert_as_runs(loaded, lexicon, corpus, WAYS, release)


def test_merged_spellings_are_one_word_in_a_loaded_release(db, tmp_path, supervisor):
    (path := tmp_path / "words.csv").write_text("word,score\ncolour,2\ncolor,2\nbad,-1\n")
    lexicon = imported(path, "en", "--accept")
    kept, other = (lexicon.entries.get(spelling=word) for word in ("colour", "color"))
    merge_entries(kept, [other], by=supervisor)
    (path := tmp_path / "1.zip").write_bytes(
        publish(lexicon, "1", licence="MIT", by=None).archive()
    )
    assert tarazu.load(path).score(["color", "color colour"], once=True).score.tolist() == [2, 2]


def test_a_release_of_format_1_needs_only_its_language(tmp_path):
    with ZipFile(path := tmp_path / "old.zip", "w") as archive:
        header = "\ufeffword,pos,sense,score,status,origin,frequency,gloss\r\n"
        archive.writestr(
            "old.csv", header + "'=),,,1,accepted,expert,,\r\nnull,,,2,accepted,expert,7,\r\n"
        )
        archive.writestr("data-statement.html", "")
    with pytest.raises(tarazu.TarazuError, match='language="ur"'):
        tarazu.load(path)
    assert tarazu.load(path, language="en").score("null =)").score[0] == 3


def test_texts_come_in_any_shape_and_missing_ones_stay_missing(words):
    lexicon = tarazu.load(words, language="ur")
    texts = pd.Series(["اچھی", None, np.nan, pd.NA, " ", 7, "اچھی نہیں"], list("aabcdef"))
    scores = lexicon.score(texts)
    assert scores.index.equals(texts.index)
    assert scores.label.fillna("").tolist() == ["positive", "", "", "", "", "neutral", "negative"]
    assert scores.score.isna().tolist() == scores.label.isna().tolist()
    assert lexicon.score(None).isna().all(axis=None)
    assert lexicon.score([]).shape == (0, 2)

    first, second = lexicon.score("اچھی"), lexicon.score("شاندار")
    first.loc[0, "label"] = "neutral"
    assert (first.score[0], second.score[0]) == (1, 2)
    pd.testing.assert_frame_equal(lexicon.score("اچھی"), lexicon.score(iter(["اچھی"] * 2))[:1])
    explained = lexicon.explain("kahani achi nahi")
    assert explained.values.tolist() == [["achi", "اچھی", 1, -1]]


@pytest.mark.parametrize("way", WAYS)
def test_a_text_scores_alone_as_it_does_among_others(words, way):
    lexicon, chance = tarazu.load(words, language="ur"), random.Random(0)
    pieces = [
        "اچھی",
        "بری",
        "فلم",
        "فلم",
        "دل",
        "خوش",
        "نہیں",
        "بہت",
        "۔",
        "=)",
        "achi",
        "nahi",
        "کل",
        "\x00",
        "�",
    ]
    texts = [" ".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(200)]
    alone = pd.concat([lexicon.score(text, **way) for text in texts], ignore_index=True)
    pd.testing.assert_frame_equal(alone, lexicon.score(texts, **way), check_exact=True)


def test_errors_say_what_to_do(words, tmp_path):
    lexicon = tarazu.load(words, language="ur")
    (tmp_path / "plain.txt").write_text("good\nfine\n")
    (tmp_path / "classes.csv").write_text("word,score\nbad,0\nso,1\ngood,2\n")
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04")
    for attempt, advice in (
        (lambda: tarazu.load(tmp_path / "none.zip"), "no file"),
        (lambda: tarazu.load(tmp_path / "cut.zip"), "Download the release again"),
        (lambda: tarazu.load(tmp_path / "plain.txt", "en"), "polarity="),
        (lambda: tarazu.load(tmp_path / "classes.csv", "en"), "the option \\w+="),
        (lambda: tarazu.load(words, "ur", colum="a"), "word_column"),
        (lambda: lexicon.score(pd.DataFrame({"text": ["a"]})), "column of texts"),
        (lambda: lexicon.score([b"a"]), "Decode"),
        (lambda: tarazu.load(pd.DataFrame()), "Give the path"),
        (lambda: lexicon.score("a", method="mean"), "tpw-tnw"),
        (lambda: lexicon.score("a", negate=True), "negation"),
        (lambda: lexicon.score("a", fit_threshold=True), "cutoffs="),
        (lambda: lexicon.score("a", cutoffs=1), "two numbers"),
        (lambda: lexicon.score("a", language="en"), "cannot score"),
    ):
        with pytest.raises(tarazu.TarazuError, match=advice):
            attempt()


UNTOUCHED = """
import gc, os, sys
before = gc.get_threshold(), gc.isenabled(), dict(os.environ)
import tarazu
assert "numpy" not in sys.modules
tarazu.load("urdu-1.0.zip").score("achi")
assert (gc.get_threshold(), gc.isenabled(), dict(os.environ)) == before
assert "django" not in sys.modules and not os.path.exists("data")
"""


def test_the_manuals_dask_example_runs_and_the_process_is_left_alone(db, words, monkeypatch):
    imported(words, "ur", "--accept")
    monkeypatch.chdir(words.parent)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("TARAZU_DATA", "data")
    monkeypatch.setenv("DASK_NUM_WORKERS", "1")
    call_command(
        "release", "words", name="1.0", licence="MIT", output=words.with_name("urdu-1.0.zip")
    )
    pd.DataFrame({"text": ["اچھی", "اچھی نہیں"]}).to_csv("texts.csv")
    example = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"), re.S
    )
    words.with_name("example.py").write_text(UNTOUCHED + example[-1], "utf-8")
    subprocess.run([sys.executable, "example.py"], check=True)
    assert pd.read_csv("scores.csv").label.tolist() == ["positive", "negative"]
