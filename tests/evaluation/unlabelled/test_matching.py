"""What people type, through the commands, pages and stored runs."""

import csv
import io

import pytest
from django.core.management import call_command

from evaluation.runs.record import record_of
from evaluation.runs.texts import explained
from evaluation.unlabelled.scoring import score_sentence
from lexicon_app.lexicons.services import lexicon_named
from tarazu_core.scoring.options import Options
from tests.evaluation.samples import corpus_of, run_of


def imported(tmp_path, language, scores):
    rows = "".join(f"{word},{score}\n" for word, score in scores.items())
    (tmp_path / "words.csv").write_text(f"word,score\n{rows}", encoding="utf-8")
    call_command(
        "import_lexicon",
        tmp_path / "words.csv",
        lexicon="x",
        language=language,
        stdout=io.StringIO(),
    )
    return lexicon_named("x")


def test_score_file_takes_forms_and_says_when_an_option_can_do_nothing(tmp_path, db):
    imported(tmp_path, "sv", {"mysig": 2, "🙁": -1, "trist*": -2})
    (tmp_path / "in.txt").write_text("inte MYSIG\ntristare🙁\n", encoding="utf-8")
    notes, options = io.StringIO(), ["--method=sum", "--negation", "--forms", "--lexicon=x"]
    call_command(
        "score_file", tmp_path / "in.txt", *options, output=tmp_path / "o.csv", stderr=notes
    )
    rows = csv.DictReader((tmp_path / "o.csv").read_text("utf-8-sig").splitlines())
    assert [float(row["predicted_score"]) for row in rows] == [2, -3]
    assert "lists no negators" in notes.getvalue()
    assert "no inflections" in notes.getvalue()


def test_a_run_keeps_the_negators_that_it_used(tmp_path, supervisor, client, settings):
    lexicon = imported(tmp_path, "sv", {"mysig": 2, "trist": -2})
    corpus = corpus_of([("inte mysig", "neg"), ("mysig", "pos")], language="sv")
    before = run_of(lexicon, corpus, negation=True)
    client.force_login(supervisor)
    form = {"name": "x", "threshold": 75, "sample_share": 10, "least_kappa": 0.4}
    client.post("/lexicons/x/settings/", form | {"negators": "Inte, inte alls\nej"})
    assert "Inte, inte alls, ej" in client.get("/lexicons/x/settings/").text
    after = run_of(lexicon_named("x"), corpus, negation=True)
    client.post("/lexicons/x/settings/", form | {"negators": ""})

    settings.CACHE_DIR = tmp_path / "empty"
    for run, total in (before, 2), (after, -2):
        [outcome] = explained(record_of(run), [0])
        assert outcome.total == sum(piece.adds for piece in outcome.pieces) == total
    assert [len(run.report["notes"]) for run in (before, after)] == [2, 1]


@pytest.mark.usefixtures("mini_english")
def test_algorithm_1_matches_emoji_emoticons_and_stems(tmp_path, db):
    scores = {"sad": -1, "💔": -2, ":-)": 1, ":D": 2, "^_^": 1, "grumbl*": -2}
    lexicon = imported(tmp_path, "en", scores)
    texts = {
        "A sad💔💔 film": -5,
        'A "film" :-) :D': 3,
        "A film^_^": 1,
        "A grumbling film": -2,
        "A film : D": 0,
    }
    found = {text: score_sentence(lexicon, text, Options("algorithm-1"), by=None) for text in texts}
    assert {text: verdict.score for text, verdict in found.items()} == texts
