"""Both taggers are supervisors here, since rank is what might break blindness."""

import re

import pytest
from django.db.models import Case, When

from annotation.batches import decisions
from annotation.batches.making import make_batches
from annotation.blindness import hidden_among, visible_tags
from annotation.models import Item, Ruling, ScoreChange, SeatRole, Tag
from annotation.rulings.services import awaiting_ruling, rule_on
from lexicon_app.models import Entry, Suggestion
from lexicon_app.people.services import add_person
from tarazu_core.errors import Conflict
from tests.lab import one_batch, own_ids, play_round, tag_all, wrong
from tests.tour import addresses, furnish


@pytest.fixture
def linguist(db):
    return add_person("linguist", "supervisor", by=None)


@pytest.fixture
def expert(db):
    return add_person("expert", "supervisor", by=None)


@pytest.fixture
def batch(lexicon, linguist, expert):
    return one_batch(lexicon, linguist, expert, 200)


def seen_of(viewer, author):
    return set(visible_tags(viewer).filter(author=author).values_list("entry_id", flat=True))


def test_the_taggers_see_each_other_only_on_judged_samples_until_acceptance(
    batch, linguist, expert, supervisor
):
    first_sample = set(own_ids(batch, expert))
    tag_all(batch, linguist, wrong)
    tag_all(batch, expert)
    assert seen_of(linguist, expert) == seen_of(expert, linguist) == set()
    assert seen_of(expert, expert) == seen_of(supervisor, expert) == first_sample
    play_round(batch, wrong)
    tag_all(batch, expert)
    assert seen_of(linguist, expert) == seen_of(expert, linguist) == first_sample
    play_round(batch)
    assert (len(seen_of(linguist, expert)), len(seen_of(expert, linguist))) == (40, 200)


def test_leaving_or_cancelling_a_batch_does_not_lift_blindness(batch, linguist, expert, supervisor):
    tag_all(batch, linguist)
    decisions.reassign(batch, SeatRole.EXPERT, supervisor, by=supervisor, reason="Busy")
    assert seen_of(expert, linguist) == set()
    decisions.cancel(batch, by=supervisor, reason="Again")
    assert seen_of(expert, linguist) == set()


def test_earlier_scores_of_an_open_sample_are_hidden_everywhere(
    lexicon, linguist, expert, client_of, api_of
):
    earlier = one_batch(lexicon, expert, linguist, 20, share=100)
    ids = own_ids(earlier, expert)
    play_round(earlier, lambda pk: wrong(pk) if pk == ids[0] else pk % 5 - 2)
    make_batches(lexicon, ids, linguists=[linguist], expert=expert, share=100, by=None)

    assert hidden_among(expert, Entry.objects.values_list("id", flat=True)) == set(ids)
    assert not visible_tags(expert).exists()
    assert not awaiting_ruling(expert).exists()
    api, url = api_of(expert), f"/api/v1/batches/{earlier.pk}/"
    assert api.get(f"{url}entries/").json()["results"] == []
    assert api.get(f"{url}rounds/").json()["results"][0]["disagreements"] == []
    for page in (earlier.get_absolute_url(), "/admin/lexicon_app/entry/", "/admin/annotation/tag/"):
        assert Entry.objects.get(pk=ids[0]).spelling not in client_of(expert).get(page).text
        assert Entry.objects.get(pk=ids[0]).spelling in client_of(linguist).get(page).text
    with pytest.raises(Conflict, match="blind sample"):
        rule_on(Entry.objects.get(pk=ids[0]), 0, by=expert)


def test_the_experts_flags_do_not_give_the_sample_away(
    batch, linguist, expert, supervisor, client_of
):
    """The linguist sees rulings, so these flags reach nobody's queue before the verdict."""
    tag_all(batch, expert, lambda pk: "not-a-word")
    assert not awaiting_ruling(supervisor).exists()
    item = batch.items.filter(sampled_in=batch.round).first()
    assert client_of(linguist).get(f"/lexicons/urdu/rulings/{item.pk}/").status_code == 404
    play_round(batch, expert_score=lambda pk: "not-a-word")
    tag_all(batch, expert, lambda pk: "not-a-word")
    assert awaiting_ruling(supervisor).count() == 20
    decisions.override(batch, by=supervisor, reason="The list is poor")
    assert awaiting_ruling(supervisor).count() == 40


