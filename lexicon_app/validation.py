from collections.abc import Collection
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model

from tarazu_core.errors import TarazuError

M = TypeVar("M", bound=Model)


def check_valid(record: Model, exclude: Collection[str] = ()) -> None:
    """Refuse with the model's own messages, whichever interface the values came by."""
    try:
        record.full_clean(exclude)
    except ValidationError as invalid:
        raise TarazuError(" ".join(dict.fromkeys(invalid.messages))) from invalid


def save_valid(record: M) -> M:
    check_valid(record)
    record.save()
    return record
