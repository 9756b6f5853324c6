"""Shortcuts through the real services, for tests that need a batch in some state."""

from itertools import islice, product

from annotation.batches.making import make_batches
from annotation.batches.panels import make_panels
from annotation.gold.words import NewGold, make_gold
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from annotation.tagging.work import own_items
from intake.imports.store import store_import
from lexicon_app.models import Entry
from lexicon_app.people.services import add_person
from tarazu_core.formats.candidates import Candidate


def add_words(lexicon, count, **fields):
    """Made-up, unrelated Urdu nouns."""
    have = Entry.objects.filter(lexicon=lexicon).count()
    spellings = islice(product("بپجچسشفکگلم", repeat=4), have, have + count)
    words = [Candidate("".join(letters), **{"pos": "noun"} | fields) for letters in spellings]
    source = store_import(lexicon, words, by=None, name="words", kind="file")
    return list(Entry.objects.filter(source=source).order_by("id"))


def one_batch(lexicon, linguist, expert, count=40, share=None, **fields):
    ids = [entry.pk for entry in add_words(lexicon, count, **fields)]
    people = {"linguists": [linguist], "expert": expert, "by": None}
    return make_batches(lexicon, ids, size=count, share=share, **people)[0]


def add_raters(count, role="linguist"):
    return [add_person(f"rater{number}", role, by=None) for number in range(count)]


def one_panel(lexicon, raters, count=30, ids=None, **fields):
    ids = ids or [entry.pk for entry in add_words(lexicon, count, **fields)]
    return make_panels(lexicon, ids, raters=raters, size=len(ids), by=None)[0]


def key_for(score):
    return "asdfg"[score + 2]


def truth(entry_id):
    return entry_id % 5 - 2


def wrong(entry_id):
    return (entry_id + 1) % 5 - 2


def own_ids(batch, user):
    batch.refresh_from_db()
    return [item.entry_id for item in own_items(batch, user)]


def tag_all(batch, user, score_of=truth):
    """`score_of` gives an entry's score, or the name of a flag."""
    given = {pk: score_of(pk) for pk in own_ids(batch, user)}
    answers = [
        NewTag(pk, **{"flag" if isinstance(value, str) else "score": value})
        for pk, value in given.items()
    ]
    save_tags(batch.pk, answers, by=user)


def finish(batch, user, score_of=truth):
    tag_all(batch, user, score_of)
    submit(batch, by=user)
    batch.refresh_from_db()


def play_round(batch, linguist_score=truth, expert_score=truth):
    finish(batch, batch.linguist, linguist_score)
    finish(batch, batch.expert, expert_score)


def add_gold(lexicon, supervisor, count=30, **fields):
    """Polar gold words, as ids with their scores."""
    scores = {entry.pk: truth(entry.pk) or 1 for entry in add_words(lexicon, count, **fields)}
    make_gold(lexicon, [NewGold(pk, s, f"Note {pk}.") for pk, s in scores.items()], by=supervisor)
    return scores
