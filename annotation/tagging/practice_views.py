"""The tagging screen for a practice. The server keeps each right score until it has the answer."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.gold import practice as practising
from annotation.tagging.views import desk_of
from lexicon_app.models import Lexicon, Score
from lexicon_app.people.access import SignedInRequest, signed_in
from lexicon_app.web.forms import number_in, posted
from tarazu_core.statistics.gate import RIGHT_SIGNS, has_right_sign
from tarazu_core.statistics.odds import matches_needed


class AnswerForm(forms.Form):
    word = forms.IntegerField(min_value=1, max_value=10**17)
    verdict = forms.TypedChoiceField(
        choices=[*Score.choices, ("flag", "")],
        coerce=lambda value: None if value == "flag" else int(value),
    )


@signed_in
def practice(request: SignedInRequest, slug: str) -> HttpResponse:
    """`?answered=` shows a word with its right score. A POST with no answer starts or goes on."""
    lexicon, form = get_object_or_404(Lexicon, slug=slug), AnswerForm(posted(request))
    if form.is_valid():
        asked = form.cleaned_data
        given = practising.answer_practice(
            lexicon, asked["word"], asked["verdict"], by=request.user
        )
        return redirect(f"{request.path}?answered={given.pk}")
    if form.is_bound:
        practising.start_practice(lexicon, by=request.user)
        return redirect(request.path)
    context = desk_of(lexicon) | {
        "size": practising.PRACTICE_SIZE,
        "needed": matches_needed(practising.PRACTICE_SIZE, RIGHT_SIGNS),
    }
    if latest := lexicon.practices.filter(user=request.user).last():
        given_so_far = practising.shown_answers(latest).exclude(gold_score=None)
        answered = given_so_far.filter(pk=number_in(request.GET, "answered") or 0).first()
        marks = practising.marks_of(latest)
        context |= {
            "practice": latest,
            "word": answered or practising.next_word(latest),
            "is_right": answered and has_right_sign(answered.score, answered.gold_score or 0),
            "answers": given_so_far,
            "done": len(marks),
            "right": sum(marks),
        }
    return render(request, "annotation/tagging/practice.html", context)
