import io
import json
import shutil

import pytest
from django.core.management import call_command

from annotation.releases.services import make_release
from annotation.rulings.corrections import correct_entry, set_retired
from evaluation.models import Correction, Run
from evaluation.runs import record
from evaluation.runs.services import evaluate
from lexicon_app.lexicons.services import create_lexicon
from tarazu_core.errors import TarazuError
from tarazu_core.scoring.options import Options
from tests.evaluation.samples import accept, corpus_of, run_of, suggest


def totals(run):
    return record.record_of(run).totals.tolist()


def test_the_command_reports_the_figures_worked_by_hand(lexicon, entries, corpus):
    out = io.StringIO()
    call_command(
        "evaluate", "--json", lexicon=lexicon.slug, corpus="reviews", method="sum", stdout=out
    )
    report = json.loads(out.getvalue())
    assert (report["n"], report["accuracy"], report["ties"]) == (6, 2 / 6, 1)
    assert report["confusion"]["positive"] == {"negative": 1, "neutral": 1, "positive": 1}
    assert report["coverage"] == {"words": 8 / 19, "texts": 5 / 6}
    assert report["scores_used"] == {"accepted": 0, "suggested": 4}
    assert report["held_out"] is None


def test_tpw_tnw_takes_the_folded_suggestion_and_sum_the_unrounded_one(lexicon):
    suggest(lexicon, {"اچھی": 0.25, "بری": -1.75})  # folded to 0 and −2
    corpus = corpus_of([("اچھی اچھی بری", "pos")])
    assert totals(run_of(lexicon, corpus, "sum")) == [-1.25]
    assert totals(run_of(lexicon, corpus, "tpw-tnw")) == [-1]


def test_an_accepted_score_replaces_the_suggestion(lexicon, entries, corpus, linguist):
    assert totals(run_of(lexicon, corpus)) == [-1, 1, -1, -2, 1, 0]
    accept(entries["فلم"], 1, linguist)
    assert totals(run_of(lexicon, corpus)) == [2, 4, -1, 1, 1, 0]
    assert totals(run_of(lexicon, corpus, scores="accepted")) == [1, 1, 0, 1, 0, 0]


def test_a_run_after_a_changed_score_reuses_the_matches(lexicon, entries, corpus):
    lexicon.entries.filter(pk=entries["شاندار"].pk).update(score=1, origin="ruling")
    before = record.record_of(run_of(lexicon, corpus)).key
    lexicon.entries.filter(pk=entries["اچھی"].pk).update(score=2, origin="ruling")
    assert record.record_of(run_of(lexicon, corpus)).key == before


def test_a_phrase_with_no_score_hides_no_word_that_has_one(lexicon, entries, corpus):
    suggest(lexicon, {"بری کہانی": None})
    assert totals(run_of(lexicon, corpus))[2] == -1


def test_a_release_keeps_its_own_scores(lexicon, entries, corpus, linguist):
    accept(entries["اچھی"], 2, linguist)
    release = make_release(lexicon, "1.0", licence="CC BY 4.0", by=None)
    accept(entries["اچھی"], -1, linguist)
    assert totals(run_of(lexicon, corpus, release=release)) == [2, 2, 0, 0, 2, 0]


def test_a_run_stays_the_same_when_the_lexicon_changes_and_the_caches_are_lost(
    lexicon, entries, corpus, supervisor, linguist, api_of, settings
):
    url, api = f"/api/v1/runs/{run_of(lexicon, corpus).pk}/texts/", api_of(supervisor)
    before = api.get(url).json()
    accept(entries["فلم"], 0, linguist)
    set_retired(entries["بری"], True, by=supervisor)
    correct_entry(entries["اچھی"], "اچھا", "", by=supervisor)
    shutil.rmtree(settings.CACHE_DIR / "evaluation")
    record._thawed.cache_clear()
    assert api.get(url).json() == before
    assert totals(run_of(lexicon, corpus)) == [0, 2, 0, 0, 0, 0]


def test_a_damaged_cache_file_is_worked_out_again(lexicon, entries, corpus, settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    first = totals(run_of(lexicon, corpus))
    for path in (tmp_path / "evaluation").iterdir():
        path.write_bytes(path.read_bytes()[:100])
    assert totals(run_of(lexicon, corpus)) == first


def test_roman_urdu_is_transliterated_only_for_an_urdu_lexicon(lexicon):
    corpus = corpus_of([("bht acha", "pos"), ("Acha nhi", "neg")], language="ur-Latn")
    roman = create_lexicon("Roman", "ur-Latn", by=None)
    suggest(lexicon, {"اچھا": 1, "برا": -2})
    suggest(roman, {"acha": 2})
    first = run_of(lexicon, corpus, negation=True)
    assert totals(run_of(roman, corpus, negation=True)) == [4, -2]
    Correction.objects.create(corpus=corpus, roman="acha", urdu="برا")
    assert totals(run_of(lexicon, corpus, negation=True)) == [-4, 2]
    assert totals(first) == [2, -1]


def test_a_lexicon_in_another_language_is_refused(corpus):
    with pytest.raises(TarazuError, match="in English, so it cannot score texts in Urdu"):
        run_of(create_lexicon("English", "en", by=None), corpus)


def test_algorithm_1_in_urdu_drops_stop_words_and_says_that_it_skips_senses(
    lexicon, entries, corpus
):
    suggest(lexicon, {"ہے": -2})
    run = run_of(lexicon, corpus, "algorithm-1")
    assert totals(run) == [-1, 1, -1, -2, 1, 0]
    assert run.report["confusion"]["positive"]["positive"] == 2
    assert "no WordNet for Urdu" in " ".join(run.report["notes"])


def test_a_cancelled_run_is_not_kept(lexicon, entries, corpus):
    def cancel_at_the_end(done, step):
        if done == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        evaluate(lexicon, corpus, Options(), by=None, progress=cancel_at_the_end)
    assert not Run.objects.exists()


def test_a_first_run_is_a_job_and_a_repeat_is_answered_at_once(
    lexicon, entries, supervisor, api_of, run_jobs, monkeypatch
):
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 200)
    corpus_of([("اچھی بات", "pos"), ("بری بات", "neg"), ("بری خبر", "neg")], "fresh")
    asked = {"lexicon": lexicon.slug, "corpus": "fresh", "sample": 2}
    assert api_of(supervisor).post("/api/v1/runs/", asked).status_code == 202
    assert run_jobs().result_url == Run.objects.get().get_absolute_url()
    repeat = api_of(supervisor).post("/api/v1/runs/", asked)
    assert (repeat.status_code, repeat.json()["n"], repeat.json()["accuracy"]) == (201, 2, 1)
