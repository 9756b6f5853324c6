from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.exports.views import download_choices
from annotation.models import Release
from evaluation.publishing.services import credits_of, publish
from evaluation.runs.models import name_of_options
from evaluation.runs.own_way import own_options
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import posted, refusals_on
from tarazu_core.credits import SourceCredit, keeps_terms

LICENCES = ("CC BY 4.0", "CC BY-SA 4.0", "CC BY-NC 4.0", "CC0 1.0", "MIT", "All rights reserved")
RUNS_OFFERED = 20


class ReleaseForm(forms.ModelForm):
    keep_source_licences = forms.BooleanField(
        label=gettext_lazy("Keep source licences"),
        required=False,
        help_text=gettext_lazy(
            "Needed if your licence allows more than a source's. The release then says that what "
            "comes from that source stays under its licence."
        ),
    )
    runs = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Evaluations to report"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy("Each is made again with the release's own words."),
    )
    field_order = ["name", "licence", "keep_source_licences"]

    class Meta:
        model = Release
        fields = ["name", "licence", "notes"]
        help_texts = {
            "name": gettext_lazy("A version number, such as 1.0."),
            "licence": gettext_lazy(
                "What others may do with it. CC BY 4.0 lets anybody use it who gives you credit."
            ),
        }
        widgets = {
            "licence": forms.TextInput({"list": "licences", "autocomplete": "off"}),
            "notes": forms.Textarea({"rows": 3, "dir": "auto"}),
        }

    def __init__(
        self, *args: Any, lexicon: Lexicon, credits: list[SourceCredit], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        runs = lexicon.runs.all()[:RUNS_OFFERED]
        if choices := [(run.pk, f"{run}: {run.method_name}") for run in runs]:
            self.fields["runs"].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields["runs"]
        if not any(each.licence for each in credits):
            del self.fields["keep_source_licences"]


@supervisors
def releases(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    earlier = list(lexicon.releases.select_related("by").defer("statement"))
    initial, credits = {"licence": earlier[0].licence} if earlier else {}, credits_of(lexicon)
    form = ReleaseForm(posted(request), initial=initial, lexicon=lexicon, credits=credits)
    if form.is_valid():
        with refusals_on(form):
            made = publish(lexicon, **form.cleaned_data, by=request.user)
            messages.success(request, _("The release is made. It will never change."))
            return redirect(made)
    context = {
        "lexicon": lexicon,
        "releases": earlier,
        "form": form,
        "licences": [x for x in LICENCES if all(keeps_terms(x, each.licence) for each in credits)],
        "credits": credits,
        "own_way": name_of_options(own_options(lexicon), lexicon.language, of_release=True),
        **download_choices(lexicon, request.user),
    }
    return render(request, "evaluation/publishing/releases.html", context)
