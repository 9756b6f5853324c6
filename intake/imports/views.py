from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from intake.imports import services
from intake.imports.forms import FrequentWordsForm, OptionsForm, UploadForm
from intake.imports.sources import prefer, sources_of
from intake.imports.undo import start_undo
from lexicon_app.files.services import keep_upload
from lexicon_app.jobs.forms import stopped_job
from lexicon_app.lexicons.services import can_change_language, change_language
from lexicon_app.models import Import, Job, Lexicon, StoredFile, User
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import posted, refusals_on
from lexicon_app.web.responses import download, page_of
from tarazu_core.formats.lexicons.preview import SHOWN, preview_of
from tarazu_core.formats.writing import csv_chunks
from tarazu_core.languages import get_language

LISTED = 100


def published_import(import_id: int) -> Import:
    imports = Import.objects.published().select_related("lexicon", "by")
    return get_object_or_404(imports, pk=import_id)


@supervisors
def add_words(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            upload = keep_upload(form.cleaned_data["file"], by=request.user)
            return redirect("import-preview", slug, upload.pk)
    imports = lexicon.imports.published().select_related("by").defer("details")
    context = {
        "lexicon": lexicon,
        "form": form,
        "frequent": FrequentWordsForm(),
        "sources": [newest for newest, *_older in sources_of(lexicon)],
        "page": page_of(request, imports.order_by("-id"), 20, downloads=True),
    }
    return render(request, "intake/imports/add_words.html", context)


@supervisors
def preview(request: SignedInRequest, slug: str, file_id: int) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    upload = get_object_or_404(StoredFile, pk=file_id, by=request.user)
    job = stopped_job(request)
    first = (
        MultiValueDict(job.form["fields"]) if job and job.form else {"language": lexicon.language}
    )
    form = OptionsForm(posted(request) or first)
    if form.is_valid() and "store" in request.POST:
        with refusals_on(form):
            return redirect(_store(lexicon, upload, form, request.user))
    language = form.cleaned_data.get("language") or lexicon.language
    shown = preview_of(upload.open(), upload.name, form.options(), get_language(language))
    form.fit_to(shown)
    context = {
        "lexicon": lexicon,
        "upload": upload,
        "form": form,
        "preview": shown,
        "language": language,
        "can_change_language": can_change_language(lexicon),
        "first_rows": shown.table.rows[:SHOWN] if shown.table else [],
    }
    return render(request, "intake/imports/preview.html", context)


def _store(lexicon: Lexicon, upload: StoredFile, form: OptionsForm, by: User) -> Import | Job:
    if language := form.cleaned_data["language"]:
        change_language(lexicon, language, by=by)
    about = {name: form.cleaned_data[name] for name in ("accept", "credit", "licence")}
    return services.start_import(lexicon, upload, form.options(), by=by, **about)


@supervisors
def summary(request: SignedInRequest, import_id: int) -> HttpResponse:
    source = published_import(import_id)
    report = services.report_for(source, request.user)
    context: dict[str, Any] = {"lexicon": source.lexicon, "source": source, "report": report}
    context |= {name: report[name][:LISTED] for name in ("rejected", "conflicts")}
    return render(request, "intake/imports/summary.html", context)


@supervisors
def rejected_rows(request: SignedInRequest, import_id: int) -> StreamingHttpResponse:
    rejected = services.report_for(published_import(import_id), request.user)["rejected"]
    width = max((len(row["cells"]) for row in rejected), default=0)
    header = ["line", "reason", *(f"column {number + 1}" for number in range(width))]
    rows = ([row["line"], row["reason"], *row["cells"]] for row in rejected)
    return download("rejected-rows.csv", csv_chunks(header, rows))


@supervisors
def conflicts(request: SignedInRequest, import_id: int) -> StreamingHttpResponse:
    found = services.report_for(published_import(import_id), request.user)["conflicts"]
    rows = (
        [conflict["word"], conflict["pos"], line, score]
        for conflict in found
        for line, score in zip_longest(conflict["lines"], conflict["scores"])
    )
    return download("conflicts.csv", csv_chunks(["word", "pos", "line", "score"], rows))


@supervisors
@require_POST
def undo(request: SignedInRequest, import_id: int) -> HttpResponse:
    source = published_import(import_id)
    staying = start_undo(source, by=request.user)
    if isinstance(staying, Job):
        return redirect(staying)
    told = _("The import of %s is undone.") % source
    if staying:
        told += " " + _("Words that stay because another import lists them too: %d.") % staying
    messages.success(request, told)
    return redirect("import", source.lexicon.slug)


@supervisors
@require_POST
def prefer_import(request: SignedInRequest, import_id: int) -> HttpResponse:
    source = published_import(import_id)
    prefer(source, by=request.user)
    told = _("The suggestions of %s are now preferred. Batches that are already made keep theirs.")
    messages.success(request, told % source)
    return redirect("import", source.lexicon.slug)
