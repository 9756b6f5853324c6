"""Says how a file was understood, so that a wrong guess is seen and nothing is dropped unsaid."""

from collections import Counter
from collections.abc import Iterator

from lexicon_app.formats.folding import OWN_SCALE
from lexicon_app.formats.headings import known_names
from lexicon_app.formats.lexicons.columns import ROLE_NAMES
from lexicon_app.formats.lexicons.reading import Reading
from lexicon_app.formats.word_classes import read_pos
from lexicon_app.languages import Language
from lexicon_app.translation import gettext


def notes_on(reading: Reading, language: Language) -> list[str]:
    about_the_file = [*_on_the_file(reading), *_on_columns(reading)]
    return [*about_the_file, *_on_scores(reading), *_on_words(reading, language)]


def _on_the_file(reading: Reading) -> Iterator[str]:
    table = reading.table
    if reading.format:
        yield gettext("The file is in the %(format)s format.") % {"format": reading.format}
    if others := [f"“{name}”" for name in table.sheets if name != table.sheet]:
        yield gettext("Sheet “%(sheet)s” was read, and not %(others)s.") % {
            "sheet": table.sheet,
            "others": ", ".join(others),
        }
    if table.encoding and not table.encoding.lower().startswith("utf"):
        words = (word for word in reading.candidates if not word.word.isascii())
        if word := next(words, None):
            yield gettext(
                "The file was read as %(encoding)s. Check that “%(word)s” on line %(line)s looks "
                "right; if not, name the encoding."
            ) % {"encoding": table.encoding, "word": word.word[:40], "line": word.line}
    if table.skipped:
        line, cells = table.skipped[0]
        yield gettext(
            "Titles and comments left out: %(count)s, from line %(line)s (“%(text)s”)."
        ) % {
            "count": f"{len(table.skipped):,}",
            "line": line,
            "text": " ".join(cells).strip()[:40],
        }


def _on_columns(reading: Reading) -> Iterator[str]:
    table, columns = reading.table, reading.columns
    if table.header and not reading.format and not known_names(table.header):
        yield gettext("“%(names)s” was read as the column names, not as a word.") % {
            "names": ", ".join(table.header)[:60]
        }
    if table.width > 1:
        used = (
            gettext("the %(role)s is %(column)s")
            % {"role": gettext(name), "column": table.describe(columns[role])}
            for role, name in ROLE_NAMES.items()
            if role in columns
        )
        yield gettext("Of the columns, %(roles)s.") % {"roles": "; ".join(used)}
    elif table.header:
        yield gettext("“%(heading)s” was read as the heading of the list.") % {
            "heading": table.header[0]
        }
    if unused := [at for at in reading.unused if table.sample(at)]:
        yield gettext("Not used: %(columns)s.") % {"columns": table.describe(*unused)}


def _on_scores(reading: Reading) -> Iterator[str]:
    folded = Counter(word.folded for word in reading.candidates)
    if set(folded) == {None}:
        yield gettext(
            "The file gives no scores. If all its words have one sign, give its polarity."
        )
        return
    if reading.polarity == "positive":
        yield gettext("Every word counts as positive.")
    elif reading.polarity == "negative":
        yield gettext("Every word counts as negative.")
    if reading.scale and reading.scale != OWN_SCALE:
        yield gettext("The scores were read on the scale %(scale)s and folded to −2..+2.") % {
            "scale": reading.scale
        }
    elif reading.scale and not reading.polarity and not folded[-1] + folded[-2]:
        yield gettext(
            "No score is negative, and 0 was read as neutral. If it is not, give the scale."
        )
    if folded[None]:
        yield gettext("Words with no score: %(count)s.") % {"count": f"{folded[None]:,}"}
    if unconfirmed := sum(word.folded != word.adoptable for word in reading.candidates):
        yield gettext(
            "Scores whose status is “suggested” or “flagged”, which are never adopted: %(count)s. "
            "To adopt them, delete the status column."
        ) % {"count": f"{unconfirmed:,}"}


def _on_words(reading: Reading, language: Language) -> Iterator[str]:
    if (at := reading.columns.get("pos")) is not None:
        tags = Counter(cells[at] for _, cells in reading.table.rows)
        if unknown := [tag for tag, _ in tags.most_common() if tag and read_pos(tag) is None]:
            listed = ", ".join(f"“{tag[:20]}”" for tag in unknown[:5])
            yield gettext("Unknown parts of speech, stored as not given: %(listed)s.") % {
                "listed": listed
            }
    sample = [word.word for word in reading.candidates[:: len(reading.candidates) // 200 + 1]]
    right_to_left = sum(
        any("\u0590" <= letter <= "\u08ff" or "\ufb50" <= letter <= "\ufefc" for letter in word)
        for word in sample
    )
    if (right_to_left > len(sample) / 2) != (language.direction == "rtl"):
        yield gettext(
            "Most words are not in the script of %(language)s. Check the language and the column."
        ) % {"language": language}
