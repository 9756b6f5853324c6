import io
from collections.abc import Iterator
from typing import IO, Any

from django.db import models

PART_SIZE = 2**20


class StoredFile(models.Model):
    name = models.CharField(max_length=255)
    size = models.BigIntegerField(default=0)
    by = models.ForeignKey("User", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def chunks(self) -> Iterator[bytes]:
        for part_id in self.parts.order_by("id").values_list("id", flat=True):
            yield bytes(FilePart.objects.values_list("data", flat=True).get(pk=part_id))

    def read(self) -> bytes:
        return b"".join(self.chunks())

    def open(self) -> IO[bytes]:
        """The content as a file that fetches only the parts that are read."""
        return io.BufferedReader(_PartReader(self), 1 << 16)


class FilePart(models.Model):
    """Files are written in parts, so that a large one never holds SQLite's write lock for long."""

    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"part of {self.file}"


class _PartReader(io.RawIOBase):
    def __init__(self, file: StoredFile) -> None:
        self.size, self.position = file.size, 0
        self.part_ids = list(file.parts.order_by("id").values_list("id", flat=True))
        self.held, self.data = -1, b""

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = max(0, (0, self.position, self.size)[whence] + offset)
        return self.position

    def readinto(self, buffer: Any) -> int:
        if self.position >= self.size:
            return 0
        part, start = divmod(self.position, PART_SIZE)
        if part != self.held:
            parts = FilePart.objects.values_list("data", flat=True)
            self.held, self.data = part, bytes(parts.get(pk=self.part_ids[part]))
        found = self.data[start : start + len(buffer)]
        buffer[: len(found)] = found
        self.position += len(found)
        return len(found)
