"""The reasons that come from people's answers. Each needs a decision."""

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet, Value, When
from django.shortcuts import get_object_or_404

from annotation.blindness import visible_entries, visible_items, visible_tags
from annotation.models import PANEL, Item, SeatRole, Tag
from annotation.panels.divided import divided_words
from annotation.ratings import accepted_panels, people_set_aside
from annotation.review.queue import Case, Key, Queue, Reason
from annotation.rulings.services import awaiting_ruling
from lexicon_app.models import Entry, User
from lexicon_app.web.forms import is_number


def with_reasons(items: QuerySet[Item]) -> QuerySet[Item]:
    """Annotates `reason`. It is empty for a disagreement that nobody contests."""
    tags = Tag.objects.filter(batch=OuterRef("batch"), entry=OuterRef("entry"))
    tags = tags.exclude(current_in=None)
    reason = models.Case(
        When(Q(batch__protocol=PANEL) | Exists(tags.exclude(flag="")), then=Value("flags")),
        When(Exists(tags.filter(contests=True)), then=Value("contests")),
        When(~Exists(tags.filter(role=SeatRole.EXPERT)), then=Value("conflicts")),
        default=Value(""),
    )
    return items.annotate(reason=reason)


def _waiting_items(queue: Queue) -> list[Key]:
    items = with_reasons(awaiting_ruling(queue.viewer).filter(batch__lexicon=queue.lexicon))
    rows = items.values_list("reason", "entry", "id")  # type: ignore[misc]
    return [Key(reason, entry_id, str(pk)) for reason, entry_id, pk in rows if reason]


class Answers(Reason):
    """A word of a batch, with its tags. The key's `about` is the item's id."""

    can_dismiss = False

    def __init__(self, code: str, name: str) -> None:
        self.code, self.name = code, name

    def waiting(self, queue: Queue) -> list[Key]:
        return [key for key in queue.once(_waiting_items) if key.reason == self.code]

    def describe(self, queue: Queue, key: Key, entry: Entry) -> Case:
        items = visible_items(queue.viewer).select_related("batch", "ruling")
        item = get_object_or_404(items, entry=entry, pk=key.about if is_number(key.about) else 0)
        twin = _proposed_twin(entry, item.tags, queue.viewer)
        return Case(key, entry, _question(item.tags), item=item, tags=item.tags, twin=twin)


def _question(tags: list[Tag]) -> str:
    if any(tag.flag for tag in tags):
        return "This word was flagged."
    if any(tag.contests for tag in tags):
        return "The linguist contests the expert's score."
    if len(tags) > 1:
        return "These answers need no ruling, but you may give one."
    return "This answer differs from a checked score."


def _proposed_twin(entry: Entry, tags: list[Tag], viewer: User) -> Entry | None:
    """The entry that already has the spelling that somebody proposes."""
    proposed = [tag.proposed_spelling for tag in tags if tag.proposed_spelling]
    if not proposed:
        return None
    spellings = map(entry.lexicon.language_rules.canonical, proposed)
    found = visible_entries(viewer, entry.lexicon).filter(spelling__in=spellings, sense=entry.sense)
    others = found.exclude(pk=entry.pk)
    return next((each for each in others if not entry.pos or each.pos in ("", entry.pos)), None)


class Divided(Reason):
    code, name = "divided", "Divided panels"
    template = "annotation/review/divided.html"

    def waiting(self, queue: Queue) -> list[Key]:
        divided = divided_words(queue.lexicon, queue.viewer)
        return [Key(self.code, pk) for pk in divided.values_list("id", flat=True)]

    def describe(self, queue: Queue, key: Key, entry: Entry) -> Case:
        spellings = [entry.pk, *entry.variants.values_list("id", flat=True)]
        tags = visible_tags(queue.viewer).filter(entry__in=spellings).exclude(current_in=None)
        tags = tags.filter(batch__in=accepted_panels(queue.lexicon))
        counted = tags.exclude(author__in=people_set_aside(queue.lexicon)).select_related("author")
        latest = {tag.author_id: tag for tag in counted.order_by("id")}
        return Case(key, entry, "The raters are far apart.", tags=list(latest.values()))


REASONS = [
    Answers("flags", "Flags"),
    Answers("contests", "Contests"),
    Answers("conflicts", "Conflicts"),
    Divided(),
]
