from itertools import pairwise

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from lexicon_app.guidelines.changes import Guideline, by_number, changes_between
from lexicon_app.guidelines.forms import Examples, GuidelineForm
from lexicon_app.guidelines.services import add_guideline, change_guideline, guidelines_of
from lexicon_app.lexicons.models import Lexicon
from lexicon_app.people.access import SignedInRequest, signed_in, supervisors
from lexicon_app.people.models import User
from lexicon_app.web.forms import number_in, posted
from tarazu_core.errors import Conflict


@signed_in
def guidelines(request: SignedInRequest, slug: str) -> HttpResponse:
    """The guidelines in force or, with `?version=`, as they once were."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    versions = list(lexicon.guidelines.select_related("author").order_by("-version"))
    wanted = request.GET.get("version", str(lexicon.guideline_version))
    shown = next((each for each in versions if str(each.version) == wanted), None)
    if shown is None and "version" in request.GET:
        raise Http404
    history = [(new, changes_between(old.rules, new.rules)) for new, old in pairwise(versions)]
    is_current = wanted == str(lexicon.guideline_version)
    context = {
        "lexicon": lexicon,
        "guidelines": shown,
        "is_current": is_current,
        "editable": is_current and request.user.is_supervisor,
        "history": history + [(first, []) for first in versions[-1:]],
    }
    return render(request, "lexicon_app/guidelines/guidelines.html", context)


@supervisors
def edit_guideline(request: SignedInRequest, slug: str) -> HttpResponse:
    """Edits the guideline given as `?number=`, or else adds one."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    number = number_in(request.GET, "number") or 0
    current = by_number(guidelines_of(lexicon)).get(number, {})
    if number and not current and request.method != "POST":
        raise Http404
    form = GuidelineForm(
        posted(request), initial=current | {"seen_version": lexicon.guideline_version}
    )
    examples = Examples(posted(request), initial=current.get("examples"))
    if form.is_valid() and examples.is_valid():
        rule = {
            "text": form.cleaned_data["text"],
            "translation": form.cleaned_data["translation"],
            "examples": [each for each in examples.cleaned_data if each.get("word")],
        }
        try:
            _save(lexicon, number, None if "remove" in request.POST else rule, form, request.user)
        except Conflict as conflict:
            # The page now shows the other person's text, so saving again is a knowing choice.
            form.data = {**request.POST.dict(), "seen_version": lexicon.guideline_version}
            form.add_error(None, str(conflict))
        else:
            messages.success(request, _("Saved. Linguists will see what changed."))
            return redirect("guidelines", slug)
    context = {"lexicon": lexicon, "form": form, "examples": examples, "rule": current}
    return render(request, "lexicon_app/guidelines/edit.html", context)


def _save(
    lexicon: Lexicon, number: int, rule: Guideline | None, form: GuidelineForm, by: User
) -> None:
    if number:
        change_guideline(
            lexicon, number, rule, seen_version=form.cleaned_data["seen_version"], by=by
        )
    elif rule:
        add_guideline(lexicon, rule, by=by)
