from contextlib import suppress
from datetime import timedelta
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.db import DatabaseError
from django.utils import timezone

from lexicon_app.files.models import PART_SIZE, FilePart, StoredFile
from lexicon_app.people.access import require_supervisor
from lexicon_app.people.models import User
from tarazu_core.formats.refusals import check_size

KEPT_FOR = timedelta(days=7)


def keep_file(name: str, content: IO[bytes], *, by: User | None) -> StoredFile:
    stored = StoredFile.objects.create(name=name[-255:], by=by)
    try:
        while data := content.read(PART_SIZE):
            FilePart.objects.create(file=stored, data=data)
            stored.size += len(data)
        stored.save(update_fields=["size"])
    except BaseException:
        with suppress(DatabaseError):  # then it is cleared with the old files
            stored.delete()
        raise
    return stored


def keep_upload(upload: UploadedFile, *, by: User) -> StoredFile:
    require_supervisor(by)
    check_size(upload.size or 0)
    return keep_file(upload.name or "", upload, by=by)


def clear_old_files() -> None:
    """An upload is needed until its job is done, and a result until it is downloaded."""
    for stored in StoredFile.objects.filter(created_at__lt=timezone.now() - KEPT_FOR):
        for part in stored.parts.only("pk"):
            part.delete()  # each in a short write of its own
        stored.delete()
