from contextlib import suppress
from datetime import timedelta
from typing import IO

from django.db import DatabaseError
from django.db.models import Exists, OuterRef
from django.db.models.deletion import get_candidate_relations_to_delete
from django.utils import timezone

from lexicon_app.models import FilePart, StoredFile, User

PART_SIZE = 2**20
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


def clear_old_files() -> None:
    """Uploads are needed only until their job is done. A file that a model refers to stays."""
    old = StoredFile.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    for relation in get_candidate_relations_to_delete(StoredFile._meta):
        if (model := relation.related_model) is not FilePart:
            holders = model._base_manager.filter(**{relation.remote_field.name: OuterRef("pk")})  # type: ignore[union-attr]
            old = old.exclude(Exists(holders))
    for stored in old:
        for part in stored.parts.only("pk"):
            part.delete()  # each in a short write of its own
        stored.delete()
