from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.batches.making import USUAL_SIZE
from annotation.batches.offer import usual_people
from evaluation.impact.forms import PeopleForm
from evaluation.opinions.sources import SUGGESTIONS, choose, sources_for
from lexicon_app.models import Entry, Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import posted, refusals_on
from lexicon_app.web.paging import page_of

if TYPE_CHECKING:
    from evaluation.opinions.doubts import Doubt


class SendForm(PeopleForm):
    top = forms.IntegerField(label=gettext_lazy("Words from the top"), min_value=1)


@supervisors
def opinions(request: SignedInRequest, slug: str) -> HttpResponse:
    from evaluation.opinions.asking import second_opinions, send_for_review

    lexicon = get_object_or_404(Lexicon, slug=slug)
    sources = sources_for(lexicon)
    source = choose(sources, request.GET.get("against", SUGGESTIONS))
    doubts = second_opinions(lexicon, source, request.user)
    usual = usual_people(lexicon, request.user)
    initial = {"top": min(len(doubts), USUAL_SIZE), "linguist": usual["linguists"][0]}
    form = SendForm(posted(request), initial=initial | {"expert": usual["expert"]})
    if form.is_valid():
        with refusals_on(form):
            ids = [doubt.entry_id for doubt in doubts[: form.cleaned_data.pop("top")]]
            first, *more = send_for_review(
                lexicon, source, ids, by=request.user, **form.cleaned_data
            )
            messages.success(
                request, _("The words keep their scores until the review is accepted.")
            )
            return redirect("batches", slug) if more else redirect(first)
    page = page_of(request, doubts)
    context = {
        "lexicon": lexicon,
        "sources": sources,
        "source": source,
        "form": form,
        "page": page,
        "rows": with_entries(list(page)),
        "has_scores": bool(doubts) or lexicon.entries.exclude(score=None).exists(),
    }
    return render(request, "evaluation/opinions/opinions.html", context)


def with_entries(doubts: list["Doubt"]) -> list[dict[str, Any]]:
    entries = Entry.objects.in_bulk([doubt.entry_id for doubt in doubts])
    return [doubt._asdict() | {"entry": entries[doubt.entry_id]} for doubt in doubts]
