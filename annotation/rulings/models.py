from django.db import models

from annotation.batches.models import Batch
from lexicon_app.models import Entry, Score, User


class Ruling(models.Model):
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="rulings")
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="rulings")
    score = models.SmallIntegerField(choices=Score, null=True)  # None: it is to have no score
    comment = models.TextField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    own_batch = models.BooleanField(default=False)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.entry}: {self.score}"
