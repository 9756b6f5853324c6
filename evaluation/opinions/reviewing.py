"""Second opinions as a reason for review, and sending the worst of them to a batch."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.batches.making import USUAL_SIZE
from annotation.batches.views import redirect_to_batches
from annotation.review.queue import Case, Key, Queue, Reason
from annotation.review.views import by_reason
from evaluation.opinions.asking import second_opinions, with_entries
from evaluation.opinions.sources import MEANING, SUGGESTIONS, Source, choose, sources_for
from evaluation.runs.reviewing import MOST_ENTRIES, PeopleForm, send_for_review
from lexicon_app.models import Entry, Lexicon, Origin
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.responses import DOWNLOAD
from tarazu_core.errors import TarazuError
from tarazu_core.scoring.contradictions import Doubt

MOST_QUEUED, MOST_LISTED = 500, 10


class SendForm(PeopleForm):
    top = forms.IntegerField(label="Words from the top", min_value=1, max_value=MOST_ENTRIES)


class Opinions(Reason):
    code, name = "opinions", "Second opinions"
    needs_decision = False
    template = "evaluation/opinions/opinions.html"
    filters = ("against",)
    most = MOST_QUEUED

    def waiting(self, queue: Queue) -> list[Key]:
        return [Key(self.code, doubt.entry_id) for doubt in queue.once(_queued)]

    def describe(self, queue: Queue, key: Key, entry: Entry) -> Case:
        def doubt() -> Doubt | None:  # the template calls it, so a decision need not wait for it
            return next((each for each in queue.once(_queued) if each.entry_id == entry.pk), None)

        facts = {"doubt": doubt, "source": _source(queue)}
        return Case(key, entry, "Another source disagrees. Either may be wrong.", facts=facts)

    def tools(self, queue: Queue) -> dict[str, Any]:
        queued = queue.once(_queued)
        listed = _undecided(queue, None) if DOWNLOAD in queue.asked else queued[:MOST_LISTED]
        top = min(len(queued), USUAL_SIZE)
        return {
            "sources": queue.once(_sources),
            "source": _source(queue),
            "rows": with_entries(listed, queue.viewer),
            "form": SendForm.for_lexicon(queue.lexicon, queue.viewer, top=top),
        }

    def detour(self, request: SignedInRequest, queue: Queue) -> HttpResponse | None:
        if not (corpus := _source(queue).corpus):
            return None
        from evaluation.analysis.jobs import wait_for_analysis
        from tarazu_core.scoring.preparation import Preparation

        preparation = Preparation(corpus.language, queue.lexicon.language)
        return wait_for_analysis(request, corpus, preparation)


REASONS = [Opinions()]


def _sources(queue: Queue) -> list[Source]:
    return sources_for(queue.lexicon)


def _source(queue: Queue) -> Source:
    sources = queue.once(_sources)
    usual = MEANING if any(each.code == MEANING for each in sources) else SUGGESTIONS
    return choose(sources, queue.asked.get("against", usual))


def _queued(queue: Queue) -> list[Doubt]:
    return _undecided(queue, MOST_QUEUED)


def _undecided(queue: Queue, most: int | None) -> list[Doubt]:
    """A word that was ruled, or dismissed against any source, is decided."""
    lexicon = queue.lexicon
    ruled = lexicon.entries.filter(origin=Origin.RULING).values_list("id", flat=True)
    dismissed = (
        lexicon.dismissals.standing()
        .filter(reason=Opinions.code)
        .values_list("entry_id", flat=True)
    )
    return second_opinions(
        lexicon, _source(queue), queue.viewer, most=most, without={*ruled, *dismissed}
    )


@supervisors
def opinions(request: SignedInRequest, slug: str) -> HttpResponseBase:
    """Makes a batch of the worst words. The list itself is in Review."""
    if request.method != "POST":
        return by_reason(request, slug, Opinions.code)
    queue = Queue(get_object_or_404(Lexicon, slug=slug), request.user, request.GET)
    form = SendForm(request.POST)
    if not form.is_valid():
        raise TarazuError(_("Choose a linguist, and from 1 to %d words.") % MOST_ENTRIES)
    ids = [doubt.entry_id for doubt in _undecided(queue, form.cleaned_data.pop("top"))]
    corpus = _source(queue).corpus
    batches = send_for_review(
        queue.lexicon, ids, corpus, Opinions.name, by=request.user, **form.cleaned_data
    )
    messages.success(request, _("The words keep their scores until the review is accepted."))
    return redirect_to_batches(batches)
