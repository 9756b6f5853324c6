"""The ways in which a batch is tagged and its tags become scores."""

from annotation.models import Batch
from annotation.protocols.base import Protocol
from annotation.protocols.gate import Gate
from annotation.protocols.panel import Panel

PROTOCOLS: dict[str, Protocol] = {"gate": Gate(), "panel": Panel()}


def protocol_of(batch: Batch) -> Protocol:
    return PROTOCOLS[batch.protocol]
