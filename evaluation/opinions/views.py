from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.batches.making import USUAL_SIZE
from annotation.batches.views import redirect_to_batches
from annotation.blindness import visible_entries
from evaluation.opinions.sources import SUGGESTIONS, choose, sources_for
from evaluation.runs.reviewing import MOST_ENTRIES, PeopleForm, send_for_review
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import posted, refusals_on
from lexicon_app.web.responses import page_of


class SendForm(PeopleForm):
    top = forms.IntegerField(
        label=gettext_lazy("Words from the top"), min_value=1, max_value=MOST_ENTRIES
    )


@supervisors
def opinions(request: SignedInRequest, slug: str) -> HttpResponse:
    from evaluation.analysis.jobs import wait_for_analysis
    from evaluation.opinions.asking import second_opinions, with_entries
    from tarazu_core.scoring.preparation import Preparation

    lexicon = get_object_or_404(Lexicon, slug=slug)
    sources = sources_for(lexicon)
    source = choose(sources, request.GET.get("against", SUGGESTIONS))
    if corpus := source.corpus:
        preparation = Preparation(corpus.language, lexicon.language)
        if waiting := wait_for_analysis(request, corpus, preparation):
            return waiting
    doubts = second_opinions(lexicon, source, request.user)
    top = min(len(doubts), USUAL_SIZE)
    form = SendForm.for_lexicon(lexicon, request.user, posted(request), top=top)
    if form.is_valid():
        with refusals_on(form):
            ids = [doubt.entry_id for doubt in doubts[: form.cleaned_data.pop("top")]]
            batches = send_for_review(
                lexicon, ids, corpus, _("Second opinions"), by=request.user, **form.cleaned_data
            )
            messages.success(
                request, _("The words keep their scores until the review is accepted.")
            )
            return redirect_to_batches(batches)
    page = page_of(request, doubts)
    scored = visible_entries(request.user, lexicon).exclude(score=None)
    context = {
        "lexicon": lexicon,
        "sources": sources,
        "source": source,
        "form": form,
        "page": page,
        "rows": with_entries(list(page), request.user),
        "has_scores": bool(doubts) or scored.exists(),
    }
    return render(request, "evaluation/opinions/opinions.html", context)
