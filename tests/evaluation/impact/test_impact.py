import io
import json
from types import SimpleNamespace

import numpy as np
import pytest
from django.core.management import call_command

from annotation.batches.making import make_batches
from annotation.releases.services import make_release
from annotation.rulings.corrections import set_retired
from annotation.rulings.services import rule_on
from evaluation.corpora.store import answers_of
from evaluation.impact.listing import impact_of
from evaluation.impact.services import review_entries
from evaluation.impact.timeline import timeline
from evaluation.impact.whatif import what_if
from evaluation.runs.record import record_of
from evaluation.runs.report import compare
from intake.imports.store import store_import
from tarazu_core.formats.candidates import Candidate
from tarazu_core.languages import get_language
from tarazu_core.scoring.impact import gaps_in, weigh
from tarazu_core.scoring.sampling import held_out
from tarazu_core.text.analysis import Analysis, Term
from tests.evaluation.samples import REVIEWS, SCORES, accept, corpus_of, run_of, suggest
from tests.lab import finish


def impact(run):
    found = impact_of(record_of(run), run.lexicon, 10, 10, viewer=None)
    return [entry.word for entry in found.entries], [gap.word for gap in found.missing]


@pytest.fixture
def longer_corpus(db):
    return corpus_of([(f"{text} {n}", label) for n in range(25) for text, label in REVIEWS], "long")


def test_the_command_puts_the_common_misjudged_word_first(lexicon, entries, corpus):
    out = io.StringIO()
    call_command(
        "impact", "--json", lexicon=lexicon.slug, corpus="reviews", method="sum", top=1, stdout=out
    )
    report = json.loads(out.getvalue())
    [first] = report["entries"]
    # Its texts' labels are 1, 1, 0, and the mean over all eight matches is 3/8.
    lean = 2 * (2 - 3 * 3 / 8) / (3 + 20)
    assert (first["id"], first["uses"]) == (entries["فلم"].pk, 3)
    assert first["weight"] == round(3 * (2 + lean), 2)
    assert report["missing"] == [{"word": "کہانی", "pos": "", "uses": 3}]


def test_reviewed_busy_and_retired_entries_are_neither_listed_nor_missing(
    lexicon, entries, corpus, linguist, supervisor
):
    accept(entries["فلم"], 0, linguist)
    make_batches(lexicon, [entries["بری"].pk], linguists=[linguist], expert=None, by=None)
    set_retired(entries["شاندار"], True, by=supervisor)
    listed, missing = impact(run_of(lexicon, corpus))
    assert listed == ["اچھی"]
    assert not set(missing) & set(entries)


def test_the_page_leads_on_to_the_accepted_scores_that_the_texts_contradict(
    lexicon, entries, longer_corpus, linguist, supervisor, client_of
):
    client, url = client_of(supervisor), f"/runs/{run_of(lexicon, longer_corpus).pk}/impact/"
    link = f"/lexicons/{lexicon.slug}/opinions/?against=corpus%3Along"
    assert link not in client.get(url).text
    accept(entries["فلم"], -2, linguist)
    assert link in client.get(url).text
    assert "فلم" in client.get(link, follow=True).text


def test_english_names_come_after_rarer_missing_words_and_pronouns_not_at_all():
    terms = [Term(word, word, "NN", "noun") for word in ("kevin", "cheesy", "something")]
    texts = np.array([0, 4, 6])
    analysis = Analysis(terms, np.array([0, 0, 0, 1, 1, 2]), texts, np.arange(3))
    nothing = SimpleNamespace(start=[], end=[])
    gaps = gaps_in(analysis, nothing, np.ones(2, bool), get_language("en"))
    assert [(gap.word, gap.uses) for gap in gaps] == [("cheesy", 2), ("kevin", 3)]


def test_an_entry_with_no_score_is_listed_rather_than_missing(lexicon, entries, corpus):
    suggest(lexicon, {"کہانی": None})
    listed, missing = impact(run_of(lexicon, corpus))
    assert "کہانی" in listed
    assert "کہانی" not in missing


def test_the_held_out_labels_have_no_say_in_the_order(lexicon, entries, longer_corpus):
    record, (labels, folds) = record_of(run_of(lexicon, longer_corpus)), answers_of(longer_corpus)
    unseen = held_out(folds)
    weights = weigh(record.matches, record.used.scores, np.where(unseen, -labels, labels), ~unseen)
    listed = impact_of(record, lexicon, 10, 0, viewer=None).entries
    assert [entry.weight for entry in listed] == sorted(weights.weight.round(2), reverse=True)


def test_one_call_batches_the_top_entries_and_adds_the_missing_words(
    lexicon, entries, corpus, supervisor, linguist, expert, api_of
):
    url, api = f"/api/v1/runs/{run_of(lexicon, corpus).pk}/impact/", api_of(supervisor)
    asked = {"top": 1, "missing": 1, "linguist": "expert", "expert": "expert"}
    assert api.post(url, asked).status_code == 400
    assert lexicon.entries.count() == len(entries)
    assert api.post(url, asked | {"linguist": "linguist"}).status_code == 201
    assert {item.entry.spelling for item in lexicon.batches.get().items.all()} == {"فلم", "کہانی"}
    assert "کہانی" not in api.get(url).text


