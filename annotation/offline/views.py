from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.batches.access import batch_for, own_seat
from annotation.models import Batch
from annotation.offline.uploads import Outcome, upload_answers
from annotation.offline.workbook import workbook_for
from lexicon_app.models import User
from lexicon_app.people.access import SignedInRequest, taggers
from lexicon_app.web.forms import posted, refusals_on
from lexicon_app.web.responses import download
from tarazu_core.errors import TarazuError
from tarazu_core.formats.refusals import MEGABYTE

LARGEST_SHEET = 10 * MEGABYTE  # the largest batch fills a fraction of this


class SheetForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Your filled-in sheet"))


def sheet_download(batch: Batch, user: User) -> StreamingHttpResponse:
    name = f"{batch.lexicon.slug}-batch-{batch.number}-round-{batch.round}.xlsx"
    return download(name, [workbook_for(batch, user)])


def sheet_upload(batch: Batch, file: UploadedFile, user: User) -> Outcome:
    if (file.size or 0) > LARGEST_SHEET:
        raise TarazuError(_("A sheet may have up to %d MB.") % (LARGEST_SHEET // MEGABYTE))
    return upload_answers(batch, file.read(), file.name or "", by=user)


@taggers
def sheet(request: SignedInRequest, batch_id: int) -> StreamingHttpResponse:
    return sheet_download(batch_for(request.user, batch_id), request.user)


@taggers
def offline(request: SignedInRequest, batch_id: int) -> HttpResponse:
    batch = batch_for(request.user, batch_id)
    own_seat(batch, request.user)
    form, outcome = SheetForm(posted(request), request.FILES or None), None
    if form.is_valid():
        with refusals_on(form):
            outcome = sheet_upload(batch, form.cleaned_data["file"], request.user)
    context = {
        "lexicon": batch.lexicon,
        "batch": batch,
        "can_tag": batch.takes_tags_from(request.user),
        "form": form,
        "outcome": outcome,
    }
    return render(request, "annotation/offline/offline.html", context)
