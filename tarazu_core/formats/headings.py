"""What column names mean, and which row holds them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tarazu_core.formats.values import is_missing, plain, read_label, read_number
from tarazu_core.formats.word_classes import read_pos

_HEADINGS = {
    "word": "word, words, word1, term, terms, token, entry, spelling, phrase, lexeme, headword, "
    "keyword, emoji, emoticon, wort, mot, palabra, kata, lafz, alfaz, "
    "لفظ, الفاظ, کلمہ, کلمۃ, الکلمۃ, واژہ",
    "lemma": "lemma",
    "pos": "pos, pos1, part of speech, parts of speech, partofspeech, pos tag, postag, upos, "
    "word class, word type, wortart, قسم کلمہ, اقسام کلمہ, جزو کلام, اجزائے کلام, حصہ کلام",
    "class": "class, tag, type, category, قسم, زمرہ",  # a part of speech or a label
    "score": "score, scores, polarity, priorpolarity, sentiment, valence, weight, rating, value, "
    "label, orientation, havg, happs, happiness, happiness average, "
    "سکور, اسکور, پولیریٹی, قطبیت, درجہ, قدر, جذبہ, لیبل, رجحان",
    "frequency": "frequency, freq, count, counts, occurrences, تعدد, تعداد, فریکوینسی, فریکوئنسی",
    "sense": "sense, synset, sense id, synset id",
    "gloss": "gloss, meaning, definition, معنی, معانی, مطلب, مفہوم",
    "example": "example, examples, مثال",
    "text": "text, sentence, tweet, review, متن, جملہ",
    "id": "id, no, nr, number, index, rank, serial, sr, line, row, نمبر, شمار",
    "spread": "sd, std, stdev, stddev, deviation, variance, confidence",
    "status": "status",
    "other": "item, rater, annotator, origin, comment, comments, note, notes, remarks, source, "
    "name, author, date, message, neutral, positiv, negativ, مثبت, منفی, "
    "flag, positive, negative, english, urdu, roman, translation, تبصرہ, اردو, انگریزی",
}
_MEANINGS = {name: meaning for meaning, names in _HEADINGS.items() for name in names.split(", ")}
_ASIDE = re.compile(r"[(\[（].*")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_TITLE_ROWS = 30


@lru_cache(maxsize=1024)
def _simple_name(name: str) -> str:
    return " ".join(re.findall(r"\w+", plain(_ASIDE.sub("", name))))


def simple_name(name: str) -> str:
    """`Part_of-Speech (CLE)` as `part of speech`."""
    return _simple_name(name[:300])


def meaning_of(name: str) -> str:
    """What a column so named holds, such as "word" for `Urdu Word`; "" if that is unknown."""
    if not 0 < len(name) <= 60:
        return ""
    if whole := _MEANINGS.get(simple_name(name)):
        return whole
    words = re.findall(r"[^\W\d]+", simple_name(_CAMEL.sub(" ", name)))
    return _MEANINGS.get(words[-1], "") if 0 < len(words) <= 3 else ""


def known_names(cells: Sequence[str]) -> int:
    return len({cell.lower() for cell in cells if meaning_of(cell)})


def row_naming(rows: Sequence[tuple[int, list[str]]], names: Sequence[str]) -> int | None:
    """The first row that holds all these names."""
    wanted = {simple_name(name) or name for name in names}
    for at, (_, cells) in enumerate(rows[:_TITLE_ROWS] if wanted else ()):
        if wanted <= {simple_name(cell) or cell for cell in cells}:
            return at
    return None


def find_header(rows: Sequence[tuple[int, list[str]]]) -> int | None:
    """Which of a table's first rows, each with its line number, names the columns."""
    table = [cells for _, cells in rows]
    first_wide = next((at for at, cells in enumerate(table) if _filled(cells) > 1), None)
    if first_wide is None or first_wide >= _TITLE_ROWS:
        return _header_of_list(rows)
    data_rows = 0  # or details such as `Version, 2`, if a clear header follows
    for at, cells in enumerate(table[first_wide:_TITLE_ROWS], first_wide):
        if _is_data(cells, table[at + 1 :]):
            data_rows += not cells[0].endswith(":")
        elif known_names(cells) >= 2 and (not data_rows or (data_rows <= 5 and _is_clear(cells))):
            return at
    cells, below = table[first_wide], table[first_wide + 1 :]
    if not _is_data(cells, below) and (known_names(cells) or _heads_numbers(cells, below)):
        return first_wide
    return _header_of_list(rows[:first_wide])


