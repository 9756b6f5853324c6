from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from annotation.models import Batch, Item, Seat, Tag
from lexicon_app.models import Lexicon, User
from lexicon_app.quick import quick_filter
from tests.lab import one_batch, play_round, wrong


def values(rows):
    return sorted([repr(getattr(r, f.attname)) for f in r._meta.fields] for r in rows)


def test_it_finds_what_filter_finds(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert)
    play_round(batch, wrong)
    ours, theirs = Tag.objects.first(), Tag.objects.last()
    for model, conditions, count in [
        (Lexicon, {"id": lexicon.pk}, 1),
        (User, {"id": linguist.pk}, 1),
        (Seat, {"batch": batch.pk}, 2),
        (Batch, {"id": batch.pk}, 1),
        (Item, {"entry__in": [ours.entry_id], "batch": batch.pk}, 1),
        (Tag, {"request_id__in": [ours.request_id], "author": linguist.pk}, 1),
        (Tag, {"request_id__in": [ours.request_id], "author": expert.pk}, 0),
        (Tag, {"request_id__in": [ours.request_id, theirs.request_id, uuid4()]}, 2),
        (Tag, {"request_id__in": []}, 0),
    ]:
        found = quick_filter(model, locked=True, **conditions)
        assert len(found) == count
        assert values(found) == values(model.objects.filter(**conditions))


@pytest.mark.parametrize("ending", ["expired", "removed"])
def test_a_session_that_has_ended_signs_nobody_in(ending, linguist, client_of):
    client = client_of(linguist)
    assert client.get("/account/").status_code == 200
    if ending == "expired":
        Session.objects.update(expire_date=timezone.now())
    else:
        type(linguist).objects.update(is_active=False)
    assert client.get("/account/").url.startswith("/sign-in/")
