from annotation.models import Tag
from tests.lab import one_batch, tag_all, wrong


def test_a_large_batch_can_be_revised_all_at_once(lexicon, linguist, django_assert_max_num_queries):
    batch = one_batch(lexicon, linguist, None, count=1200)
    tag_all(batch, linguist)
    with django_assert_max_num_queries(40):
        tag_all(batch, linguist, wrong)
    assert Tag.objects.count() == 2400
    scores = batch.seat_of(linguist).current_tags.values_list("entry", "score")
    assert all(score == wrong(entry) for entry, score in scores)
