"""Opening a round. The caller holds the batch's lock, and saves the batch."""

from random import SystemRandom

from annotation.gate.sampling import draw
from annotation.models import Batch


def open_round(batch: Batch) -> None:
    batch.round += 1
    batch.linguist_submitted = batch.linguist_id is None
    batch.expert_submitted = batch.expert_id is None
    if batch.expert_id is None:
        return
    members = batch.items.values_list("entry_id", "entry__pos")
    sample = draw(members.filter(sampled_in=None), batch.sample_size, SystemRandom())
    if lacking := batch.sample_size - len(sample):
        # Only a supervisor can send back a batch that has run out of fresh words.
        sample += draw(members.exclude(sampled_in=None), lacking, SystemRandom())
    batch.items.filter(entry__in=sample).update(sampled_in=batch.round, judged=False)
    batch.rounds.create(
        number=batch.round,
        sample=sorted(sample),
        sample_size=len(sample),
        threshold=batch.lexicon.threshold,
        least_kappa=batch.lexicon.least_kappa,
    )


def send_back(batch: Batch) -> None:
    batch.state = Batch.State.RETURNED
    open_round(batch)
