import pytest
from django.apps import apps
from django.urls import reverse

from annotation.batches.making import make_batches
from annotation.rulings.corrections import add_entry, set_retired
from annotation.rulings.merging import merge_entries
from annotation.rulings.services import rule_on
from lexicon_app.guidelines.services import add_guideline, guidelines_of
from lexicon_app.lexicons.services import change_settings
from lexicon_app.models import Entry, Lexicon
from tarazu.housekeeping import tidy_up
from tarazu.lexicons.copying import copy_lexicon
from tarazu.lexicons.removing import delete_lexicon, has_been_tagged
from tarazu_core.errors import Conflict
from tests.files import bring, command_report
from tests.lab import add_words, finish, one_batch, tag_all


def counts():
    labels = "lexicon_app", "annotation", "evaluation", "intake"
    models = (m for label in labels for m in apps.get_app_config(label).get_models())
    return {m.__name__: m._base_manager.count() for m in models if m.__name__ != "SentForm"}


@pytest.mark.parametrize("accept", [False, True])
def test_a_copy_has_the_words_and_settings_and_nobodys_judgement(
    lexicon, supervisor, client_of, accept
):
    bring(lexicon, "word,pos,score\nدوست,n,1\nدوست,,-1\nمیز,n,2\nبرا,n,-2\nدل,n,1\n")
    ruled, _bare, no_score, _suggested, retired = lexicon.entries.order_by("id")
    rule_on(ruled, 2, by=supervisor)
    rule_on(no_score, None, by=supervisor)
    set_retired(retired, True, by=supervisor)
    change_settings(lexicon, by=supervisor, threshold=60)
    add_guideline(lexicon, guidelines_of(lexicon)[0] | {"number": 99}, by=supervisor)
    lexicon.refresh_from_db()

    asked = {"name": "Films"} | ({"accept": "on"} if accept else {})
    reply = client_of(supervisor).post(reverse("copy-lexicon", args=[lexicon.slug]), asked)
    copy = Lexicon.objects.get(slug="films")
    assert reply.url == copy.get_absolute_url()
    words = copy.entries.with_suggestion(hint="folded").order_by("id")
    assert list(words.values_list("spelling", "hint", "score", "origin", "checked")) == [
        ("دوست", 2, *((2, "imported") if accept else (None, "")), False),
        ("دوست", -1, None, "", False),
        ("میز", None, None, "", False),
        ("برا", -2, None, "", False),
    ]
    assert (copy.threshold, guidelines_of(copy)) == (60, guidelines_of(lexicon))
    assert not has_been_tagged(copy)


def test_a_copy_is_no_way_round_a_blind_sample(lexicon, linguist, supervisor):
    one_batch(lexicon, linguist, supervisor)
    with pytest.raises(Conflict, match="blind"):
        copy_lexicon(lexicon, "Peek", accept=False, by=supervisor)


def test_an_archived_lexicon_takes_nothing_new_and_loses_no_answer(
    lexicon, linguist, supervisor, client_of
):
    batch, [spare] = one_batch(lexicon, linguist, None, count=5), add_words(lexicon, 1)
    client, link = client_of(supervisor), reverse("tag", args=[batch.pk])
    page = client.post(reverse("archive-lexicon", args=[lexicon.slug]), follow=True)
    assert "Archived (1)" in page.text
    assert f'value="{lexicon.slug}"' not in client.get(reverse("evaluate")).text
    assert link not in client_of(linguist).get("/").text
    for change in (
        lambda: add_words(lexicon, 1),
        lambda: make_batches(lexicon, linguists=[linguist], expert=None, by=None),
        lambda: rule_on(spare, 1, by=supervisor),
        lambda: add_entry(lexicon, "دل", "", by=supervisor),
    ):
        with pytest.raises(Conflict, match="archived"):
            change()
    tag_all(batch, linguist)  # as from a browser that was offline

    client.post(reverse("restore-lexicon", args=[lexicon.slug]))
    assert link in client_of(linguist).get("/").text
    assert batch.tags.count() == 5


def test_deleting_takes_all_of_an_untagged_lexicon_and_nothing_else(
    lexicon, linguist, supervisor, client_of, tmp_path, monkeypatch
):
    finish(one_batch(lexicon, linguist, None, count=5, raw=1, scaled=1, folded=1), linguist)
    with pytest.raises(Conflict, match="only be archived"):
        delete_lexicon(lexicon, by=supervisor)
    before = counts()
    copy = copy_lexicon(lexicon, "Spare", accept=True, by=supervisor)
    kept, variant = copy.entries.first(), add_entry(copy, "دل", "", by=None)
    merge_entries(kept, [variant], by=supervisor)
    one_batch(copy, linguist, None, count=3)
    command_report("release", "spare", "--name", "1", "--licence", "CC0", "-o", tmp_path / "r.zip")

    client, url = client_of(supervisor), reverse("delete-lexicon", args=["spare"])
    assert "Nothing was deleted" in client.post(url, {"slug": "urdu"}).text
    with monkeypatch.context() as killed:
        killed.setattr("tarazu.lexicons.removing.clear_deleted_lexicons", lambda: None)
        client.post(url, {"slug": "spare"})
    assert list(Lexicon.objects.all()) == [lexicon]
    tidy_up()
    assert counts() == before
    assert Entry.objects.exclude(score=None).count() == 5


def test_deleting_knows_every_table_that_points_at_a_lexicon():
    fields = Lexicon._meta.get_fields(include_hidden=True)
    protecting = {
        f.related_model.__name__
        for f in fields
        if f.one_to_many and f.on_delete.__name__ == "PROTECT"
    }
    assert protecting == {
        "Entry",
        "Import",
        "Batch",
        "GoldWord",
        "Practice",
        "SetAside",
        "Release",
        "Run",
    }
