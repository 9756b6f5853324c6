import pytest
from django.urls import reverse

from annotation.batches.decisions import cancel
from annotation.batches.making import make_batches
from intake.undoing.services import undo_import
from lexicon_app.models import Entry, Suggestion
from tarazu_core.errors import Conflict
from tests.files import bring, command_report
from tests.lab import tag_all


def everything():
    return [list(model.objects.order_by("id").values()) for model in (Entry, Suggestion)]


def batch_of_all(lexicon, linguist):
    return make_batches(lexicon, linguists=[linguist], expert=None, by=None)[0]


def test_undoing_leaves_the_lexicon_as_it_was(lexicon):
    bring(lexicon, "word,score,count\nدوست,1,\nمیز,,7\n")
    before = everything()
    later = "word,pos,score,count,gloss,example\nدوست,n,2,5,friend,a b\nمیز,n,0,9,,\nدل,n,1,,,\n"
    bring(lexicon, later, accept=True)
    bring(lexicon, later)
    assert everything() != before
    command_report("undo_import", lexicon.slug)
    assert everything() == before


def test_a_word_that_a_later_import_scored_stays_with_that_score_only(lexicon):
    first = bring(lexicon, "دوست,1\nمیز,0\n", accept=True)
    second = bring(lexicon, "دوست,2\n")
    undo_import(first, by=None)
    kept = lexicon.entries.with_suggestion(hint="folded").get()
    assert (kept.spelling, kept.hint, kept.score) == ("دوست", 2, None)
    undo_import(second, by=None)
    assert everything() == [[], []]


def test_batches_that_nobody_has_begun_go_with_the_import(lexicon, linguist):
    source = bring(lexicon, "دوست,1\nمیز,0\n")
    batch_of_all(lexicon, linguist)
    undo_import(source, by=None)
    assert (everything(), lexicon.batches.count()) == ([[], []], 0)


def test_an_import_with_a_tagged_word_cannot_be_undone(lexicon, linguist):
    source = bring(lexicon, "دوست\n")
    tag_all(batch_of_all(lexicon, linguist), linguist)
    with pytest.raises(Conflict, match="has been tagged"):
        undo_import(source, by=None)
    assert lexicon.entries.count() == 1


def test_a_batch_that_holds_other_words_too_must_be_cancelled_first(lexicon, linguist, supervisor):
    bring(lexicon, "دوست\n")
    source = bring(lexicon, "میز\n")
    batch = batch_of_all(lexicon, linguist)
    with pytest.raises(Conflict, match="Cancel it first"):
        undo_import(source, by=None)
    cancel(batch, by=supervisor, reason="wrong file")
    undo_import(source, by=None)
    assert lexicon.entries.get().spelling == "دوست"


def test_a_large_import_is_undone_by_a_worker(lexicon, supervisor, api_of, run_jobs, monkeypatch):
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 0)
    url = reverse("api-undo-import", args=[bring(lexicon, "دوست\n").pk])
    assert api_of(supervisor).post(url).status_code == 202
    assert (run_jobs().state, lexicon.entries.count()) == ("done", 0)
