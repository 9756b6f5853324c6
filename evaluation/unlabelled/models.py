from django.db import models

from lexicon_app.models import Lexicon, StoredFile


class ScoredFile(models.Model):
    """The result of scoring a file, waiting to be downloaded by the person who asked for it."""

    file = models.OneToOneField(StoredFile, models.CASCADE, related_name="+")
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.file)
