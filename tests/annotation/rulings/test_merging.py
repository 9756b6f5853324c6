import csv

import pytest
from django.urls import reverse

import tarazu
from annotation.batches.making import make_batches
from annotation.blindness import visible_tags
from annotation.gold.words import NewGold, make_gold
from annotation.people.aside import set_aside
from annotation.releases.services import make_release
from annotation.rulings.corrections import set_retired
from annotation.rulings.merging import merge_entries, undo_merge
from annotation.rulings.services import rule_on
from annotation.score_columns import scores_of, scores_of_release
from intake.imports.store import store_import
from lexicon_app.models import Entry
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.formats.candidates import Candidate
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.scorer import Scorer
from tests.lab import add_gold, add_raters, finish, one_batch, one_panel, own_ids

KEPT, VARIANT = "بھروسا", "بھروسہ"


def store(lexicon, *candidates):
    return store_import(lexicon, candidates, by=None, name="words", kind="file")


@pytest.fixture
def pair(lexicon):
    store(lexicon, Candidate(KEPT, "noun"), Candidate(VARIANT, raw=1, scaled=1, folded=1))
    return lambda: [Entry.objects.get(spelling=word) for word in (KEPT, VARIANT)]


@pytest.fixture
def merge(pair, supervisor):
    return lambda **options: merge_entries(pair()[0], pair()[1:], by=supervisor, **options)


@pytest.fixture
def tag(lexicon, linguist):
    def tag(entry, score):
        batch = make_batches(lexicon, [entry.pk], linguists=[linguist], expert=None, by=None)[0]
        finish(batch, linguist, lambda _: score)

    return tag


def standing(entries):
    return [(entry.score, entry.origin, entry.checked, entry.retired) for entry in entries]


def totals(lexicon, scored):
    return list(Scorer(scored, lexicon.language_rules, Options("sum")).score([KEPT, VARIANT])[0])


def test_both_spellings_score_as_one_entry_everywhere(
    lexicon, pair, merge, tag, supervisor, api_of, tmp_path
):
    tag(pair()[1], 2)
    merge()
    assert standing(lexicon.entries) == [(2, "single-annotated", False, False)]
    rule_on(pair()[0], -1, by=supervisor)
    assert totals(lexicon, scores_of(lexicon.entries, Options("sum"))) == [-1, -1]
    reply = api_of(supervisor).post(f"/api/v1/lexicons/{lexicon.slug}/score/", {"text": VARIANT})
    assert reply.json()["score"] == -1

    saved = api_of(supervisor).get(f"/api/v1/lexicons/{lexicon.slug}/export/").getvalue()
    rows = csv.DictReader(saved.decode("utf-8-sig").splitlines())
    assert [(row["word"], row["score"]) for row in rows] == [(KEPT, "-1"), (VARIANT, "-1")]

    release = make_release(lexicon, "1", licence="CC0-1.0", by=None)
    assert totals(lexicon, scores_of_release(release, Options("sum"))) == [-1, -1]
    (tmp_path / "1.zip").write_bytes(release.archive())
    assert list(tarazu.load(tmp_path / "1.zip").score([KEPT, VARIANT]).score) == [-1, -1]


def test_a_variants_suggestion_still_counts(lexicon, pair, merge, supervisor):
    change = merge()
    assert totals(lexicon, scores_of(lexicon.entries, Options("sum", "all"))) == [1, 1]
    undo_merge(change, by=supervisor)
    assert totals(lexicon, scores_of(lexicon.entries, Options("sum", "all"))) == [0, 1]


@pytest.mark.parametrize("pos", ["", "noun"])
def test_importing_either_spelling_adds_no_word(lexicon, pair, merge, tag, pos):
    tag(pair()[1], 2)
    merge()
    for word in KEPT, VARIANT:
        assert store(lexicon, Candidate(word, pos, gloss=word)).summary["added"] == 0
    assert Entry.objects.count() == 2


def test_differing_scores_are_settled_and_an_undo_gives_them_back(pair, merge, tag, supervisor):
    tag(pair()[0], 1)
    rule_on(pair()[1], None, by=supervisor)
    before = standing(pair())
    with pytest.raises(TarazuError, match="different scores"):
        merge()
    change = merge(settled=[2])
    assert standing(pair())[0] == (2, "ruling", True, False)
    undo_merge(change, by=supervisor)
    assert standing(pair()) == before
    assert pair()[0].items.get().ruling is None
    with pytest.raises(Conflict, match="already been undone"):
        undo_merge(change, by=supervisor)


def test_an_undo_keeps_a_score_given_since(pair, merge, tag, supervisor):
    tag(pair()[1], 2)
    change = merge()
    rule_on(pair()[0], -1, by=supervisor)
    undo_merge(change, by=supervisor)
    assert [entry.score for entry in pair()] == [-1, 2]


