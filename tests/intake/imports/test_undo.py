import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from annotation.batches import making
from annotation.batches.decisions import cancel
from annotation.batches.making import make_batches
from annotation.rulings.corrections import correct_entry
from intake.imports.undo import undo_import
from lexicon_app.jobs.services import fail_abandoned_jobs
from lexicon_app.models import Entry, Import, Job, Suggestion
from lexicon_app.people.services import issue_token
from tarazu.housekeeping import tidy_up
from tarazu_core.errors import Conflict
from tests.files import bring, command_report
from tests.lab import tag_all
from tests.servers import Server, on_test_database


def everything():
    return [list(model.objects.order_by("id").values()) for model in (Entry, Suggestion)]


def scored(lexicon):
    entries = lexicon.entries.with_suggestion(hint="folded").order_by("id")
    return list(entries.values_list("spelling", "pos", "hint", "score"))


def batch_of_all(lexicon, linguist):
    return make_batches(lexicon, linguists=[linguist], expert=None, by=None)[0]


def test_undoing_leaves_the_lexicon_as_it_was(lexicon):
    bring(lexicon, "word,score,count\nدوست,1,\nمیز,,7\n")
    before = everything()
    later = "word,pos,score,count,gloss,example\nدوست,n,2,5,friend,a b\nمیز,n,0,9,,\nدل,n,1,,,\n"
    bring(lexicon, later, accept=True, scale="-2:2")
    bring(lexicon, later, scale="-2:2")
    assert everything() != before
    assert command_report("undo_import", lexicon.slug)["staying"] == 1
    assert scored(lexicon) == [
        ("دوست", "noun", 2, None),
        ("میز", "noun", 0, None),
        ("دل", "noun", 1, None),
    ]
    command_report("undo_import", lexicon.slug)
    assert everything() == before


def test_a_word_that_a_later_import_scored_stays_with_that_score_only(lexicon):
    first = bring(lexicon, "دوست,1\nمیز,-1\n", accept=True)
    second = bring(lexicon, "دوست,2\n")
    undo_import(first, by=None)
    kept = lexicon.entries.with_suggestion(hint="folded").get()
    assert (kept.spelling, kept.hint, kept.score) == ("دوست", 2, None)
    undo_import(second, by=None)
    assert everything() == [[], []]


def test_words_that_an_import_of_format_1_may_have_repeated_are_not_removed(lexicon):
    first, old = bring(lexicon, "دوست,1\nمیز,-1\n"), bring(lexicon, "دوست,1\n", "old.csv")
    old.fillings.all().delete()
    Import.objects.update(records_repeats=False)
    before = everything()
    with pytest.raises(Conflict, match=r"old\.csv .* Undo that one first"):
        undo_import(first, by=None)
    assert everything() == before

    bring(lexicon, "دوست,1\n", "old.csv")
    undo_import(old, by=None)
    undo_import(first, by=None)
    assert scored(lexicon) == [("دوست", "", 1, None)]


def test_batches_that_nobody_has_begun_go_with_the_import(lexicon, linguist):
    source = bring(lexicon, "دوست,1\nمیز,-1\n")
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


@pytest.mark.parametrize("accept", [False, True])
def test_what_a_later_import_listed_too_stays_until_that_is_undone(lexicon, accept):
    first = bring(lexicon, "دوست,noun,2\nمیز,noun,0\nبرا,adj,-1\n", accept=True)
    second = bring(lexicon, "دوست,noun,2\n", accept=accept)
    third = bring(lexicon, "دوست\nمیز\n")
    assert undo_import(first, by=None) == 2
    assert scored(lexicon) == [
        ("دوست", "noun", 2, 2 if accept else None),
        ("میز", "noun", None, None),
    ]
    undo_import(third, by=None)
    assert [word[0] for word in scored(lexicon)] == ["دوست"]
    undo_import(second, by=None)
    assert everything() == [[], []]


@pytest.mark.parametrize("listed", ["دوست\n", "دوست\nبرا\n"])
@pytest.mark.parametrize("begun", [False, True])
def test_undoing_an_extraction_leaves_the_batch_of_older_words(
    lexicon, linguist, tmp_path, listed, begun
):
    bring(lexicon, listed)
    batch = batch_of_all(lexicon, linguist)
    (tmp_path / "corpus.txt").write_text("دوست/NOUN میز/NOUN", "utf-8")
    command_report("extract_words", tmp_path / "corpus.txt", "--lexicon", lexicon.slug)
    if begun:
        tag_all(batch, linguist)
    command_report("undo_import", lexicon.slug)
    assert [word[0] for word in scored(lexicon)] == listed.split()
    assert lexicon.entries.get(spelling="دوست").pos == ("noun" if begun else "")
    assert batch.items.count() == len(listed.split())


