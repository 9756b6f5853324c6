from dataclasses import dataclass

from tarazu_core.formats.tables import TableOptions

TWO_COLUMNS = ("marks", "votes", "strengths")


@dataclass(frozen=True, kw_only=True)
class LexiconOptions(TableOptions):
    """What a person settles about a lexicon file."""

    word_column: str = ""  # like each column: a name, a number from 1, or "none"
    score_column: str = ""
    pos_column: str = ""
    frequency_column: str = ""
    positive_column: str = ""
    negative_column: str = ""
    two_columns: str = ""  # what the positive and the negative column hold: one of TWO_COLUMNS
    scale: str = ""  # MIN:MAX
    labels: str = ""  # as in "0=negative, 1=neutral, 2=positive"
    polarity: str = ""  # "positive" or "negative": the sign of every word in the file
    skip_rejected: bool = False  # import the good rows, however many are bad
