"""The sources of a lexicon's suggestions, and which of them is preferred.

A source is the imports that share a `rank`: a generator's runs, or a file and its mended copies.
`suggestion_that_counts` reads the ranks, and only this module writes them.
"""

from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from lexicon_app.models import Import, Lexicon, Suggestion, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict

Source = list[Import]  # the newest first

SHARED_BY_A_MENDED_COPY = 0.8  # of its own scores, and of the earlier file's


def sources_of(lexicon: Lexicon) -> list[Source]:
    """The preferred one first."""
    ranked = lexicon.imports.ranked().defer("details")
    return [list(imports) for _rank, imports in groupby(ranked, attrgetter("rank"))]


def source_continued_by(new: Import) -> Source:
    """The earlier runs of its generator, or the earlier copies of its file, going by the name."""

    def is_continued(old: Import) -> bool:
        return old.kind == new.kind and (not new.is_curated or old.name == new.name)

    sources = sources_of(new.lexicon)
    named = next((each for each in sources if any(map(is_continued, each))), [])
    return named or _other_half(new, sources)


def _other_half(new: Import, sources: list[Source]) -> Source:
    """A list of positive words and the list of negative ones that follows it are one source."""
    last = max(sources, key=lambda source: source[0].pk, default=[])
    theirs, own = {each.settings.get("polarity") for each in last}, new.settings.get("polarity")
    return last if own and theirs == {"positive", "negative"} - {own} else []


def source_mended_by(new: Import) -> Source:
    """An earlier file under another name, whose scores this one nearly all repeats."""
    files = [each for each in sources_of(new.lexicon) if new.is_curated and each[0].is_curated]
    for earlier in files:
        theirs = Suggestion.objects.filter(source__in=earlier)
        sizes = new.suggestions.count(), theirs.values("entry").distinct().count()
        needed = SHARED_BY_A_MENDED_COPY * max(sizes)
        alike = Exists(theirs.filter(entry=OuterRef("entry"), raw=OuterRef("raw")))
        if min(sizes) >= needed and new.suggestions.filter(alike).count() >= needed:
            return earlier
    return []


def give_rank(new: Import, earlier: Source) -> None:
    """Place an import that is being published, in the caller's transaction.

    A file or a supervisor's choice is never overtaken. Among other sources, the newest leads.
    """
    sources = sources_of(Lexicon.with_drafts.select_for_update(no_key=True).get(pk=new.lexicon_id))
    own = next((each for each in sources if earlier and earlier[0] in each), [])
    place = sources.index(own) if own else len(sources)
    if own:
        sources.remove(own)
    while place and not _holds_its_place(sources[place - 1]):
        place -= 1
    new.chosen = any(each.chosen for each in own)
    sources.insert(place, [new, *own])
    _store_ranks(sources)


def _holds_its_place(source: Source) -> bool:
    return any(each.is_curated or each.chosen for each in source)


@transaction.atomic
def prefer(source: Import, *, by: User | None) -> None:
    """Put this import's source first. The others keep their order."""
    require_supervisor(by)
    lexicon = Lexicon.objects.locked(source.lexicon_id)
    lexicon.refuse_if_archived()
    sources = sources_of(lexicon)
    own = next((each for each in sources if source in each), None)
    if own is None:
        raise Conflict(_("“%s” gives this lexicon no suggestions.") % source)
    Import.objects.filter(pk__in=[each.pk for each in own]).update(chosen=True)
    _store_ranks([own, *(each for each in sources if each is not own)])


def _store_ranks(sources: list[Source]) -> None:
    for rank, source in enumerate(reversed(sources), 1):
        moved = [each for each in source if each.rank != rank]
        Import.objects.filter(pk__in=[each.pk for each in moved]).update(rank=rank)
        for each in moved:
            each.rank = rank
