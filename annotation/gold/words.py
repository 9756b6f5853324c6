"""Proposing gold words, confirming them, and taking them back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotation.blindness import hidden_among, visible_entries
from annotation.models import Batch, GoldWord, SeatRole, Tag
from annotation.rulings.services import RULED_AT_ONCE, Verdict, rule_on_all, seen_marks
from lexicon_app.bulk import chunks
from lexicon_app.lexicons.models import EntryQuerySet
from lexicon_app.models import Lexicon, Origin, Score, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict, TarazuError

MOST_AT_ONCE = 5000  # the request waits for them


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


def refuse_hidden(entry_ids: Iterable[int], viewer: User) -> None:
    """It comes before any look at a score, or the reply would tell a right guess from a wrong."""
    if hidden_among(viewer, entry_ids):
        raise Conflict(_("One of these words is in your own blind sample. Wait for the round."))


def make_gold(lexicon: Lexicon, words: Sequence[NewGold], *, by: User) -> int:
    """Rule the scores and make the entries gold. Returns how many.

    One word that cannot be gold refuses them all. The writing is then done in short transactions.
    """
    require_supervisor(by)
    check_count(len(words))
    wanted: dict[int, NewGold] = {}
    for word in words:
        if wanted.setdefault(word.entry, word).score != word.score:
            raise TarazuError(_("Entry %d is listed with two different scores.") % word.entry)
    refuse_hidden(wanted, by)
    marks, entries = seen_marks(wanted), lexicon.entries.in_bulk(wanted)
    in_force = lexicon.gold_words.in_force().filter(entry__in=wanted).select_related("entry")
    earlier = {gold.entry_id: gold for gold in in_force}
    made, verdicts = [], {}
    for pk, word in sorted(wanted.items()):
        if pk not in entries:
            raise TarazuError(_("Entry %d is not in this lexicon.") % pk)
        entry, note = entries[pk], word.note
        score = entry.score if word.score is None else word.score
        if score is None or score not in Score.values:
            raise TarazuError(_("“%s” needs a score from −2 to +2 to be gold.") % entry)
        if pk in earlier and entry.score == score:
            note = note or earlier[pk].current_note
        else:
            verdicts[pk] = Verdict(pk, score, marks.get(pk, ""), note)
        made.append(GoldWord(lexicon=lexicon, entry_id=pk, score=score, note=note, by=by))
    for some in chunks(made, RULED_AT_ONCE):
        _store(lexicon, some, [verdicts[g.entry_id] for g in some if g.entry_id in verdicts], by)
    return len(made)


@transaction.atomic
def _store(lexicon: Lexicon, words: Sequence[GoldWord], verdicts: list[Verdict], by: User) -> None:
    if rule_on_all(lexicon, verdicts, by=by):
        raise Conflict(_("Somebody else has just changed one of these words. Send them again."))
    GoldWord.objects.bulk_create(
        words, update_conflicts=True, unique_fields=["entry"], update_fields=["score", "note", "by"]
    )


def take_back_gold(lexicon: Lexicon, entry_ids: Iterable[int], *, by: User) -> int:
    """The words keep their scores. Where they are hidden checks, they no longer count."""
    require_supervisor(by)
    return visible_gold(lexicon, by).filter(entry__in=list(entry_ids)).delete()[0]
