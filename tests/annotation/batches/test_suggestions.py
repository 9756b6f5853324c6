"""Ordering batches by suggestions, hiding them, and counting those that were only confirmed."""

import pytest
from django.urls import reverse

from annotation.batches.making import make_batches
from annotation.batches.ordering import polar_words_left
from annotation.blindness import is_blind_anywhere, visible_suggestions, visible_words
from annotation.models import Batch
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from tests.lab import add_words, finish, one_batch, own_ids, play_round

STRONG = {"raw": -2, "scaled": -2, "folded": -2}
WEAK = {"raw": 0.1, "scaled": 0.1, "folded": 0}


@pytest.mark.parametrize("protocol", ["gate", "panel"])
def test_likely_polar_words_come_first_on_the_page_and_in_the_api(
    protocol, lexicon, linguist, expert, supervisor, client_of, api_of
):
    add_words(lexicon, 20, frequency=900, **WEAK)
    rare, common = (add_words(lexicon, 3, frequency=n, **STRONG) for n in (1, 50))
    asked = {"order": "polar", "top": 3, "size": 3}
    people = {"linguists": linguist.pk, "share": 10}, {"linguist": linguist.username}
    if protocol == "panel":
        people = (
            {"raters": [getattr(p, n) for p in (linguist, expert)]} for n in ("pk", "username")
        )
    on_the_page, in_the_api = people
    url = reverse("new-batches", args=[lexicon.slug])
    client_of(supervisor).post(f"{url}?protocol={protocol}", asked | on_the_page)
    api_of(supervisor).post(
        f"/api/v1{url.split('batches')[0]}batches/", asked | in_the_api, format="json"
    )
    assert [[item.entry for item in b.items.all()] for b in Batch.objects.all()] == [common, rare]


def test_the_overview_estimates_the_polar_words_left(
    lexicon, linguist, supervisor, client_of, monkeypatch
):
    strong, weak = add_words(lexicon, 90, **STRONG), add_words(lexicon, 400, **WEAK)
    polar = {entry.pk for entry in strong + weak[:2]}
    ids = [entry.pk for entry in strong[:80] + weak[:20]]
    client, url = client_of(supervisor), reverse("polar-left", args=[lexicon.slug])
    assert "polar" not in client.get(url).text
    [batch] = make_batches(lexicon, ids, linguists=[linguist], expert=None, by=None)
    finish(batch, linguist, lambda pk: int(pk in polar))
    assert "About 48 polar words</strong> are among the 390" in client.get(url).text  # 10 + 380/10
    monkeypatch.setattr("annotation.batches.ordering.MOST_READ", 130)  # a third of the untagged
    left = polar_words_left(lexicon, supervisor)
    assert (left.estimate, left.untagged) == (pytest.approx(48, abs=4), 390)


def test_a_batch_hides_suggestions_even_from_a_supervisor_who_tags_it(
    lexicon, supervisor, expert, api_of
):
    earlier = one_batch(lexicon, supervisor, expert, count=10, share=100, **STRONG)
    play_round(earlier)
    api, ids = api_of(supervisor), own_ids(earlier, supervisor)
    asked = {"linguist": supervisor.username, "entries": ids, "hide_suggestions": True}
    api.post(f"/api/v1/lexicons/{lexicon.slug}/batches/", asked, format="json")
    batch = Batch.objects.last()
    words = api.get(reverse("api-work", args=[batch.pk])).json()["results"]
    assert [word["suggestion"] for word in words] == [None] * 10
    assert (visible_suggestions(supervisor).count(), visible_suggestions(expert).count()) == (0, 10)
    assert visible_words(earlier.rounds.get(), supervisor) == []
    assert is_blind_anywhere(supervisor)
    finish(batch, supervisor)
    assert not batch.tags.exclude(suggestion_shown=None).exists()
    assert visible_suggestions(supervisor).count() == 10


def test_reports_count_only_the_suggestions_that_were_in_view(
    lexicon, linguist, expert, supervisor, client_of
):
    batch = one_batch(lexicon, linguist, expert, count=10, share=100, **STRONG)
    ids = own_ids(batch, linguist)
    ours = dict(zip(ids, [-2] * 6 + [1] * 4, strict=True))
    tags = [NewTag(pk, score, saw_suggestion=pk not in ids[:2]) for pk, score in ours.items()]
    save_tags(batch.pk, tags, by=linguist)
    submit(batch, by=linguist)
    finish(batch, expert, (ours | {ids[2]: 0}).get)
    for url in batch.rounds.get().get_absolute_url(), reverse("overruled", args=[lexicon.slug]):
        page = client_of(supervisor).get(url).text
        assert "Of 8 suggestions shown on sampled words, 4 were simply confirmed" in page
        assert "agreed on 3 of those, and on 4 of the other 4" in page
