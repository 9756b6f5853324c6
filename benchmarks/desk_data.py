"""A lexicon in mid-work for benchmarks.desk: real Urdu words, with simulated raters and scores."""

import random
from datetime import timedelta
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from annotation.batches.making import make_batches
from annotation.gate.judging import submit
from annotation.models import Batch, Side, Tag
from annotation.releases.services import make_release
from benchmarks.lab import urdu_words
from lexicon_app.bulk import insert_rows
from lexicon_app.imports.candidates import Candidate
from lexicon_app.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Lexicon, User
from lexicon_app.people.services import add_person

TAG_COLUMNS = (
    *("author_id", "batch_id", "entry_id", "side", "round", "score", "request_id", "at"),
    *("flag", "proposed_spelling", "proposed_pos", "comment", "contests", "guideline_version"),
    "applied",
)
chance = random.Random(1)


def build(size: int) -> tuple[Lexicon, Lexicon]:
    """Nine batches in ten are accepted, some at the second try. The rest are being tagged."""
    supervisor = add_person("supervisor", "supervisor", by=None)
    expert = add_person("expert", "expert", by=None)
    linguists = [add_person(f"linguist{n}", "linguist", by=None) for n in range(1, 9)]
    lexicon = _filled("Urdu", size)
    other = _filled("Other", size)
    batches = make_batches(lexicon, linguists=linguists, expert=expert, by=None)
    for done, batch in enumerate(batches):
        _tag(batch, Side.LINGUIST)
        while done < 0.9 * len(batches) and batch.is_at_work:
            _tag(batch, Side.EXPERT)
            submit(batch, by=batch.linguist)
            batch = submit(batch, by=expert)
        if done == len(batches) * 4 // 5:
            _release(lexicon, "1.0", supervisor)
    _release(lexicon, "1.1", supervisor)
    return lexicon, other


def _release(lexicon: Lexicon, name: str, by: User) -> None:
    make_release(lexicon, name, licence="CC BY 4.0", by=by)


def _filled(name: str, size: int) -> Lexicon:
    lexicon = create_lexicon(name, "ur", by=None)
    candidates = []
    for rank, word in enumerate(urdu_words(size), 1):
        pos = chance.choices(["noun", "verb", "adjective", "adverb"], [15826, 3097, 1986, 646])[0]
        raw = chance.triangular(-2, 2)
        candidates.append(
            Candidate(word, pos, frequency=10**7 // rank, raw=raw, scaled=raw, folded=round(raw))
        )
    store_import(lexicon, candidates, by=None, name="Frequent words", kind="file")
    return lexicon


@transaction.atomic
def _tag(batch: Batch, side: Side) -> None:
    """Written straight to the tables: so many answers one by one would take minutes."""
    items, start = batch.work_of(side), timezone.now() - timedelta(hours=1)
    stamp = connection.ops.adapt_datetimefield_value
    rows = [
        (
            *(getattr(batch, f"{side}_id"), batch.pk, entry, side.value, batch.round),
            score
            if chance.random() < 0.87
            else chance.randint(max(score - 1, -2), min(score + 1, 2)),
            *(
                uuid4().hex,
                stamp(start + timedelta(seconds=6 * at)),
                "",
                "",
                "",
                "",
                False,
                1,
                True,
            ),
        )
        for at, (entry, score) in enumerate(items.values_list("entry_id", "suggestion__folded"))
    ]
    insert_rows(Tag, TAG_COLUMNS, rows)
    newest = Tag.objects.filter(entry=OuterRef("entry"), side=side).order_by("-id")
    items.update(**{f"{side}_tag": Subquery(newest.values("id")[:1])})