def test_adopted_scores_are_not_taken_from_under_an_audit(lexicon, expert):
    bring(lexicon, "دوست,1\n", accept=True)
    bring(lexicon, "برا\n")
    source = bring(lexicon, "برا,-1\n", accept=True)
    ids = list(lexicon.entries.values_list("id", flat=True))
    make_batches(lexicon, ids, linguists=[], expert=expert, by=None)
    with pytest.raises(Conflict, match="Cancel it first"):
        undo_import(source, by=None)
    assert [word[3] for word in scored(lexicon)] == [1, -1]


def test_an_import_with_a_corrected_word_cannot_be_undone(lexicon, supervisor):
    source = bring(lexicon, "دوصت\n")
    correct_entry(lexicon.entries.get(), "دوست", "", by=supervisor)
    with pytest.raises(Conflict, match="worked on"):
        undo_import(source, by=None)


def test_a_comment_on_an_untagged_word_is_not_undone(lexicon, linguist):
    source = bring(lexicon, "دوست\n")
    comments = batch_of_all(lexicon, linguist).seat_of(linguist).draft_comments
    comments.create(entry=lexicon.entries.get(), round=1, comment="rare", request_id=uuid4())
    with pytest.raises(Conflict, match="worked on"):
        undo_import(source, by=None)


def test_undo_knows_every_table_that_points_at_an_entry():
    """A new one must be named in `WORKED_ON`, or be deleted with the import."""
    pointing = {
        f.related_model.__name__
        for f in Entry._meta.get_fields(include_hidden=True)
        if f.one_to_many or f.one_to_one
    }
    assert pointing == {
        "Suggestion",
        "Filling",
        "Item",
        "Tag",
        "Ruling",
        "ScoreChange",
        "EntryChange",
        "Entry",  # a merge comes with an EntryChange on both
        "DraftComment",
        "GoldWord",  # this and the next always come with a ruling
        "PracticeAnswer",
    }


def test_an_undo_that_is_killed_while_it_deletes_is_done(lexicon, supervisor, api_of, monkeypatch):
    bring(lexicon, "برا\n")
    source = bring(lexicon, "دوست\n")
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 0)
    api_of(supervisor).post(reverse("api-undo-import", args=[source.pk]))
    Job.objects.update(state="running", alive_at=timezone.now() - timedelta(minutes=1))
    with monkeypatch.context() as killed:
        killed.setattr("lexicon_app.drafts.Drafts.discard", lambda *_: None)
        undo_import(source, by=supervisor)
        assert command_report("undo_import", lexicon.slug)["id"] == source.pk
    fail_abandoned_jobs()
    assert Job.objects.values_list("state", "result_url").get() == (
        "done",
        "/lexicons/urdu/import/",
    )
    tidy_up()
    assert (Entry.objects.get().spelling, Import.objects.count()) == ("برا", 1)


@pytest.mark.parametrize("older", ["", "دوست\n"], ids=["word", "suggestion"])
def test_no_batch_is_made_of_what_an_undo_is_about_to_delete(lexicon, linguist, monkeypatch, older):
    if older:
        bring(lexicon, older)
    source, split = bring(lexicon, "دوست,1\n"), making.split
    monkeypatch.setattr("lexicon_app.drafts.Drafts.discard", lambda *_: None)
    monkeypatch.setattr(making, "split", lambda *a: (undo_import(source, by=None), split(*a))[1])
    with pytest.raises(Conflict, match="just been undone"):
        batch_of_all(lexicon, linguist)


def test_an_undo_that_races_with_making_batches_on_another_server_is_whole(
    server, lexicon, supervisor, linguist
):
    headers = {
        "Authorization": f"Token {issue_token(supervisor)}",
        "Content-Type": "application/json",
    }

    def post(url, body, delay):
        time.sleep(max(delay, 0))
        try:
            return urlopen(Request(url, json.dumps(body).encode(), headers)).status
        except HTTPError as refusal:
            return refusal.code

    words = "".join(f"w{number},1\n" for number in range(1500))
    with Server(on_test_database()) as other, ThreadPoolExecutor() as pool:
        for lead in 0, -0.03, -0.01, 0.01, 0.03:
            undo = reverse("api-undo-import", args=[bring(lexicon, words).pk])
            undone = pool.submit(post, server.url + undo, {}, -lead)
            asked = {"linguist": linguist.username, "size": 100}
            made = post(f"{other.url}/api/v1/lexicons/urdu/batches/", asked, lead)
            assert undone.result() == 204
            assert made in (201, 400, 409)
            assert (everything(), lexicon.batches.count()) == ([[], []], 0)


def test_a_word_that_stays_keeps_only_what_the_other_imports_said(lexicon):
    first = bring(lexicon, "word,count,gloss\nدوست,5,friend\nمیز,7,table\nدل,,heart\n")
    bring(lexicon, "word,count,gloss\nدوست,,friend\nمیز,,\nدل,3,\n")
    undo_import(first, by=None)
    left = lexicon.entries.order_by("id").values_list("gloss", "frequency")
    assert list(left) == [("friend", None), ("", None), ("", 3)]
