"""What a reason for review is, and the queue that the reasons make together."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.module_loading import import_string

from annotation.blindness import visible_entries
from annotation.models import Item, Tag
from annotation.rulings.services import latest_ruling_id
from lexicon_app.models import Entry, Lexicon, User
from lexicon_app.people.access import SignedInRequest
from lexicon_app.web.forms import is_number

T = TypeVar("T")


class Key(NamedTuple):
    """Names a case in an address, as in `flags.12.340`."""

    reason: str
    entry_id: int
    about: str = ""  # whatever else the reason needs to find the case again

    def __str__(self) -> str:
        return f"{self.reason}.{self.entry_id}.{self.about}"

    @classmethod
    def read(cls, text: str) -> "Key | None":
        parts = text.split(".")
        if len(parts) == 3 and parts[0] in reasons() and is_number(parts[1]):
            return cls(parts[0], int(parts[1]), parts[2])
        return None


@dataclass
class Case:
    """One word, and what the supervisor needs to decide on it."""

    key: Key
    entry: Entry
    question: str
    item: Item | None = None  # the ruling belongs to its batch
    tags: list[Tag] = field(default_factory=list)
    twin: Entry | None = None  # another spelling, into which the word can be merged
    facts: dict[str, Any] = field(default_factory=dict)  # for the reason's template

    def __post_init__(self) -> None:
        self.latest_ruling = latest_ruling_id(self.entry)

    @property
    def seen(self) -> str:
        """The form sends it back, so that no change is overwritten unseen."""
        words = filter(None, (self.entry, self.twin))
        shown = [(each.pk, each.spelling, each.pos, each.retired, each.score) for each in words]
        return sha256(repr((self.latest_ruling, shown)).encode()).hexdigest()[:16]


class Reason:
    """Why words come to Review. List each one in a module that `REVIEW_REASONS` names."""

    code: str
    name: str
    needs_decision = True  # or else it is advice, which is not counted and is shown on request
    can_dismiss = True
    template = ""  # with the partials `facts`, about one case, and `tools`, for the whole list
    filters: tuple[str, ...] = ()  # the parameters that narrow it
    most: int | None = None  # `waiting` stops at this many

    def waiting(self, queue: "Queue") -> list[Key]:
        """The undecided cases that the viewer may see, in order."""
        raise NotImplementedError

    def describe(self, queue: "Queue", key: Key, entry: Entry) -> Case:
        """Also a case that has been decided, since a supervisor may go back to it."""
        raise NotImplementedError

    def tools(self, queue: "Queue") -> dict[str, Any]:
        return {}

    def detour(self, request: SignedInRequest, queue: "Queue") -> HttpResponse | None:
        """A response in place of the queue, such as a job that has to run first."""
        return None


@cache
def reasons() -> dict[str, Reason]:
    return {each.code: each for path in settings.REVIEW_REASONS for each in import_string(path)}


class Queue:
    """The cases of the reason that `asked` names, or else all that need a decision."""

    def __init__(self, lexicon: Lexicon, viewer: User, asked: QueryDict | None = None) -> None:
        self.lexicon, self.viewer, self.asked = lexicon, viewer, asked or QueryDict()
        self.reason = reasons().get(self.asked.get("reason", ""))
        self._found: dict[object, Any] = {}

    def once(self, find: Callable[["Queue"], T]) -> T:
        """`find(self)`, which is worked out once for each request."""
        if find not in self._found:
            self._found[find] = find(self)
        found: T = self._found[find]
        return found

    def to_decide(self) -> list[Key]:
        """A word that waits for two reasons is there once."""
        first: dict[int, Key] = {}
        for reason in reasons().values():
            for key in self.once(reason.waiting) if reason.needs_decision else ():
                first.setdefault(key.entry_id, key)
        return list(first.values())

    def waiting(self) -> list[Key]:
        return self.once(self.reason.waiting) if self.reason else self.to_decide()

    def counts(self) -> list[tuple[Reason, int | None]]:
        """Advice takes longer to find, so it is counted only while it is shown."""
        return [
            (each, len(self.once(each.waiting)))
            if each.needs_decision or each is self.reason
            else (each, None)
            for each in reasons().values()
        ]

    def entry(self, entry_id: int) -> Entry:
        entries = visible_entries(self.viewer).filter(lexicon=self.lexicon)
        return get_object_or_404(entries, pk=entry_id)

    def case(self, key: Key) -> Case:
        return reasons()[key.reason].describe(self, key, self.entry(key.entry_id))
