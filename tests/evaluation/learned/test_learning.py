import random

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.svm import LinearSVC

from annotation.batches.making import make_batches
from evaluation.learned.services import learn
from evaluation.publishing.services import credits_of
from evaluation.runs.services import evaluate
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from tarazu_core.credits import DAKSHINA
from tarazu_core.errors import NotAllowed, TarazuError
from tarazu_core.formats.candidates import Candidate
from tarazu_core.learning import validation
from tarazu_core.learning.regression import Examples
from tarazu_core.scoring.options import FOR_LEARNED
from tests.evaluation import samples

FILLERS = ["le", "film", "repas", "jour", "livre", "ville", "train", "soir", "matin"]
CUES = {"pos": ["Génial", "superbe"], "neg": ["nul", "affreux"], "neu": ["lundi", "mardi"]}


def corpus_of(texts, slug="avis", language="fr"):
    return samples.corpus_of(texts, slug, language)


def reviews(count=150, cues=CUES):
    chance = random.Random(0)
    labels = list(cues) * (count // len(cues))
    return [
        (" ".join([*chance.sample(FILLERS, 3), chance.choice(cues[label]), str(number)]), label)
        for number, label in enumerate(labels)
    ]


def suggested(lexicon):
    return dict(lexicon.entries.with_suggestion(hint="folded").values_list("spelling", "hint"))


@pytest.fixture
def french(db):
    return create_lexicon("French", "fr", by=None)


def test_telling_words_are_suggested_with_their_sign_and_nothing_is_accepted(french):
    figures = learn(french, corpus_of(reviews()), by=None).settings["held_out"]

    scores = suggested(french)
    assert [scores[word] for word in ("génial", "superbe", "nul", "affreux")] == [2, 2, -2, -2]
    assert {scores[word] for word in [*FILLERS, "lundi"]} == {0}
    assert "7" not in scores
    assert not french.entries.exclude(score=None).exists()
    assert figures["accuracy"] == figures["whole_number_accuracy"] == figures["tfidf_accuracy"] == 1


def test_random_labels_score_at_chance_though_every_text_is_repeated(french):
    chance = random.Random(1)
    texts = [
        (" ".join("".join(chance.choices("abcdefgh", k=6)) for _ in range(5)), label)
        for label in ["pos", "neg"] * 60
    ]
    corpus = corpus_of(texts * 3)
    learn(french, corpus, by=None)

    report = evaluate(french, corpus, FOR_LEARNED, by=None).report
    assert report["accuracy"] > 0.95
    assert report["held_out"]["accuracy"] < 0.65
    assert report["held_out"]["tfidf_accuracy"] < 0.65


def test_only_the_weightiest_words_are_kept(french):
    learn(french, corpus_of(reviews()), by=None, entries=10)
    assert len(suggested(french)) == 10
    assert {"génial", "superbe", "nul", "affreux"} < suggested(french).keys()


def test_a_known_word_gets_the_suggestion_and_keeps_its_accepted_score(french):
    known = Candidate("Nul", "adjective", raw=1, scaled=1, folded=1)
    store_import(french, [known], by=None, name="known", kind="file", accept=True)
    learning = learn(french, corpus_of(reviews()), by=None)

    entry = french.entries.with_suggestion(hint="folded").get(key="nul")
    assert entry.suggestions.get(source=learning).folded == -2
    assert (entry.pos, entry.score, entry.hint) == ("adjective", 1, 1)  # the file's is preferred


def test_an_urdu_lexicon_learns_urdu_words_from_roman_texts(lexicon):
    texts = reviews(60, {"pos": ["acha", "achha"], "neg": ["bura", "burra"]})
    learn(lexicon, corpus_of(texts, language="ur-Latn"), by=None)
    assert (suggested(lexicon)["اچھا"], suggested(lexicon)["برا"]) == (2, -2)
    assert credits_of(lexicon) == [DAKSHINA]


@pytest.mark.parametrize(
    ("texts", "language", "entries", "reason"),
    [
        (reviews(27), "fr", 100, "at least 10 different"),
        (reviews(3) * 20, "fr", 100, "at least 10 different"),
        (reviews(), "en", 100, "cannot score texts in English"),
        (reviews(), "fr", 0, "Ask for 10 to"),
        ([(str(n), "pos" if n % 2 else "neg") for n in range(40)], "fr", 100, "no words"),
    ],
)
def test_what_cannot_be_learned_from_is_refused(french, texts, language, entries, reason):
    with pytest.raises(TarazuError, match=reason):
        learn(french, corpus_of(texts, language=language), by=None, entries=entries)
    assert not french.imports.exists()


def test_texts_with_a_single_word_among_them_are_no_failure(french):
    texts = [(str(n), "pos" if n % 2 else "neg") for n in range(40)] + [("bon", "pos")]
    learn(french, corpus_of(texts), by=None)
    assert list(suggested(french)) == ["bon"]


def test_a_linguist_cannot_learn(french, linguist):
    with pytest.raises(NotAllowed):
        learn(french, corpus_of(reviews()), by=linguist)


def test_the_page_starts_a_job_that_leads_back_to_the_figures(
    french, supervisor, client_of, run_jobs
):
    corpus_of(reviews())
    client = client_of(supervisor)
    started = client.post("/lexicons/french/learn/", {"corpus": "avis", "entries": 50})
    job = run_jobs()

    assert started.url == job.get_absolute_url()
    page = client.get(job.result_url).text
    assert "Accuracy on unseen texts</dt><dd>100.0%" in page
    assert "superbe" in page


def test_the_page_hides_the_suggestions_of_the_viewers_own_open_sample(
    french, supervisor, linguist, client_of
):
    learn(french, corpus_of(reviews()), by=None)
    sampled = french.entries.get(key="superbe")
    make_batches(french, [sampled.pk], linguists=[linguist], expert=supervisor, by=None)

    page = client_of(supervisor).get("/lexicons/french/learn/").text
    assert "affreux" in page
    assert "superbe" not in page


def test_the_api_starts_the_job_and_lists_its_figures(french, supervisor, api_of, run_jobs):
    corpus_of(reviews())
    api, url = api_of(supervisor), "/api/v1/lexicons/french/learned/"
    assert api.post(url, {"corpus": "absent"}).status_code == 400
    assert api.post(url, {"corpus": "avis"}).status_code == 202
    run_jobs()

    (learning,) = api.get(url).json()["results"]
    assert (learning["corpus"], learning["held_out"]["n"]) == ("avis", 150)


def test_a_large_corpus_is_tested_on_as_many_folds_as_hold_enough_texts(french, monkeypatch):
    monkeypatch.setattr(validation, "ENOUGH_TEXTS", 30)
    figures = learn(french, corpus_of(reviews()), by=None).settings["held_out"]
    assert (figures["n"], figures["accuracy"], figures["tfidf_accuracy"]) == (30, 1, 1)


def test_the_tfidf_classifier_agrees_with_scikit_learns():
    chance = np.random.default_rng(0)
    presence = csr_matrix(chance.random((600, 40)) < 0.2, dtype=float)
    runs = csr_matrix(chance.poisson(0.1, (40, 60)), dtype=float)
    labels = np.digitize(presence @ chance.normal(size=40), [-1, 1]) - 1
    folds = np.arange(600) % 10
    texts = TfidfTransformer(sublinear_tf=True).fit_transform(presence @ runs)
    expected = cross_val_score(LinearSVC(C=0.3), texts, labels, cv=PredefinedSplit(folds)).mean()
    found = validation.tfidf_accuracy(Examples(presence, runs, labels, folds))
    assert 0.5 < found == pytest.approx(expected, abs=0.005)
