from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class Candidate:
    """A word on its way into a lexicon, from a file or a generator."""

    word: str
    pos: str = ""
    sense: str = ""
    gloss: str = ""
    frequency: int | None = None
    examples: Sequence[str] = ()
    synonyms: Sequence[str] = ()
    raw: float | None = None
    scaled: float | None = None
    folded: int | None = None
    note: str = ""
    line: int = 0
    unconfirmed: bool = False  # the file itself calls the score a suggestion

    @property
    def adoptable(self) -> int | None:
        """The score that an import told to accept scores may accept."""
        return None if self.unconfirmed else self.folded


@dataclass(slots=True)
class Rejection:
    """A row that could not be used."""

    line: int
    reason: str
    cells: Sequence[str] = ()
