from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model

from tarazu_core.errors import TarazuError

M = TypeVar("M", bound=Model)


def save_valid(record: M) -> M:
    """Save it, or refuse with the model's own messages, whichever interface the values came by."""
    try:
        record.full_clean()
    except ValidationError as invalid:
        raise TarazuError(" ".join(dict.fromkeys(invalid.messages))) from invalid
    record.save()
    return record