def _is_clear(cells: Sequence[str]) -> bool:
    meanings = set(map(meaning_of, cells))
    return bool(meanings & {"word", "text"} and meanings & {"score", "pos", "frequency"})


def _header_of_list(rows: Sequence[tuple[int, list[str]]]) -> int | None:
    """In a list, `word` is a heading only at the top, or below what can be a title."""
    for at, (line, cells) in enumerate(rows[:4]):
        is_set_apart = at == 0 or line > rows[at - 1][0] + 1
        is_below_title = at == 1 and len("".join(rows[0][1]).split()) > 2
        if (is_set_apart or is_below_title) and names_a_list("".join(cells)):
            return at
    return None


def names_a_list(cell: str) -> bool:
    """`Word` and `Urdu words` do, but the phrase `last word` does not."""
    is_all_names = all(map(meaning_of, simple_name(cell).split()))
    return meaning_of(cell) in ("word", "lemma", "text") and (is_all_names or cell[0].isupper())


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _column(rows: list[list[str]], at: int) -> list[str]:
    return [row[at] for row in rows if at < len(row) and row[at]]


def _is_data(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row holds values, as `term,negative` does although both could be names."""
    names = known_names(cells)
    if names >= 3 or (names and (_heads_numbers(cells, below) or _heads_labels(cells, below))):
        return False
    return any(_is_value(cell, _column(below, at), names) for at, cell in enumerate(cells))


def _is_value(cell: str, below: list[str], names: int) -> bool:
    if read_number(cell) is not None:
        return True
    if read_label(cell) is None and not read_pos(cell):
        return False
    is_alone = not any(read_label(other) is not None or read_pos(other) for other in below)
    if names and is_alone and (below or len(cell) == 1):  # a column named `n` or `neg`
        return False
    if not meaning_of(cell):
        return True
    if names >= 2 and meaning_of(cell) == "pos":
        return False
    # `pos`, `positive` and `negative` are names, unless more labels stand below them.
    labels = sum(read_label(other) is not None and not read_pos(other) for other in below)
    return labels > len(below) / 2 if below else names < 2


def _heads_numbers(cells: list[str], below: list[list[str]]) -> bool:
    """Whether there are columns of numbers, and this row has a name above each of them."""
    above = []
    for at, cell in enumerate(cells):
        values = _column(below, at)
        if cell and sum(read_number(value) is not None for value in values) > 0.8 * len(values):
            above.append(cell)
    return bool(above) and all(map(_could_be_a_name, above))


def _heads_labels(cells: list[str], below: list[list[str]]) -> bool:
    """Whether this row has names, such as raters' initials, above several columns of labels."""
    columns = ((cell, _column(below, at)) for at, cell in enumerate(cells))
    above = [cell for cell, values in columns if values and None not in map(read_label, values)]
    return len(above) > 1 and all(cell and read_label(cell) is None for cell in above)


def _could_be_a_name(cell: str) -> bool:
    if meaning_of(cell) or cell == "#":
        return True
    is_spoilt_number = re.search(r"\s[-+]?\d|\d[.,]\d|(?i:^inf)", _ASIDE.sub("", cell))
    return cell[0].isalpha() and not is_missing(cell) and not is_spoilt_number
