from typing import IO

from lexicon_app.models import FilePart, StoredFile, User

PART_SIZE = 2**20


def keep_file(name: str, content: IO[bytes], *, by: User | None) -> StoredFile:
    stored = StoredFile.objects.create(name=name[-255:], by=by)
    try:
        while data := content.read(PART_SIZE):
            FilePart.objects.create(file=stored, data=data)
            stored.size += len(data)
        stored.save(update_fields=["size"])
    except BaseException:
        stored.delete()
        raise
    return stored