def test_the_ratings_of_both_spellings_are_pooled(lexicon, pair, merge, supervisor):
    raters = add_raters(4)
    for entry, panel, scores in zip(
        pair(), (raters[:2], raters[2:]), ((1, 1), (1, 0)), strict=True
    ):
        others = store(lexicon, *(Candidate(f"{entry.spelling}{end}") for end in "بپجچ"))
        ids = [entry.pk, *Entry.objects.filter(source=others).values_list("id", flat=True)]
        batch = one_panel(lexicon, panel, ids=ids)
        for rater, own in zip(panel, scores, strict=True):
            finish(batch, rater, ({pk: pk % 2 * 4 - 2 for pk in ids} | {entry.pk: own}).get)

    def pools():
        return [(entry.ratings, entry.mean, entry.score) for entry in pair()]

    change = merge()
    assert pools()[0] == (4, 0.75, 1)
    set_aside(lexicon, raters[2], True, by=supervisor, reason="careless")
    assert pools()[0] == (3, pytest.approx(2 / 3), 1)
    undo_merge(change, by=supervisor)
    assert pools() == [(2, 1, 1), (1, 0, 0)]


def test_what_would_lose_work_is_refused(lexicon, pair, merge, linguist, supervisor):
    stale = pair()
    rule_on(stale[1], 1, by=supervisor)
    with pytest.raises(Conflict, match="has changed"):
        merge_entries(stale[0], stale[1:], by=supervisor)
    for entry in pair():
        batch = make_batches(lexicon, [entry.pk], linguists=[linguist], expert=None, by=None)[0]
        with pytest.raises(Conflict, match="is in Batch"):
            merge()
        finish(batch, linguist, lambda _, entry=entry: entry.score or 0)
    merge(settled=[1])
    with pytest.raises(Conflict, match="merged already"):
        merge(settled=[1])
    with pytest.raises(Conflict, match="has been merged"):
        rule_on(stale[1], 2, by=supervisor)
    with pytest.raises(Conflict, match="has been merged"):
        set_retired(stale[1], False, by=supervisor)


def test_the_page_merges_shows_both_histories_and_undoes(lexicon, pair, tag, supervisor, client_of):
    kept, variant = pair()
    tag(kept, 1)
    tag(variant, 2)
    client = client_of(supervisor)
    url = reverse("merge-entries", args=[lexicon.slug], query={"entry": [kept.pk, variant.pk]})
    asked = {"kept": kept.pk, "score": 2, "seen": client.get(url).context["seen"]}
    rule_on(variant, -2, by=supervisor)
    refused = client.post(url, asked)
    assert "has changed" in refused.text
    client.post(url, asked | {"seen": refused.context["seen"]})
    moments = client.get(variant.get_absolute_url(), follow=True).context["moments"]
    tags = [(each.record.score, each.variant) for each in moments if each.kind == "tag"]
    assert tags == [(1, None), (2, variant)]
    client.post(reverse("undo-merge", args=[kept.pk]), {"merge": kept.changes.get().pk})
    assert [entry.score for entry in pair()] == [1, -2]


def test_a_blind_sample_hides_the_variants_tags_too(lexicon, pair, merge, tag, supervisor, expert):
    tag(pair()[1], 2)
    merge()
    assert visible_tags(supervisor).count() == 1
    make_batches(lexicon, [pair()[0].pk], linguists=[expert], expert=supervisor, by=None)
    assert visible_tags(supervisor).count() == 0


@pytest.mark.parametrize(("settled", "score"), [([], 2), ([1], 1)])
def test_a_gold_spelling_makes_the_merged_word_gold(
    lexicon, pair, merge, supervisor, settled, score
):
    make_gold(lexicon, [NewGold(pair()[1].pk, 2, "Trust.")], by=supervisor)
    gold = lexicon.gold_words.in_force().values_list("entry__spelling", "entry__score", "note")
    merged = merge(settled=settled)
    assert gold.get() == (KEPT, score, "Trust.")
    undo_merge(merged, by=supervisor)
    assert gold.get() == (VARIANT, 2, "Trust.")


def test_a_hidden_check_is_not_merged_away_from_its_batch(lexicon, pair, supervisor, linguist):
    gold = add_gold(lexicon, supervisor)
    dealt = own_ids(one_batch(lexicon, linguist, None), linguist)
    check = Entry.objects.filter(pk__in=gold.keys() & dealt).first()
    kept = Entry.objects.filter(pk__in=gold.keys() - dealt, pos=check.pos).first()
    with pytest.raises(Conflict, match="accepted or cancelled"):
        merge_entries(kept, [check], by=supervisor, settled=[1])
