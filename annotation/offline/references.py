"""The code on each row that ties it to its word, and to the answer that it started from."""

import hashlib
import re
from typing import NamedTuple
from uuid import UUID, uuid4

_CODE = re.compile(
    r"([TU])(\d{1,15})-(\d{1,4})-(\d{1,15})-(\d{1,15})-([0-9a-f]{8})-([0-9a-f]{32}|new)"
)


class Reference(NamedTuple):
    batch: int
    round: int
    person: int
    item: int  # not the entry's id, which would tell a hidden check from the batch's own words
    sheet: str  # tells one download from another
    replaces: UUID | None
    # Edition T has the entry's id for `item`, and did not say that a contest needs a reason.
    edition: str = "U"

    def __str__(self) -> str:
        parts = [*self[:5], self.replaces.hex if self.replaces else "new"]
        return self.edition + "-".join(map(str, parts))

    def new_request_id(self) -> UUID:
        """Random, but recognisably this row's: a sheet may be uploaded again as work goes on."""
        return UUID(bytes=self._mark() + uuid4().bytes[8:])

    def gave(self, request_id: UUID | None) -> bool:
        return request_id is not None and request_id.bytes.startswith(self._mark())

    def _mark(self) -> bytes:
        return hashlib.sha256(str(self).encode()).digest()[:8]


def read_reference(cell: str) -> Reference | None:
    if not (parts := _CODE.fullmatch(cell)):
        return None
    batch, round_number, person, item = map(int, parts.groups()[1:5])
    replaces = None if parts[7] == "new" else UUID(parts[7])
    return Reference(batch, round_number, person, item, parts[6], replaces, edition=parts[1])
