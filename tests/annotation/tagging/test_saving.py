from annotation.models import Tag
from annotation.tagging.saving import NewTag, save_drafts, save_tags
from tests.lab import one_batch, tag_all, wrong


def test_a_large_batch_can_be_revised_all_at_once(lexicon, linguist, django_assert_max_num_queries):
    batch = one_batch(lexicon, linguist, None, count=1200)
    tag_all(batch, linguist)
    with django_assert_max_num_queries(40):
        tag_all(batch, linguist, wrong)
    assert Tag.objects.count() == 2400
    scores = batch.seat_of(linguist).current_tags.values_list("entry", "score")
    assert all(score == wrong(entry) for entry, score in scores)


def test_a_contest_needs_a_reason(lexicon, linguist, api_of):
    batch = one_batch(lexicon, linguist, None, count=1)
    contest = {"entry": batch.items.get().entry_id, "score": 1, "contests": True}
    url, api = f"/api/v1/batches/{batch.pk}/tags/", api_of(linguist)
    refused = api.post(url, [contest | {"comment": " "}])
    assert (refused.status_code, "needs a reason" in refused.text) == (400, True)
    api.post(url, [contest | {"comment": "See the dictionary"}])
    assert Tag.objects.get().contests


def test_a_draft_comment_that_is_sent_again_does_not_come_back(lexicon, linguist):
    batch = one_batch(lexicon, linguist, None, count=1)
    entry = batch.items.get().entry_id
    draft = NewTag(entry, comment="Ask")
    save_drafts(batch.pk, [draft], by=linguist)
    save_tags(batch.pk, [NewTag(entry, 1, comment="Rare"), NewTag(entry, 1)], by=linguist)
    assert save_drafts(batch.pk, [draft], by=linguist)[0].status == "repeated"
    assert [tag.comment for tag in Tag.objects.order_by("id")] == ["Ask\nRare", ""]


def test_a_tag_records_a_suggestion_only_if_it_was_shown(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert, count=1, raw=2, scaled=2, folded=2)
    tag_all(batch, linguist)
    tag_all(batch, expert)
    save_tags(batch.pk, [NewTag(batch.items.get().entry_id, 2, saw_suggestion=False)], by=linguist)
    assert [tag.suggestion_shown for tag in Tag.objects.order_by("id")] == [2, None, None]
