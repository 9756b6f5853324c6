"""A run must say so wherever its lexicon has met the texts, and only there."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from annotation.releases.services import make_release
from annotation.rulings.corrections import set_retired
from evaluation.corpora.store import delete_corpus
from evaluation.impact.services import review_entries
from evaluation.impact.timeline import timeline
from evaluation.impact.whatif import what_if
from evaluation.learned.services import learn
from evaluation.runs.record import record_of
from evaluation.runs.report import compare
from tarazu.lexicons.copying import copy_lexicon
from tarazu_core.errors import Conflict
from tests.evaluation.samples import REVIEWS, accept, corpus_of, run_of
from tests.lab import finish

TEXTS = [(f"{text} {n}", label) for n in range(20) for text, label in REVIEWS]


@pytest.fixture
def long(db):
    return corpus_of(TEXTS, "long")


def test_a_part_of_the_learned_texts_is_recognised_and_other_texts_are_not(lexicon, long, corpus):
    learn(lexicon, long, by=None)
    part = corpus_of([(f"{text}!", label) for text, label in TEXTS[:30]], "part")
    assert run_of(lexicon, part).report["held_out"]["shared_texts"] == 30
    assert run_of(lexicon, corpus).report["held_out"] is None


def test_scores_accepted_before_the_learning_owe_it_nothing(lexicon, entries, long, linguist):
    accept(entries["فلم"], 0, linguist)
    release = make_release(lexicon, "1.0", licence="CC BY 4.0", by=None)
    learn(lexicon, long, by=None)
    assert run_of(lexicon, long, scores="accepted").familiar_because == ""

    accept(entries["بری"], -2, linguist)
    assert run_of(lexicon, long, scores="accepted").familiar_because == "learned"
    assert run_of(lexicon, long, release=release).familiar_because == ""


def test_a_copy_and_its_own_copy_have_met_the_learned_texts(lexicon, long, corpus):
    learn(lexicon, long, by=None)
    for name in ("Copy", "Copy of the copy"):
        lexicon = copy_lexicon(lexicon, name, accept=False, by=None)
        held_out = run_of(lexicon, long).report["held_out"]
        assert (held_out["because"], held_out["describes_run"]) == ("learned", False)
    assert run_of(lexicon, corpus).report["held_out"] is None


def test_a_corpus_is_kept_while_a_lexicon_has_learned_from_it(lexicon, long):
    learn(lexicon, long, by=None)
    with pytest.raises(Conflict):
        delete_corpus(long, by=None)


def test_the_chart_of_an_earlier_run_warns_of_todays_learned_suggestions(
    lexicon, long, supervisor, client_of
):
    run = run_of(lexicon, long)
    learn(lexicon, long, by=None)
    assert "its training texts" in client_of(supervisor).get(f"/runs/{run.pk}/over-time/").text
    assert {point.held_out for point in timeline(lexicon, record_of(run).trial)} == {None}


def test_the_learned_figure_is_shown_only_for_the_scores_and_texts_that_it_measured(
    lexicon, long, linguist, supervisor, client_of
):
    def run(corpus=long, **others):
        return run_of(lexicon, corpus, once=True, fit_threshold=True, **others)

    def is_quoted(run):
        pages = run.get_absolute_url(), "/evaluate/"
        result, listed = (client_of(supervisor).get(page).text for page in pages)
        shown = {"Held-out accuracy" in result, run.report["held_out"]["describes_run"]}
        run.delete()
        [answer] = shown | {">held out<" in listed}
        return answer

    learn(lexicon, long, by=None)
    assert is_quoted(run())
    assert not is_quoted(run(sample=60))
    assert not is_quoted(run(corpus_of(TEXTS[:60], "part")))
    assert not is_quoted(run(negation=True))
    word = lexicon.entries.get(spelling="بری")
    set_retired(word, True, by=supervisor)
    assert not is_quoted(run())
    set_retired(word, False, by=supervisor)
    assert is_quoted(run())
    accept(word, 2, linguist)
    assert not is_quoted(run())

    last = run()
    assert "its training texts" in client_of(supervisor).get(f"/runs/{last.pk}/what-if/").text
    assert what_if(last, {}, by=None).summary()["seen_because"] == "learned"

    last.report["held_out"]["describes_run"] = True  # as the first version stored it
    last.save()
    upgrade = import_module("evaluation.migrations.0002_versions_and_tables")
    upgrade.withdraw_learned_figures(apps, SimpleNamespace(connection=connection))
    assert not is_quoted(lexicon.runs.get())


def test_texts_that_chose_words_are_not_held_out_in_another_corpus(
    lexicon, entries, long, linguist
):
    revised = corpus_of([("نئی بات", "neu"), *reversed(TEXTS)], "revised")
    before = run_of(lexicon, revised)
    [batch] = review_entries(
        run_of(lexicon, long), [entries["فلم"].pk], linguist=linguist, expert=None, by=None
    )
    finish(batch, linguist, lambda pk: 0)
    after = run_of(lexicon, revised)
    assert after.familiar_because == "reviewed"
    assert after.report["held_out"]["n"] == compare(before, after)["n"] == 120 // 5 + 1


def test_only_a_held_out_text_warns_against_choosing_words(lexicon, long, supervisor, client_of):
    client, run = client_of(supervisor), run_of(lexicon, long)
    for fold, warns in (0, False), (9, True):
        page = client.get(f"/runs/{run.pk}/texts/{long.texts.filter(fold=fold)[0].position}/")
        assert ("held-out fifth" in page.text) == warns
