"""The limits on a file, and the questions that a file can leave open."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tarazu_core.errors import TarazuError

MEGABYTE = 1024 * 1024
MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 40_000_000
LONGEST_ROW = 20_000_000  # characters, in a file that is read row by row


class Unsettled(TarazuError):
    """The file can be read in several ways. `option` names the setting that would settle it."""

    def __init__(self, message: str, option: str, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.option, self.choices = option, choices


def check_rejected(rejected: Sequence[tuple[int, str]], rows: int) -> None:
    """Ask before more than a tenth of the rows are left out: the file may have been misread.

    `rejected` has each one's line and cause. One bad row alone says nothing about the reading.
    """
    if len(rejected) > max(1, rows / 10):
        line, cause = rejected[0]
        raise Unsettled(
            f"{len(rejected):,} of the {rows:,} rows cannot be used, so the file may have been "
            f"misread. Line {line}: {cause} Check the columns and the separator, or choose to skip "
            "the rejected rows.",
            "skip-rejected",
        )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TarazuError(
            f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. Split it into parts."
        )


def check_extent(rows: int = 1, columns: int = 1, cells: int = 0) -> None:
    for things, count, limit in (
        ("rows", rows, MAX_ROWS),
        ("columns", columns, MAX_COLUMNS),
        ("cells", cells or rows * columns, MAX_CELLS),
    ):
        if count > limit:
            raise TarazuError(
                f"The file spans {count:,} {things} or more, and the limit is {limit:,}. Remove "
                "what is not needed, or split it into parts."
            )


def read_within_limit(path: Path) -> bytes:
    """The file that a command was given."""
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # a pipe has no size
    except OSError as failure:
        raise TarazuError(f"{path} cannot be read: {failure.strerror}.") from None


@contextmanager
def reopenable(path: Path) -> Iterator[Callable[[], IO[bytes]]]:
    """Opens the file that a command was given, as often as need be. A pipe is copied first."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            with path.open("rb") as file:
                if not path.is_file() or path.parent == Path("/dev"):
                    with (path := Path(folder, "piped")).open("wb") as copy:
                        shutil.copyfileobj(file, copy)
        except OSError as failure:
            raise TarazuError(f"{path} cannot be read: {failure.strerror}.") from None
        yield lambda: path.open("rb")


def name_of(path: Path) -> str:
    """A file's name as storable text, whatever bytes the system holds it in."""
    return path.name.encode(errors="surrogateescape").decode(errors="replace")
