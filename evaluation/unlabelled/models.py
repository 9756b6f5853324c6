from django.db import models
from django.urls import reverse

from lexicon_app.models import Lexicon, StoredFile


class ScoredFile(models.Model):
    """The result of scoring a file, waiting to be downloaded by the person who asked for it."""

    file = models.OneToOneField(StoredFile, models.CASCADE, related_name="+")
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="+")
    column = models.CharField(max_length=100, default="")  # of the texts, in words

    def __str__(self) -> str:
        return str(self.file)

    def get_absolute_url(self) -> str:
        return reverse("api-scored-file", args=[self.pk])
