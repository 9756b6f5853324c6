import csv

import pytest
from django.urls import reverse

from annotation.batches.making import make_batches
from annotation.browse.selection import Order
from annotation.rulings.merging import merge_entries
from annotation.rulings.services import rule_on
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from tarazu_core.formats.candidates import Candidate
from tests.lab import add_words, finish


def fill(lexicon, *words):
    """Each word is its spelling, part of speech, frequency and suggestion."""
    candidates = [
        Candidate(word, pos, frequency=frequency, raw=raw, scaled=raw, folded=raw and round(raw))
        for word, pos, frequency, raw in words
    ]
    store_import(lexicon, candidates, by=None, name="words", kind="file")


def send(lexicon, words, linguist, expert=None):
    ids = list(lexicon.entries.filter(spelling__in=words.split()).values_list("id", flat=True))
    return make_batches(lexicon, ids, linguists=[linguist], expert=expert, share=100, by=None)[0]


@pytest.fixture(autouse=True)
def words(lexicon, linguist):
    fill(
        lexicon,
        ("ٹھیک", "adjective", 50, 0.9),
        ("خُوشی", "noun", 90, 1.8),
        ("خوش", "adjective", None, 1.2),
        ("بےکار", "", 10, -1.9),
        ("پانی", "noun", 70, None),
    )
    finish(send(lexicon, "ٹھیک خوش", linguist), linguist, lambda _: 1)
    finish(send(lexicon, "خُوشی", linguist), linguist, lambda _: 0)
    finish(send(lexicon, "پانی", linguist), linguist, lambda _: "cannot-judge")


@pytest.fixture
def get(client_of, supervisor, lexicon):
    client = client_of(supervisor)
    return lambda name, **query: client.get(reverse(name, args=[lexicon.slug]), query)


@pytest.fixture
def found(get):
    return lambda **query: " ".join(
        row.entry.spelling for row in get("entries", **query).context["rows"]
    )


def test_each_filter_and_order_finds_its_words(found):
    expected = [
        ({}, "بےکار پانی ٹھیک خوش خُوشی"),
        ({"q": "خوشي"}, "خُوشی"),
        ({"q": "بے كار"}, "بےکار"),
        ({"q": "%"}, ""),
        ({"pos": "none"}, "بےکار"),
        ({"score": 0}, "خُوشی"),
        ({"state": "flagged"}, "پانی"),
        ({"state": "untagged"}, "بےکار"),
        ({"origin": "single-annotated", "pos": "noun"}, "خُوشی"),
        ({"suggestion": "overruled"}, "خُوشی"),
        ({"suggestion": "none"}, "پانی"),
        ({"order": "frequent"}, "خُوشی پانی ٹھیک بےکار خوش"),
        ({"order": "strongest"}, "بےکار خُوشی خوش ٹھیک پانی"),
        ({"order": "backwards"}, "خُوشی خوش ٹھیک پانی بےکار"),
        ({"order": "highest"}, "ٹھیک خوش خُوشی بےکار پانی"),
        ({"order": "lowest"}, "خُوشی ٹھیک خوش بےکار پانی"),
        ({"order": "lowest-suggested"}, "بےکار ٹھیک خوش خُوشی پانی"),
        ({"order": "rare"}, "بےکار ٹھیک پانی خُوشی خوش"),
    ]
    assert [(query, found(**query)) for query, _ in expected] == expected


def test_the_word_itself_comes_before_those_that_contain_it(lexicon, found):
    fill(lexicon, ("کار", "noun", None, None))
    assert found(q="کار") == "کار بےکار"


def test_two_lexicons_disagree_where_their_signs_are_opposite(found, get):
    other = create_lexicon("Other", "ur", by=None)
    fill(
        other,
        ("ٹھیک", "", None, -1),
        ("خوش", "noun", None, -2),  # another part of speech
        ("خوشی", "noun", None, -2),  # accepted as 0 here
        ("بےکار", "adjective", None, 2),
    )
    assert found(against="other") == "بےکار ٹھیک"
    assert [row.theirs for row in get("entries", against="other").context["rows"]] == [
        2,
        -1,
    ]


