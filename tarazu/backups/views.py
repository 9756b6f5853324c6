import tempfile
from contextlib import ExitStack

from django.conf import settings
from django.http import FileResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from annotation.blindness import is_blind_anywhere
from lexicon_app.models import User
from lexicon_app.people.access import SignedInRequest, supervisors
from tarazu.backups.archive import backup_name, write_backup
from tarazu_core.errors import NotAllowed


@supervisors
def backups(request: SignedInRequest) -> HttpResponseBase:
    if request.method == "POST":
        return _download(request.user)
    return render(request, "tarazu/backups.html", {"is_blind": is_blind_anywhere(request.user)})


def _download(user: User) -> FileResponse:
    if is_blind_anywhere(user):
        raise NotAllowed(
            _("You are tagging in a batch that is still open, and a backup holds both sides' tags.")
        )
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))
        write_backup(file)
        on_failure.pop_all()  # the response closes it
    file.seek(0)
    return FileResponse(
        file, as_attachment=True, filename=backup_name(), content_type="application/zip"
    )
