"""Proposing gold words, confirming them, and taking them back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotation.blindness import visible_entries
from annotation.models import Batch, GoldWord, SeatRole, Tag
from annotation.rulings.services import rule_on
from lexicon_app.lexicons.models import EntryQuerySet
from lexicon_app.models import Lexicon, Origin, Score, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import TarazuError

MOST_AT_ONCE = 500  # they are ruled in one transaction


class NewGold(NamedTuple):
    entry: int
    score: int | None = None  # None vouches for the accepted score
    note: str = ""  # empty keeps the note that is there, while the score stays


def visible_gold(lexicon: Lexicon, viewer: User) -> QuerySet[GoldWord]:
    in_sight = visible_entries(viewer).filter(pk=OuterRef("entry"))
    return lexicon.gold_words.filter(Exists(in_sight))


def proposals(lexicon: Lexicon, viewer: User) -> EntryQuerySet:
    """Polar words that were ruled, or on which the linguist and the expert agreed."""
    agreed = Tag.objects.filter(
        entry=OuterRef("pk"),
        score=OuterRef("score"),
        role=SeatRole.LINGUIST,
        current_in__isnull=False,
        batch__state=Batch.State.ACCEPTED,
    )
    checked = visible_entries(viewer, lexicon).filter(origin__in=[Origin.RULING, Origin.EXPERT])
    sure = checked.filter(Q(origin=Origin.RULING) | Exists(agreed))
    return sure.exclude(score=0).filter(gold=None)


def check_count(count: int) -> None:
    if count > MOST_AT_ONCE:
        raise TarazuError(_("At most %d words can be made gold at once.") % MOST_AT_ONCE)


@transaction.atomic
def make_gold(lexicon: Lexicon, words: Sequence[NewGold], *, by: User) -> int:
    """Rule the scores and make the entries gold: all of them, or none. Returns how many."""
    require_supervisor(by)
    check_count(len(words))
    wanted: dict[int, NewGold] = {}
    for word in words:
        if wanted.setdefault(word.entry, word).score != word.score:
            raise TarazuError(_("Entry %d is listed with two different scores.") % word.entry)
    entries = lexicon.entries.in_bulk(wanted)
    in_force = lexicon.gold_words.in_force().filter(entry__in=wanted).select_related("entry")
    earlier = {gold.entry_id: gold for gold in in_force}
    for pk, word in sorted(wanted.items()):
        if pk not in entries:
            raise TarazuError(_("Entry %d is not in this lexicon.") % pk)
        entry, note = entries[pk], word.note
        score = entry.score if word.score is None else word.score
        if score not in Score.values:
            raise TarazuError(_("“%s” needs a score from −2 to +2 to be gold.") % entry)
        if pk in earlier and entry.score == score:
            note = note or earlier[pk].current_note
        else:
            rule_on(entry, score, by=by, comment=note)
        fields = {"lexicon": lexicon, "score": score, "note": note, "by": by}
        GoldWord.objects.update_or_create(entry=entry, defaults=fields)
    return len(wanted)


def take_back_gold(lexicon: Lexicon, entry_ids: Iterable[int], *, by: User) -> int:
    """The words keep their scores. Where they are hidden checks, they no longer count."""
    require_supervisor(by)
    return visible_gold(lexicon, by).filter(entry__in=list(entry_ids)).delete()[0]
