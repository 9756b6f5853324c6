"""Django looks for an app's models and signal receivers here."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from annotation.models import Batch
from intake.meaning.models import Fit

__all__ = ["Fit"]


@receiver(post_save, sender=Batch)
def relearn_after_acceptance(instance: Batch, **signal: Any) -> None:
    """Batches know nothing of generators, which are in the package above theirs."""
    from intake.meaning.learning import start_relearning  # it needs every model to be loaded

    if instance.state == Batch.State.ACCEPTED:
        start_relearning(instance.lexicon)