def test_words_and_second_opinions_take_the_same_entry_of_another_lexicon(get):
    other = create_lexicon("Other", "ur", by=None)
    fill(other, ("ٹھیک", "", 900, 1), ("ٹھیک", "adjective", 5, -1))
    fill(other, ("خوش", "", 900, -1), ("خوش", "adjective", 5, 1))
    words = get("entries", against="other").context["rows"]
    opinions = get("review", reason="opinions", against="lexicon:other").context["tools"]["rows"]
    assert [(row.entry.spelling, row.theirs) for row in words] == [("ٹھیک", -1)]
    assert [(row["entry"].spelling, row["opinion"]) for row in opinions] == [("ٹھیک", -1)]


def test_opposite_signs_are_found_through_merged_spellings(db, supervisor, client_of):
    ours, other = (create_lexicon(name, "en", by=None) for name in ("Ours", "Other"))
    words = {ours: "colour color grey calm kalm dull", other: "color gray grey calm kalm dul dull"}
    for lexicon, score in ((ours, 1), (other, -1)):
        fill(lexicon, *((word, "", None, score) for word in words[lexicon].split()))
    rule_on(other.entries.get(key="calm"), 2, by=supervisor)
    for lexicon, *pair in (
        (ours, "colour", "color"),
        (other, "gray", "grey"),
        (ours, "calm", "kalm"),
    ):
        kept, variant = (lexicon.entries.get(key=key) for key in pair)
        merge_entries(kept, [variant], by=supervisor)
    page = client_of(supervisor).get(reverse("entries", args=["ours"]), {"against": "other"})
    shown = [(row.entry.spelling, row.theirs) for row in page.context["rows"]]
    assert shown == [("colour", -1), ("dull", -1), ("grey", -1)]


def test_a_selection_is_counted_sent_to_a_batch_and_downloaded_in_its_order(get, lexicon):
    asked = {"order": "frequent", "state": "accepted"}
    assert get("count-entries", **asked).text.strip() == "3 words"
    offered = get("batch-entries", **asked).context["form"].initial
    spelling = dict(lexicon.entries.values_list("id", "spelling"))
    in_order = ["خُوشی", "ٹھیک", "خوش"]
    assert [spelling[int(pk)] for pk in offered["entries"].split(",")] == in_order
    assert offered["purpose"] == "State: Accepted; Order: Most frequent"
    saved = get("download-entries", **asked).getvalue().decode("utf-8-sig")
    assert [row["word"] for row in csv.DictReader(saved.splitlines())] == in_order


def test_pages_follow_each_other_without_a_gap(lexicon, found):
    add_words(lexicon, 50)
    assert len({*found().split(), *found(page=2).split()}) == 55
    assert found(page=10**16) == ""


def test_a_words_senses_stand_together_in_every_order(lexicon, found):
    add_words(lexicon, 50, frequency=20, raw=1, scaled=1, folded=1)
    fill(lexicon, ("ٹھیک", "noun", 1, -2), ("ٹھیک", "adverb", 999, 2))
    for order in Order.values:
        pages = [found(order=order, page=page).split() for page in (1, 2)]
        assert len(pages[0] + pages[1]) == 57
        assert any("ٹھیک ٹھیک ٹھیک" in " ".join(page) for page in pages), order


def test_an_unknown_choice_is_refused_rather_than_ignored(get):
    assert get("batch-entries", score=7).status_code == 400


def test_nothing_tells_an_expert_the_scores_of_their_sample(
    lexicon, linguist, supervisor, found, get, api_of
):
    send(lexicon, "خوش", linguist, supervisor)
    assert found(score=1) == "ٹھیک"
    assert "خوش" not in found(order="strongest").split() + found(suggestion="positive").split()
    assert "خوش" not in found(order="highest").split() + found(order="lowest-suggested").split()
    assert "+1" not in get("entries", q="خوش").text.partition("<tbody>")[2]
    saved = get("download-entries").getvalue().decode("utf-8-sig").splitlines()
    assert not any(row["score"] for row in csv.DictReader(saved) if row["word"] == "خوش")
    listed = api_of(supervisor).get(f"/api/v1/lexicons/{lexicon.slug}/entries/").json()["results"]
    assert {row["word"]: row["score"] for row in listed if row["pos"] == "adjective"} == {
        "ٹھیک": 1,
        "خوش": None,
    }


def test_the_api_pages_and_filters_the_entries(api_of, supervisor, lexicon):
    api = api_of(supervisor)
    first = api.get(f"/api/v1/lexicons/{lexicon.slug}/entries/?page_size=2&state=accepted").json()
    second = api.get(first["next"]).json()
    assert [row["score"] for row in first["results"] + second["results"]] == [1, 0, 1]
    assert second["next"] is None
