from dataclasses import dataclass

NO_COLUMN = "none"


@dataclass(frozen=True)
class Options:
    """What a person settles about a file. Whatever is left empty is found from the file."""

    word_column: str = ""  # like the next three: a name, a number from 1, or NO_COLUMN
    score_column: str = ""
    pos_column: str = ""
    frequency_column: str = ""
    scale: str = ""  # MIN:MAX
    polarity: str = ""  # "positive" or "negative": the sign of every word in the file
    sheet: str = ""
    encoding: str = ""
    separator: str = ""
    header: str = ""  # "yes" or "no"
