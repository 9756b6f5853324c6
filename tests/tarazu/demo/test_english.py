import pytest

from annotation.models import Batch
from annotation.tagging.work import describe_work, own_items
from tarazu.demo.english import add_to_demo

pytestmark = pytest.mark.one_database


def test_the_english_demo_is_under_review_without_any_resources(
    no_english, supervisor, expert, linguist
):
    add_to_demo(supervisor=supervisor, expert=expert, linguist=linguist)
    reviewed, waiting = Batch.objects.order_by("id")
    assert (reviewed.state, waiting.state) == ("accepted", "tagging")
    words = describe_work(waiting, linguist, own_items(waiting, linguist))
    assert len(words) == 16
    assert all(word["gloss"] and word["suggestion"] is not None for word in words)
