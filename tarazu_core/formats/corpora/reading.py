"""Labelled texts from a table, a folder or a zip."""

import posixpath
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from tarazu_core.errors import TarazuError
from tarazu_core.formats.corpora.columns import has_label_for_heading, label_column, text_column
from tarazu_core.formats.corpora.folders import Files, files_in_zip
from tarazu_core.formats.corpora.label_names import label_meanings
from tarazu_core.formats.decoding import decode, detect_encoding
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.tables import read_table
from tarazu_core.formats.values import plain, read_number

LONGEST_TEXT = 1_000_000
_TOTALS = {"total", "sum", "grand total", "میزان"}


@dataclass(frozen=True)
class Choices:
    """What the user says about a file. Whatever is left empty is found from the file."""

    text_column: str = ""
    label_column: str = ""
    labels: str = ""
    encoding: str = ""
    sheet: str = ""

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> "Choices":
        """From the fields of a form, a request or a command line."""
        return cls(**{each.name: values.get(each.name) or "" for each in fields(cls)})


class Written(NamedTuple):
    """A text and its label as the file has them. In a folder, `line` counts the files."""

    line: int
    text: str
    label: str
    fault: str = ""
    file: str = ""


@dataclass
class Reading:
    texts: list[str] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    rejected: list[dict[str, Any]] = field(default_factory=list)
    meanings: dict[str, int] = field(default_factory=dict)


def read_corpus(data: bytes, name: str, choices: Choices) -> Reading:
    files = files_in_zip(data)
    if files is None:
        return _read_table(data, name, choices)
    return read_files(files, choices)


def read_files(files: Files, choices: Choices) -> Reading:
    """Each file is a text, labelled by its folder. A lone file is taken for a packed table."""
    if len(files) == 1:
        [(path, data)] = files.items()
        return _read_table(data, path.name, choices)
    written = []
    astray = "It is not in a folder named after a label."
    parents = {path.parent for path in files}
    top = PurePosixPath(posixpath.commonpath(list(parents)))
    for number, path in enumerate(sorted(files), 1):
        text, fault = "", ""
        if not path.parent.name or (len(parents) > 1 and path.parent == top):
            fault = astray
        try:
            text = decode(files[path], choices.encoding or detect_encoding(files[path])).strip()
        except TarazuError as refusal:
            fault = str(refusal)
        written.append(Written(number, text, path.parent.name, fault, str(path)))
    return sort_out(written, choices.labels)


def _read_table(data: bytes, name: str, choices: Choices) -> Reading:
    read = partial(read_table, data, name, choices.encoding or None, sheet=choices.sheet or None)
    table = read()
    label = label_column(table, choices.label_column)
    if has_label_for_heading(table, label):
        table = read(header=False)
    text = text_column(table, choices.text_column, besides=label)
    if text == label:
        raise Unsettled("The texts and the labels cannot be the same column.", "text-column")
    too_long = "The row has more cells than the others. Put the text in quotation marks."
    written = [
        Written(line, cells[text], cells[label], too_long if len(cells) > table.width else "")
        for line, cells in table.rows
    ]
    if plain(written[-1].text[:20]) in _TOTALS and read_number(written[-1].label) is not None:
        written[-1] = written[-1]._replace(fault="It was taken for the total of the rows above.")
    comment = "It was taken for a title or a comment."
    written += [Written(line, " ".join(cells), "", comment) for line, cells in table.skipped]
    return sort_out(sorted(written), choices.labels)


def sort_out(written: list[Written], stated_labels: str = "") -> Reading:
    """Tell the texts that can be used from those that cannot."""
    labels = Counter(each.label for each in written if each.label and not each.fault)
    reading = Reading(meanings=label_meanings(labels, stated_labels))
    for each in written:
        if reason := each.fault or _fault_of(each, reading.meanings):
            where = {"line": each.line} | ({"file": each.file} if each.file else {})
            reading.rejected.append(where | {"reason": reason, "text": each.text[:80]})
        else:
            reading.texts.append(each.text)
            reading.labels.append(reading.meanings[each.label])
            reading.lines.append(each.line)
    if labels and not reading.meanings:
        seen = ", ".join(f"“{label[:30]}”" for label, _ in labels.most_common(5))
        raise Unsettled(
            (
                f"None of the labels ({seen}) is known. Say what they mean, as in "
                "good=positive, bad=negative."
            ),
            "labels",
        )
    if not reading.texts:
        raise TarazuError(
            "No text has a label. Each needs one beside it, or a folder named after one."
        )
    return reading


def _fault_of(each: Written, meanings: dict[str, int]) -> str:
    if not each.text.strip("\ufeff\u200b\u200c\u200e\u200f "):
        return "The text is blank."
    if len(each.text) > LONGEST_TEXT:
        return f"The text is longer than {LONGEST_TEXT:,} characters."
    if not each.label:
        return "The text has no label."
    if each.label not in meanings:
        return f"“{each.label[:40]}” is not a known label."
    return ""
