import pytest

from annotation.batches.making import make_batches
from annotation.rulings.corrections import add_entry, correct_entry
from annotation.rulings.services import awaiting_ruling, rule_on
from annotation.tagging.saving import NewTag, save_tags
from lexicon_app.models import Entry
from tarazu_core.errors import Conflict, TarazuError
from tests.lab import finish, one_batch, own_ids, play_round, truth, wrong


def test_a_second_supervisor_cannot_overwrite_a_ruling_unseen(lexicon, linguist, supervisor):
    batch = one_batch(lexicon, supervisor, None, 1)
    finish(batch, supervisor)
    entry = lexicon.entries.get()
    assert rule_on(entry, 1, by=supervisor, after=0).own_batch
    with pytest.raises(Conflict, match="just ruled"):
        rule_on(entry, -1, by=supervisor, after=0)
    assert lexicon.entries.get().score == 1


def test_a_disagreement_leaves_the_queue_when_the_linguist_comes_round(
    lexicon, linguist, expert, supervisor
):
    batch = one_batch(lexicon, linguist, expert)
    conceded, *others = own_ids(batch, expert)
    play_round(batch, wrong)
    save_tags(batch.pk, [NewTag(conceded, truth(conceded))], by=linguist)
    assert [item.entry_id for item in awaiting_ruling(supervisor)] == others


def test_a_ruling_in_an_open_batch_leaves_the_earlier_score_alone(lexicon, linguist, supervisor):
    finish(one_batch(lexicon, linguist, None, 1), linguist, lambda pk: 2)
    entry = lexicon.entries.get()
    (again,) = make_batches(lexicon, [entry.pk], linguists=[linguist], expert=None, by=None)
    rule_on(entry, -2, by=supervisor)
    assert lexicon.entries.get().score == 2
    finish(again, linguist)
    assert lexicon.entries.get().score == -2


def test_a_correction_neither_duplicates_an_entry_nor_overwrites_another(lexicon, supervisor):
    add_entry(lexicon, "کتاب", "noun", by=supervisor)
    entry = add_entry(lexicon, "کتب", "noun", by=supervisor)
    with pytest.raises(TarazuError, match="already has"):
        correct_entry(entry, "\u0643تاب", "noun", by=supervisor)
    correct_entry(entry, "کُتب", "noun", by=supervisor)
    with pytest.raises(Conflict):
        correct_entry(entry, "کتب", "verb", by=supervisor)
    assert Entry.objects.values_list("spelling", "key").get(pk=entry.pk) == ("کُتب", "کتب")