def test_a_run_after_a_review_on_the_same_texts_shows_the_held_out_figure_first(
    lexicon, entries, corpus, longer_corpus, linguist, supervisor, client_of
):
    ids = [entries["فلم"].pk]
    [batch] = review_entries(
        run_of(lexicon, longer_corpus), ids, linguist=linguist, expert=None, by=None
    )
    finish(batch, linguist, lambda pk: 0)
    run = run_of(lexicon, longer_corpus)
    assert (run.report["held_out"]["because"], run.report["held_out"]["n"]) == ("reviewed", 30)
    page = client_of(supervisor).get(run.get_absolute_url()).text
    assert page.index("Held-out accuracy") < page.index("Accuracy on all texts")
    assert compare(lexicon.runs.last(), run)["n"] == 30
    assert run_of(lexicon, corpus).report["held_out"] is None


def test_a_few_held_out_texts_give_no_figure_to_quote(
    lexicon, entries, longer_corpus, linguist, supervisor, client_of
):
    run = run_of(lexicon, longer_corpus)
    [batch] = review_entries(run, [entries["فلم"].pk], linguist=linguist, expert=None, by=None)
    finish(batch, linguist, lambda pk: 0)
    run = run_of(lexicon, longer_corpus, sample=20)
    page = client_of(supervisor).get(run.get_absolute_url()).text
    assert ("Too few texts" in page, "Held-out accuracy" in page) == (True, False)
    assert {point.held_out for point in timeline(lexicon, record_of(run).trial)} == {None}


def test_what_if_lists_the_texts_that_flip_and_changes_nothing(
    lexicon, entries, corpus, supervisor, api_of, client_of
):
    run, tasty = run_of(lexicon, corpus), suggest(lexicon, {"لذیذ": None})["لذیذ"]
    tried = [{"entry": entries["فلم"].pk, "score": 0}, {"entry": entries["بری"].pk, "score": 1}]
    tried.append({"entry": tasty.pk, "score": 2})
    assert api_of(supervisor).post(f"/api/v1/runs/{run.pk}/what-if/", tried).json() == {
        "accuracy_before": 2 / 6,
        "accuracy": 4 / 6,
        "fixed": [0, 3, 5],
        "broken": [2],
        "still_wrong": [],
    }
    query = {"entry": [each["entry"] for each in tried], "download": "what-if.csv"}
    query |= {f"score-{each['entry']}": each["score"] for each in tried}
    table = client_of(supervisor).get(f"/runs/{run.pk}/what-if/", query).getvalue().decode()
    assert table.splitlines()[-2:] == ["لذیذ,,2", "Accuracy,33.3%,66.7%"]
    assert what_if(run, {}, by=None).summary()["accuracy"] == 2 / 6
    assert not lexicon.entries.exclude(score=None).exists()


@pytest.mark.parametrize(
    "options", [{"method": "tpw-tnw"}, {"negation": True, "fit_threshold": True}]
)
def test_what_if_foretells_the_run_after_the_review(
    lexicon, entries, longer_corpus, linguist, options
):
    run = run_of(lexicon, longer_corpus, **options)
    foretold = what_if(run, {entries["فلم"].pk: 0}, by=None).after.predicted
    accept(entries["فلم"], 0, linguist)
    assert (
        foretold.tolist() == record_of(run_of(lexicon, longer_corpus, **options)).predicted.tolist()
    )


def test_the_timeline_replays_each_batch_and_release(lexicon, entries, corpus, linguist):
    run = run_of(lexicon, corpus)
    accept(entries["فلم"], 0, linguist)
    release = make_release(lexicon, "1.0", licence="CC BY 4.0", by=None)
    accept(suggest(lexicon, {"لذیذ": None})["لذیذ"], 2, linguist)
    points = timeline(lexicon, record_of(run).trial)
    assert [(point.moment.name, point.reviewed, point.accuracy) for point in points] == [
        ("Before review", 0, 2 / 6),
        ("Batch 1", 1, 4 / 6),
        ("1.0", 1, 1 / 6),
        ("Batch 2", 2, 5 / 6),
        ("Now", 2, 5 / 6),
    ]
    assert run_of(lexicon, corpus, release=release).report["accuracy"] == 1 / 6


def test_a_word_ruled_no_score_loses_its_suggestion_from_then_on(
    lexicon, entries, corpus, supervisor
):
    rule_on(entries["فلم"], None, by=supervisor)
    run = run_of(lexicon, corpus)
    assert entries["فلم"].pk not in record_of(run).scored.listing.ids
    assert run.report["accuracy"] == 4 / 6
    assert [point.accuracy for point in timeline(lexicon, record_of(run).trial)] == [2 / 6, 4 / 6]


def test_the_timeline_starts_from_an_adopted_score_that_was_later_reviewed(
    lexicon, corpus, linguist
):
    suggest(lexicon, {"فلم": None})
    words = [Candidate(word, raw=s, scaled=s, folded=s) for word, s in SCORES.items()]
    store_import(lexicon, words, by=None, name="ours", kind="file", accept=True)
    run = run_of(lexicon, corpus, scores="accepted")
    for word, score in ("فلم", 0), ("بری", -2):
        accept(lexicon.entries.get(spelling=word), score, linguist)
    points = timeline(lexicon, record_of(run).trial)
    assert [point.accuracy for point in points] == [2 / 6, 4 / 6, 4 / 6, 4 / 6]


def test_the_timeline_starts_without_a_score_that_its_file_only_suggested(
    lexicon, corpus, linguist
):
    words = [
        Candidate(word, raw=s, scaled=s, folded=s, unconfirmed=word == "فلم")
        for word, s in SCORES.items()
    ]
    store_import(lexicon, words, by=None, name="ours", kind="file", accept=True)
    run = run_of(lexicon, corpus, scores="accepted")
    accept(lexicon.entries.get(spelling="فلم"), SCORES["فلم"], linguist)
    before, *_, now = timeline(lexicon, record_of(run).trial)
    assert before.accuracy == run.report["accuracy"] != now.accuracy
