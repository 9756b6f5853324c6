"""Says how a file was understood, so that a wrong guess is seen and nothing is dropped unsaid."""

from collections import Counter
from collections.abc import Iterator

from tarazu_core.formats.folding import OWN_SCALE
from tarazu_core.formats.headings import known_names
from tarazu_core.formats.lexicons.columns import ROLE_NAMES
from tarazu_core.formats.lexicons.reading import Reading
from tarazu_core.languages import Language


def notes_on(reading: Reading, language: Language) -> list[str]:
    about_the_file = [*_on_the_file(reading), *_on_columns(reading)]
    return [*about_the_file, *_on_scores(reading), *_on_words(reading, language)]


def _on_the_file(reading: Reading) -> Iterator[str]:
    table = reading.table
    if reading.format:
        yield f"The file is in the {reading.format} format."
    if others := [f"“{name}”" for name in table.sheets if name != table.sheet]:
        yield f"Sheet “{table.sheet}” was read, and not {', '.join(others)}."
    if table.encoding and not table.encoding.lower().startswith("utf"):
        words = (word for word in reading.candidates if not word.word.isascii())
        if word := next(words, None):
            yield (
                f"The file was read as {table.encoding}. Check that “{word.word[:40]}” on line "
                f"{word.line} looks right; if not, name the encoding."
            )
    if table.skipped:
        line, cells = table.skipped[0]
        yield (
            f"Titles and comments left out: {len(table.skipped):,}, from line {line} "
            f"(“{' '.join(cells).strip()[:40]}”)."
        )


def _on_columns(reading: Reading) -> Iterator[str]:
    table, columns = reading.table, reading.columns
    if table.header and not reading.format and not known_names(table.header):
        yield f"“{', '.join(table.header)[:60]}” was read as the column names, not as a word."
    if table.width > 1:
        used = (
            f"the {name} is {_described(reading, columns[role])}"
            for role, name in ROLE_NAMES.items()
            if role in columns
        )
        yield f"Of the columns, {'; '.join(used)}."
    elif table.header:
        yield f"“{table.header[0]}” was read as the heading of the list."
    if reading.unused:
        yield f"Not used: {table.describe(*reading.unused)}."


def _described(reading: Reading, column: int) -> str:
    """A column that was worked out from others is named by how that was done."""
    table = reading.table
    if table.header and column >= reading.own_width:
        return f"the {table.header[column]}"
    return table.describe(column)


def _on_scores(reading: Reading) -> Iterator[str]:
    folded = Counter(word.folded for word in reading.candidates)
    if set(folded) == {None}:
        yield "The file gives no scores. If all its words have one sign, give its polarity."
        return
    if reading.polarity == "positive":
        yield "Every word counts as positive."
    elif reading.polarity == "negative":
        yield "Every word counts as negative."
    if reading.scale and reading.scale != OWN_SCALE:
        yield f"The scores were read on the scale {reading.scale} and folded to −2..+2."
    if folded[None]:
        yield f"Words with no score: {folded[None]:,}."
    if unconfirmed := sum(word.folded != word.adoptable for word in reading.candidates):
        yield (
            "Scores whose status is “suggested” or “flagged”, which are never adopted: "
            f"{unconfirmed:,}. To adopt them, delete the status column."
        )


def _on_words(reading: Reading, language: Language) -> Iterator[str]:
    if reading.unknown_pos:
        listed = ", ".join(f"“{tag[:20]}”" for tag in reading.unknown_pos[:5])
        yield f"Unknown parts of speech, stored as not given: {listed}."
    sample = [word.word for word in reading.candidates[:: len(reading.candidates) // 200 + 1]]
    right_to_left = sum(
        any("\u0590" <= letter <= "\u08ff" or "\ufb50" <= letter <= "\ufefc" for letter in word)
        for word in sample
    )
    if (right_to_left > len(sample) / 2) != (language.direction == "rtl"):
        yield (
            f"Most words are not in the script of {language}. Check the language and the column."
        )
