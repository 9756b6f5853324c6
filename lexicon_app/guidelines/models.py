from django.db import models


class Guidelines(models.Model):
    """One version of a lexicon's guidelines. A version is never edited."""

    lexicon = models.ForeignKey("Lexicon", models.CASCADE, related_name="guidelines")
    version = models.PositiveIntegerField()
    # As in lexicons/default_guidelines.py.
    # A rule keeps its number for good, since checks and comments cite it.
    rules = models.JSONField()
    author = models.ForeignKey("User", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lexicon", "version"], name="one_text_per_version")
        ]

    def __str__(self) -> str:
        return f"{self.lexicon}, version {self.version}"
