from django.db import models

from annotation.models import Batch
from evaluation.corpora.models import Corpus


class Review(models.Model):
    """A batch whose words were chosen on a corpus. Later runs on that corpus say so."""

    batch = models.OneToOneField(Batch, models.CASCADE, related_name="+")
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.batch} from {self.corpus}"
