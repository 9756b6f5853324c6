from collections import Counter

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.blindness import masked_entries
from annotation.models import Release
from annotation.releases.comparison import Difference, Kind, compare_releases
from annotation.releases.services import download_release, file_stem, make_release
from lexicon_app.models import Lexicon, Origin, PartOfSpeech
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import number_in, posted, refusals_on
from lexicon_app.web.responses import download, page_of
from tarazu_core.formats.writing import csv_chunks
from tarazu_core.releases import Released

LICENCES = ("CC BY 4.0", "CC BY-SA 4.0", "CC BY-NC 4.0", "CC0 1.0", "MIT", "All rights reserved")
_COMPARED = ("spelling", "pos", "sense", "score", "origin")


class ReleaseForm(forms.ModelForm):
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


@supervisors
def releases(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    earlier = list(lexicon.releases.select_related("by").defer("statement"))
    form = ReleaseForm(posted(request), initial={"licence": earlier[0].licence} if earlier else {})
    if form.is_valid():
        with refusals_on(form):
            made = make_release(lexicon, **form.cleaned_data, by=request.user)
            messages.success(request, _("The release is made. It will never change."))
            return redirect(made)
    context = {"lexicon": lexicon, "releases": earlier, "form": form, "licences": LICENCES}
    context["accepted"] = masked_entries(request.user, lexicon).exclude(score=None).count()
    return render(request, "annotation/releases/releases.html", context)


@supervisors
def release(request: SignedInRequest, release_id: int) -> HttpResponse:
    shown = _release(release_id)
    context = {"lexicon": shown.lexicon, "release": shown, "others": _comparable(shown)}
    return render(request, "annotation/releases/release.html", context)


@supervisors
def release_file(request: SignedInRequest, release_id: int) -> HttpResponseBase:
    return download_release(_release(release_id), request.GET.get("format", ""), request.user)


@supervisors
def comparison(request: SignedInRequest, release_id: int) -> HttpResponseBase:
    """What changed between this release and the one given as `?with=`. `?csv` downloads it."""
    one = _release(release_id)
    other = get_object_or_404(_comparable(one), pk=number_in(request.GET, "with") or 0)
    old, new = sorted((one, other), key=lambda each: each.pk)
    found, has_hidden = compare_releases(old, new, request.user)
    if "csv" in request.GET:
        header = ["change", *(f"{age}_{name}" for age in ("old", "new") for name in _COMPARED)]
        return download(f"{file_stem(new)}-changes.csv", csv_chunks(header, map(_row, found)))
    counts = Counter(each.kind for each in found)
    kind = max(Kind, key=lambda kind: (kind == request.GET.get("kind"), counts[kind] > 0))
    page = page_of(request, [each for each in found if each.kind is kind])
    context = {
        "lexicon": new.lexicon,
        "old": old,
        "new": new,
        "has_hidden": has_hidden,
        "kind": kind,
        "kinds": [(each, counts[each]) for each in Kind if counts[each]],
        "page": page,
        "rows": [[row and _labelled(row) for row in (each.old, each.new)] for each in page],
    }
    return render(request, "annotation/releases/comparison.html", context)


def _release(release_id: int) -> Release:
    return get_object_or_404(Release.objects.select_related("lexicon", "by"), pk=release_id)


def _comparable(shown: Release) -> QuerySet[Release]:
    others = Release.objects.filter(lexicon__language=shown.lexicon.language).exclude(pk=shown.pk)
    return others.select_related("lexicon").defer("statement")


def _row(difference: Difference) -> list[object]:
    sides = (difference.old, difference.new)
    return [difference.kind.value, *(getattr(row, n, None) for row in sides for n in _COMPARED)]


def _labelled(row: Released) -> Released:
    return row._replace(
        pos=row.pos and str(PartOfSpeech(row.pos).label), origin=str(Origin(row.origin).label)
    )
