from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from lexicon_app.models import User

MOST_LEXICONS = MOST_CORPORA = 12


class Tables(models.Model):
    """Figures that stay as they are, whatever becomes of their lexicons, corpora and runs."""

    figures = models.JSONField()
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "tables"

    def __str__(self) -> str:
        lexicons, corpora = (
            ", ".join(each["name"] for each in self.figures[part])
            for part in ("lexicons", "corpora")
        )
        return _("%(lexicon)s on %(corpus)s") % {"lexicon": lexicons, "corpus": corpora}

    def get_absolute_url(self) -> str:
        return reverse("tables", args=[self.pk])

    def summary(self) -> dict[str, Any]:
        """What the API reports."""
        return {"id": self.pk} | self.figures
