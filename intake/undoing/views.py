from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from drf_spectacular.utils import extend_schema
from rest_framework.response import Response
from rest_framework.views import APIView

from intake.imports.views import published_import
from intake.undoing.services import undo_now_or_later
from lexicon_app.jobs.api import JobSerializer
from lexicon_app.people.access import Rule, SignedInCall, SignedInRequest, supervisors


@supervisors
@require_POST
def undo(request: SignedInRequest, import_id: int) -> HttpResponse:
    source = published_import(import_id)
    if job := undo_now_or_later(source, by=request.user):
        return redirect(job)
    messages.success(request, _("The import of %s is undone.") % source)
    return redirect("import", source.lexicon.slug)


class Undo(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(request=None, responses={204: None, 202: JobSerializer})
    def post(self, request: SignedInCall, import_id: int) -> Response:
        """Undo an import whose entries are untagged. A large one is answered with a job."""
        job = undo_now_or_later(published_import(import_id), by=request.user)
        return Response(JobSerializer(job).data, 202) if job else Response(status=204)
