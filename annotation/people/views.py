from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.models import LONGEST_COMMENT
from annotation.pace import pace_by_person
from annotation.people.aside import set_aside
from annotation.people.profiles import Profile, profile_of
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import SignedInRequest, signed_in, supervisors
from lexicon_app.web.forms import posted, refusals_on

TEMPLATE = "annotation/people/profile.html"
ROUNDS_IN_THE_TREND = 40
NOTICEABLE_STEPS = 0.1


class AsideForm(forms.Form):
    aside = forms.BooleanField(required=False, widget=forms.HiddenInput)
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        required=False,
        max_length=LONGEST_COMMENT,
        widget=forms.Textarea(attrs={"rows": 2, "dir": "auto"}),
    )


@supervisors
def profile(request: SignedInRequest, slug: str, person_id: int) -> HttpResponse:
    lexicon, person = get_object_or_404(Lexicon, slug=slug), get_object_or_404(User, pk=person_id)
    form = AsideForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            set_aside(lexicon, person, by=request.user, **form.cleaned_data)
            messages.success(request, _("The means have been worked out again."))
            return redirect(request.path)
    shown = profile_of(person, lexicon, request.user)
    form.initial["aside"] = not shown.is_aside
    if form.is_bound:  # the page now shows what changed
        form.data = {**request.POST.dict(), **form.initial}
    decisions = lexicon.set_asides.filter(person=person).select_related("by")
    context = _figures(lexicon, shown) | {"form": form, "decisions": decisions}
    return render(request, TEMPLATE, context)


@signed_in
def own_profile(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon, me = get_object_or_404(Lexicon, slug=slug), request.user
    return render(request, TEMPLATE, _figures(lexicon, profile_of(me, lexicon, me)))


def _figures(lexicon: Lexicon, shown: Profile) -> dict[str, Any]:
    points = sorted(shown.trend, key=lambda point: point.round.judged_at or 0)[
        -ROUNDS_IN_THE_TREND:
    ]
    strength = shown.main.strength if shown.main else 0
    return {
        "lexicon": lexicon,
        "profile": shown,
        "pace": pace_by_person(lexicon).get(shown.person.pk) if shown.main else None,
        "lean": 0 if abs(strength) < NOTICEABLE_STEPS else round(strength, 2),
        "points": [
            (point, (place + 0.5) / len(points), 1 - point.agreement)
            for place, point in enumerate(points)
        ],
    }
