import csv

import pytest

from annotation.releases.services import make_release
from evaluation.learned.services import learn
from evaluation.runs.models import Run
from evaluation.tables.models import Tables
from evaluation.tables.services import make_tables
from lexicon_app.lexicons.services import create_lexicon
from tests.evaluation.samples import REVIEWS, accept, corpus_of, run_of, suggest

SUM = {"method": "sum"}


@pytest.fixture
def other(db):
    lexicon = create_lexicon("Other", "ur", by=None)
    suggest(lexicon, {"اچھی": 2, "بری": -2, "فلم": 0, "کہانی": 0, "لذیذ": 1})
    return lexicon


def table_of(client, tables, name):
    response = client.get(tables.get_absolute_url(), {"download": f"{name}.csv"})
    return list(csv.reader(response.getvalue().decode("utf-8-sig").splitlines()))


def test_one_request_gives_the_whole_grid(lexicon, entries, other, corpus, supervisor, api_of):
    suggest(create_lexicon("English", "en", by=None), {"good": 1})
    create_lexicon("Empty", "ur", by=None)
    asked = {"lexicons": ["urdu", "other", "english", "empty"], "corpora": ["reviews"]} | SUM
    response = api_of(supervisor).post("/api/v1/tables/", asked)
    assert response.status_code == 201
    [grid] = response.json()["corpora"]
    ours, theirs, english, empty = grid["results"]
    assert (ours["accuracy"], theirs["accuracy"], grid["baseline"]["accuracy"]) == (
        2 / 6,
        5 / 6,
        0.5,
    )
    # Of the 19 words, the other lexicon scores 11, and only 5 of those are not 0.
    assert theirs["polar_coverage"] == {"words": 5 / 19, "texts": 5 / 6}
    assert Run.objects.get(pk=theirs["run"]).report["coverage"]["words"] == 11 / 19
    assert english["reason"] == "The lexicon is in English, so it cannot score texts in Urdu."
    assert (empty["run"], empty["reason"]) == (None, "The lexicon has no scores to use.")
    pairs = [(test["first"], test["second"], test["p"]) for test in grid["tests"]]
    assert pairs == [("urdu", "other", 0.25), ("urdu", None, 1), ("other", None, 0.5)]
    shared = response.json()["overlaps"][0]
    assert (shared["shared"], shared["jaccard"], shared["same_sign"]) == (3, 0.5, 1)
    assert shared["spearman"] == pytest.approx(0.5)


def test_a_run_is_reused_until_its_lexicon_changes(lexicon, entries, corpus, linguist):
    def run_in_tables():
        [grid] = make_tables(["urdu"], [corpus], SUM, by=None).figures["corpora"]
        return grid["results"][0]["run"]

    run = run_of(lexicon, corpus)
    assert run_in_tables() == run.pk
    suggest(lexicon, {"شاندار": 1.9})  # the report stays the same
    assert run_in_tables() == run_in_tables() != run.pk
    assert Run.objects.count() == 2


def test_large_tables_are_a_job_and_outlast_their_runs(
    lexicon, entries, other, corpus, supervisor, linguist, client_of, run_jobs, monkeypatch
):
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 0)
    accept(entries["اچھی"], 1, linguist)
    make_release(lexicon, "1.0", licence="CC BY 4.0", by=None)
    client = client_of(supervisor)
    assert "Tick at least one corpus" in client.post("/evaluate/tables/", {"lexicons": "urdu"}).text
    client.post(
        "/evaluate/tables/", {"lexicons": ["urdu/1.0", "other"], "corpora": "reviews"} | SUM
    )
    assert run_jobs().result_url == Tables.objects.get().get_absolute_url()
    Run.objects.all().delete()
    assert table_of(client, Tables.objects.get(), "results") == [
        ["Lexicon", "reviews: Accuracy", "reviews: Macro F1"],
        ["Urdu (1.0)", "50.0%", "38.9%"],
        ["Other", "83.3%", "84.1%"],
        ["Baseline", "50.0%", "22.2%"],
    ]


def test_a_lexicon_that_has_seen_the_texts_is_marked_and_not_ranked(
    lexicon, other, supervisor, client_of
):
    corpus = corpus_of([(f"{text} {n}", label) for n in range(20) for text, label in REVIEWS])
    learn(lexicon, corpus, by=None)
    tables, client = make_tables(["urdu", "other"], [corpus], {}, by=None), client_of(supervisor)
    learned, unseen, _baseline = client.get(tables.get_absolute_url()).context["by_corpus"][0][1]
    assert learned["accuracy"] >= unseen["accuracy"]
    assert unseen["accuracy_is_best"] and "accuracy_is_best" not in learned
    marks = [row[1].endswith("†") for row in table_of(client, tables, "results")[1:]]
    assert marks == [True, False, False]
