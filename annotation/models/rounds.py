"""A batch's rounds, and who is credited with each."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.models.batches import GATE, PANEL, Batch, SeatRole
from lexicon_app.lexicons.models import Match
from lexicon_app.models import User


class RoundQuerySet(models.QuerySet["Round"]):
    def judged(self) -> "RoundQuerySet":
        return self.exclude(judged_at=None)

    def of_gates(self) -> "RoundQuerySet":
        return self.filter(batch__protocol=GATE)

    def of_panels(self) -> "RoundQuerySet":
        return self.filter(batch__protocol=PANEL)


class Round(models.Model):
    """One try at the gate, or by a panel. Nothing here changes once it is judged.

    protocols.gate_report and protocols.panel give the shapes of `report`. Read its words through
    annotation.blindness.
    """

    class Outcome(models.TextChoices):
        ACCEPTED = "accepted", _("Passed")
        RETURNED = "returned", _("Returned")
        HELD = "held", _("Held")

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    sample = models.JSONField()  # entry ids
    sample_size = models.PositiveIntegerField()
    # The limits when the round opened. Those of the other protocol are 0.
    threshold = models.DecimalField(max_digits=4, decimal_places=1, default=0)
    least_kappa = models.DecimalField(max_digits=3, decimal_places=2, default=0)
    least_alpha = models.DecimalField(max_digits=4, decimal_places=3, default=0)
    match_rule = models.CharField(
        max_length=5, choices=Match, default=Match.EXACT, db_default=Match.EXACT
    )
    judged_at = models.DateTimeField(null=True)
    matches = models.PositiveIntegerField(null=True)
    passed = models.BooleanField(null=True)  # it reached the threshold; a low κ may still hold it
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    report = models.JSONField(default=dict)

    objects = RoundQuerySet.as_manager()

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


class Credit(models.Model):
    """One person's part in a judged round: the sampled words that they tagged themselves."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="credits")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    role = models.CharField(max_length=8, choices=SeatRole)
    words = models.PositiveIntegerField()
    matches = models.PositiveIntegerField()

    class Meta:
        ordering = ["-role", "-words", "user_id"]

    def __str__(self) -> str:
        return f"{self.user}: {self.matches} of {self.words}"