def test_the_admin_can_neither_edit_nor_delete_a_tag(batch, linguist, supervisor, client_of):
    tag_all(batch, linguist)
    client, url = client_of(supervisor), f"/admin/annotation/tag/{Tag.objects.first().pk}"
    assert client.get(f"{url}/change/").status_code == 200
    assert client.post(f"{url}/change/", {"score": 0}).status_code == 403
    assert client.post(f"{url}/delete/", {"post": "yes"}).status_code == 403


def test_the_admins_filters_do_not_give_the_sample_away(batch, linguist, expert, client_of):
    tag_all(batch, expert)
    client = client_of(linguist)
    assert client.get("/admin/lexicon_app/entry/?tags__isnull=False").status_code == 400
    assert client.get("/admin/annotation/batch/?state__exact=tagging").status_code == 200


def test_a_sample_that_draws_words_again_does_not_show_which(
    lexicon, linguist, expert, supervisor, client_of
):
    batch = one_batch(lexicon, linguist, expert, 20, share=60)
    play_round(batch, wrong)
    decisions.return_batch(batch, by=supervisor, reason="We have talked it over")
    tag_all(batch, expert)
    listed = client_of(linguist).get(batch.get_absolute_url()).context["page"]
    assert (list(listed), seen_of(linguist, expert)) == ([], set())
    play_round(batch, wrong)
    assert len(seen_of(linguist, expert)) == 20


@pytest.mark.parametrize("as_linguist", [False, True], ids=["a sample", "hidden suggestions"])
def test_no_route_changes_with_the_scores_that_are_hidden(
    lexicon, linguist, expert, supervisor, client_of, as_linguist
):
    """A new page that reads scores past annotation.blindness fails here without being listed."""
    known = furnish(lexicon, linguist, expert, supervisor)
    accepted = lexicon.entries.exclude(score=None).values_list("id", flat=True)
    ids = [*accepted, lexicon.entries.get(spelling="فلم").pk]
    Item.objects.filter(entry__in=ids).update(is_open=False)
    if as_linguist:
        people = {"linguists": [supervisor], "expert": None, "hide_suggestions": True}
    else:
        people = {"linguists": [linguist], "expert": supervisor, "share": 100}
    make_batches(lexicon, ids, by=None, **people)
    client = client_of(supervisor)

    def read(url):
        response = client.get(url)
        text = response.getvalue().decode(errors="replace")
        # A form's token and the age of things change by themselves.
        return re.sub(r"\b[A-Za-z0-9]{64}\b|>(now|[^<>]* ago)<", "", text)

    words, export = f"/lexicons/{lexicon.slug}/words/", f"/lexicons/{lexicon.slug}/export/entries/"
    queries = "score=2", "suggestion=positive", "suggestion=overruled", "order=strongest"
    urls = [*(f"{words}?{query}" for query in queries), f"{export}?scores=all"]
    urls += [f"/words/{pk}/" for pk in (ids[0], ids[-1])]
    urls += [url for url in addresses(known) if not re.search("schema|sheet|jobs", url)]
    before = {url: read(url) for url in urls}

    def another(field):
        return Case(When(**{field: 2}, then=-2), default=2)

    Entry.objects.filter(pk__in=ids).exclude(score=None).update(score=another("score"))
    Tag.objects.filter(entry__in=ids).exclude(score=None).update(score=another("score"))
    Ruling.objects.filter(entry__in=ids).update(score=another("score"))
    ScoreChange.objects.filter(entry__in=ids).update(score=another("score"))
    Suggestion.objects.filter(entry__in=ids).update(
        **dict.fromkeys(("raw", "scaled", "folded"), another("folded"))
    )
    assert len(before) > 100
    assert [url for url in urls if read(url) != before[url]] == []
