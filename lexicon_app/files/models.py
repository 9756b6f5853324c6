from collections.abc import Iterator

from django.db import models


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


class FilePart(models.Model):
    """Files are written in parts, so that a large one never holds SQLite's write lock for long."""

    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"part of {self.file}"
