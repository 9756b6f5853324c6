from django.db import models

from lexicon_app.lexicons.models import LONGEST_SPELLING


class Correction(models.Model):
    """A supervisor's Urdu for a Roman word, which holds throughout one corpus."""

    corpus = models.ForeignKey("Corpus", models.CASCADE, related_name="corrections", db_index=False)
    roman = models.CharField(max_length=LONGEST_SPELLING)  # a match key
    urdu = models.CharField(max_length=LONGEST_SPELLING)
    by = models.ForeignKey(
        "lexicon_app.User", models.PROTECT, null=True, blank=True, related_name="+"
    )
    made_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus", "roman"], name="one_correction_per_word")
        ]

    def __str__(self) -> str:
        return f"{self.roman} → {self.urdu}"
