from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.batches.models import Batch
from lexicon_app.models import User


class Round(models.Model):
    """One try at the gate. Nothing here changes once it is judged.

    `report` holds `statistics`; `words`, each with `id`, `word`, `pos`, `sense`, `suggestion`,
    `match`, and the `score`, `flag` and `comment` of `linguist` and `expert`; `pooled`, over this
    round and the earlier ones; `revised`, the unsampled words changed in this round; and `redrawn`,
    the sampled words that were in an earlier sample. Read `words` through annotation.blindness.
    """

    class Outcome(models.TextChoices):
        ACCEPTED = "accepted", _("Passed")
        RETURNED = "returned", _("Returned")
        HELD = "held", _("Held")

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    sample = models.JSONField()  # entry ids
    sample_size = models.PositiveIntegerField()
    threshold = models.DecimalField(max_digits=4, decimal_places=1)
    least_kappa = models.DecimalField(max_digits=3, decimal_places=2)
    judged_at = models.DateTimeField(null=True)
    linguist = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expert = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    matches = models.PositiveIntegerField(null=True)
    passed = models.BooleanField(null=True)  # it reached the threshold; a low κ may still hold it
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    report = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["batch", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return gettext("Round %d") % self.number

    def get_absolute_url(self) -> str:
        return reverse("round-report", args=[self.batch_id, self.number])

    @property
    def agreement(self) -> float | None:
        return None if self.matches is None else self.matches / self.sample_size
