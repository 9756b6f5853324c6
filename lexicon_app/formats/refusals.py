"""The limits on a file, and the questions that a file can leave open."""

from collections.abc import Sequence
from pathlib import Path

from lexicon_app.errors import TarazuError
from lexicon_app.translation import gettext, ngettext

MEGABYTE = 1024 * 1024
MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 40_000_000


class Unsettled(TarazuError):
    """The file can be read in several ways. `option` names the setting that would settle it."""

    def __init__(self, message: str, option: str, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.option, self.choices = option, choices


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TarazuError(
            gettext("The file is larger than the limit of %(limit)s MB. Split it into parts.")
            % {"limit": MAX_BYTES // MEGABYTE}
        )


def check_extent(rows: int = 1, columns: int = 1, cells: int = 0) -> None:
    cells = cells or rows * columns
    if rows > MAX_ROWS:
        raise _too_many(ngettext("%(count)s row", "%(count)s rows", rows), rows, MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise _too_many(
            ngettext("%(count)s column", "%(count)s columns", columns), columns, MAX_COLUMNS
        )
    if cells > MAX_CELLS:
        raise _too_many(ngettext("%(count)s cell", "%(count)s cells", cells), cells, MAX_CELLS)


def _too_many(things: str, count: int, limit: int) -> TarazuError:
    extent = things % {"count": f"{count:,}"}
    return TarazuError(
        gettext(
            "The file spans %(extent)s, and the limit is %(limit)s. Remove what is not needed, or "
            "split it into parts."
        )
        % {"extent": extent, "limit": f"{limit:,}"}
    )


def read_within_limit(path: Path) -> bytes:
    """The file that a command was given."""
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # a pipe has no size
    except OSError as failure:
        raise TarazuError(f"{path} cannot be read: {failure.strerror}.") from None


def name_of(path: Path) -> str:
    """A file's name as storable text, whatever bytes the system holds it in."""
    return path.name.encode(errors="surrogateescape").decode(errors="replace")
