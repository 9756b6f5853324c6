from collections import Counter

from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from annotation.models import Release
from annotation.releases.comparison import Difference, Kind, compare_releases
from annotation.releases.services import download_release, file_stem
from lexicon_app.models import Origin, PartOfSpeech
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import number_in
from lexicon_app.web.responses import download, page_of
from tarazu_core.formats.writing import csv_chunks
from tarazu_core.releases.rows import Released

_COMPARED = ("spelling", "pos", "sense", "score", "origin")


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
    page = page_of(request, [each for each in found if each.kind is kind], downloads=True)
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
