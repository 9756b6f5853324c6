from django.db import models

from lexicon_app.models import Import, Lexicon


class Fit(models.Model):
    """What the regression made of a lexicon. It goes when its import is undone."""

    source = models.OneToOneField(Import, models.CASCADE, related_name="+")
    # Each entry's id and its estimate, which never depends on that word's own accepted score.
    estimates = models.JSONField(default=dict)
    accepted = models.PositiveIntegerField(default=0)  # how many scores it learned from
    relearns = models.BooleanField(default=False)  # after each accepted batch
    learned_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return str(self.source)


def fits_of(lexicon: Lexicon) -> models.QuerySet[Fit]:
    """The newest first. The estimates are read only when they are used."""
    fits = Fit.objects.filter(source__lexicon=lexicon, source__published_at__isnull=False)
    return fits.select_related("source").defer("estimates", "source__details").order_by("-source")
