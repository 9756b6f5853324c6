"""What the evaluation commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexicon_app.errors import TarazuError
from lexicon_app.formats.refusals import Unsettled, check_size


def read_file(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise TarazuError(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def refusals_naming_options() -> Iterator[None]:
    try:
        yield
    except Unsettled as question:
        raise TarazuError(f"{question} Use --{question.option}.") from None
