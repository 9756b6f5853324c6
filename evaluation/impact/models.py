from django.db import models

from annotation.models import Batch, Release
from evaluation.corpora.models import Corpus
from lexicon_app.models import Lexicon


class Review(models.Model):
    """A batch whose words were chosen on a corpus. Later runs on that corpus say so."""

    batch = models.OneToOneField(Batch, models.CASCADE, related_name="+")
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.batch} from {self.corpus}"


def was_reviewed_against(lexicon: Lexicon, corpus: Corpus, release: Release | None = None) -> bool:
    accepted = Batch.objects.filter(lexicon=lexicon, state=Batch.State.ACCEPTED)
    if release:
        accepted = accepted.filter(closed_at__lte=release.created_at)
    return Review.objects.filter(batch__in=accepted, corpus__digest=corpus.digest).exists()
