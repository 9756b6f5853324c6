"""All that has happened to an entry, as far as a viewer may see it."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q

from annotation.blindness import among_checks, visible_entries, visible_items, visible_tags
from annotation.models import BatchEvent, EntryChange, Round, SeatRole
from lexicon_app.models import Entry, User

_BATCH_EVENTS = (BatchEvent.Kind.CREATED, BatchEvent.Kind.OVERRIDDEN, BatchEvent.Kind.CANCELLED)


class Moment(NamedTuple):
    at: datetime
    kind: str  # the name of its part in timeline.html
    record: Any
    variant: Entry | None = None  # the merged spelling that it happened to

    @property
    def template(self) -> str:
        return f"annotation/browse/timeline.html#{self.kind}"


def timeline(entry: Entry, viewer: User) -> list[Moment]:
    """Oldest first, with the history of each spelling that was merged into it."""
    if among_checks(viewer).filter(entry=entry).exists():
        return []
    moments = _arrival(entry) + _work(entry, viewer)
    if visible_entries(viewer).filter(pk=entry.pk).exists():
        moments += _scores(entry, viewer)
        for variant in entry.variants.all():
            own = _arrival(variant) + _work(variant, viewer) + _scores(variant, viewer)
            moments += [each._replace(variant=variant) for each in own if not _is_merge(each)]
    return sorted(moments, key=_in_order)


def _is_merge(moment: Moment) -> bool:
    """The kept entry has its own record of it."""
    kinds = EntryChange.Kind.MERGED, EntryChange.Kind.SEPARATED
    return moment.kind == "change" and moment.record.kind in kinds


def _in_order(moment: Moment) -> datetime:
    """A score is stored an instant before the verdict that gives it, but reads better after."""
    return moment.at + timedelta(seconds=moment.kind == "score")


def _arrival(entry: Entry) -> list[Moment]:
    source = entry.source
    return [Moment(source.published_at, "source", source)] if source and source.published_at else []


def _work(entry: Entry, viewer: User) -> list[Moment]:
    batches = entry.items.values("batch")
    events = BatchEvent.objects.filter(batch__in=batches, kind__in=_BATCH_EVENTS)
    tags = visible_tags(viewer).filter(entry=entry).select_related("author", "batch")
    rounds = Round.objects.filter(batch__in=batches).select_related("batch").defer("report")
    return [
        *(Moment(event.at, "event", event) for event in events.select_related("batch", "by")),
        *(Moment(tag.at, "tag", tag) for tag in tags.order_by("id")),
        *(Moment(each.judged_at, "round", each) for each in rounds if each.judged_at),
    ]


def _scores(entry: Entry, viewer: User) -> list[Moment]:
    """Also the changes to the entry itself, since their reasons may speak of its scores."""
    suggestions = entry.suggestions.published().select_related("source").defer("source__details")
    adoptions = entry.fillings.exclude(score=None).exclude(source__published_at=None)
    in_sight = visible_items(viewer).filter(entry=entry).values("batch")
    rulings = entry.rulings.filter(Q(batch=None) | Q(batch__in=in_sight))
    changes = entry.score_changes.select_related("batch", "tag__author", "ruling__by")
    raters = visible_tags(viewer).filter(entry=entry, role=SeatRole.RATER).values("author")
    asides = entry.lexicon.set_asides.filter(person__in=raters).select_related("person", "by")
    return [
        *(Moment(each.source.touched_at, "suggestion", each) for each in suggestions),
        *(
            Moment(each.source.touched_at, "adoption", each)
            for each in adoptions.select_related("source").defer("source__details")
        ),
        *(Moment(each.at, "ruling", each) for each in rulings.select_related("by")),
        *(Moment(each.at, "aside", each) for each in asides),
        *(Moment(each.at, "score", each) for each in changes),
        *(Moment(each.at, "change", each) for each in entry.changes.select_related("by")),
    ]
