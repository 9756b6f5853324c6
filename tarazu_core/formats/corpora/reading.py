"""Labelled texts from a table, a folder or a zip."""

import posixpath
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from tarazu_core.errors import TarazuError
from tarazu_core.formats.corpora.columns import has_label_for_heading, label_column, text_column
from tarazu_core.formats.corpora.folders import Files, files_in_zip
from tarazu_core.formats.corpora.labels import label_meanings
from tarazu_core.formats.decoding import decode, detect_encoding
from tarazu_core.formats.refusals import Unsettled, check_rejected
from tarazu_core.formats.tables import TableOptions, read_table
from tarazu_core.formats.values import plain, read_number

LONGEST_TEXT = 1_000_000
_TOTALS = {"total", "sum", "grand total", "میزان"}
_IS_TOTAL = "It was taken for the total of the rows above."
_IS_TITLE = "It was taken for a title or a comment."
_IS_ASTRAY = "It is not in a folder named after a label."
_NO_DATA = (_IS_TOTAL, _IS_TITLE, _IS_ASTRAY)


@dataclass(frozen=True, kw_only=True)
class CorpusOptions(TableOptions):
    """What a person settles about a file of texts."""

    text_column: str = ""
    label_column: str = ""
    labels: str = ""
    skip_rejected: bool = False  # store the good rows, however many are bad


class Written(NamedTuple):
    """A text and its label as the file has them. In a folder, `line` counts the files."""

    line: int
    text: str
    label: str
    fault: str = ""
    file: str = ""


@dataclass
class CorpusReading:
    texts: list[str] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    rejected: list[dict[str, Any]] = field(default_factory=list)
    meanings: dict[str, int] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)  # of the text and the label, in words


def read_corpus(data: bytes, name: str, choices: CorpusOptions) -> CorpusReading:
    files = files_in_zip(data)
    if files is None:
        return _read_table(data, name, choices)
    return read_files(files, choices)


def read_files(files: Files, choices: CorpusOptions) -> CorpusReading:
    """Each file is a text, labelled by its folder. A lone file is taken for a packed table."""
    if len(files) == 1:
        [(path, data)] = files.items()
        return _read_table(data, path.name, choices)
    written = []
    parents = {path.parent for path in files}
    top = PurePosixPath(posixpath.commonpath(list(parents)))
    for number, path in enumerate(sorted(files), 1):
        text, fault = "", ""
        if not path.parent.name or (len(parents) > 1 and path.parent == top):
            fault = _IS_ASTRAY
        try:
            text = decode(files[path], choices.encoding or detect_encoding(files[path])).strip()
        except TarazuError as refusal:
            fault = str(refusal)
        written.append(Written(number, text, path.parent.name, fault, str(path)))
    return _checked(sort_out(written, choices.labels), choices)


def _read_table(data: bytes, name: str, choices: CorpusOptions) -> CorpusReading:
    table = read_table(data, name, choices)
    label = label_column(table, choices.label_column)
    if not choices.column_names and not choices.header and has_label_for_heading(table, label):
        table = read_table(data, name, replace(choices, header="no"))
    text = text_column(table, choices.text_column, besides=label)
    if text == label:
        raise Unsettled("The texts and the labels cannot be the same column.", "text-column")
    too_long = "The row has more cells than the others. Put the text in quotation marks."
    written = [
        Written(line, cells[text], cells[label], too_long if len(cells) > table.width else "")
        for line, cells in table.rows
    ]
    if {"id", "annotator", "annotation_id"} <= set(table.header or ()):
        written = _by_majority(written, [row.cells[table.column("id")] for row in table.rows])
    if plain(written[-1].text[:20]) in _TOTALS and read_number(written[-1].label) is not None:
        written[-1] = written[-1]._replace(fault=_IS_TOTAL)
    written += [Written(line, " ".join(cells), "", _IS_TITLE) for line, cells in table.skipped]
    column = table.header[label] if table.header else ""
    is_vouched_for = choices.label_column and "neg" not in column.lower()
    reading = sort_out(sorted(written), choices.labels, "" if is_vouched_for else column)
    reading.columns = {"text": table.describe(text), "label": table.describe(label)}
    return _checked(reading, choices)


def _by_majority(written: list[Written], tasks: list[str]) -> list[Written]:
    """Label Studio has a row for each annotator of a text. The text takes its commonest label."""
    by_task = defaultdict(list)
    for task, each in zip(tasks, written, strict=True):
        by_task[task, each.text].append(each)
    merged = []
    for rows in by_task.values():
        first, *others = Counter(row.label for row in rows if row.label).most_common() or [("", 0)]
        is_tie = others and others[0][1] == first[1]
        fault = "Its annotators are evenly divided." if is_tie else rows[0].fault
        merged.append(rows[0]._replace(label=first[0], fault=fault))
    return merged


def _checked(reading: CorpusReading, choices: CorpusOptions) -> CorpusReading:
    if not choices.skip_rejected:
        bad = [(r["line"], r["reason"]) for r in reading.rejected if r["reason"] not in _NO_DATA]
        check_rejected(bad, len(reading.texts) + len(bad))
    return reading


def sort_out(written: list[Written], stated_labels: str = "", column: str = "") -> CorpusReading:
    """Tell the texts that can be used from those that cannot."""
    labels = Counter(each.label for each in written if each.label and not each.fault)
    reading = CorpusReading(meanings=label_meanings(labels, stated_labels, column))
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
            f"None of the labels ({seen}) is known. Say what they mean, as in "
            "good=positive, bad=negative.",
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
