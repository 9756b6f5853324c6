"""What column names mean, and which row holds them."""

import re
from collections.abc import Sequence

from lexicon_app.formats.values import is_missing, plain, read_label, read_number
from lexicon_app.formats.word_classes import read_pos

_HEADINGS = {
    "word": "word, words, word1, term, terms, token, entry, spelling, phrase, lexeme, headword, "
    "keyword, wort, mot, palabra, kata, lafz, alfaz, لفظ, الفاظ, کلمہ, کلمۃ, الکلمۃ, واژہ",
    "lemma": "lemma",
    "pos": "pos, pos1, part of speech, parts of speech, partofspeech, pos tag, postag, upos, "
    "word class, word type, wortart, قسم کلمہ, اقسام کلمہ, جزو کلام, اجزائے کلام, حصہ کلام",
    "class": "class, tag, type, category, قسم, زمرہ",  # a part of speech or a label
    "score": "score, scores, polarity, priorpolarity, sentiment, valence, weight, rating, value, "
    "label, orientation, havg, happs, happiness, happiness average, "
    "سکور, اسکور, قطبیت, درجہ, قدر, جذبہ, لیبل, رجحان",
    "frequency": "frequency, freq, count, counts, occurrences, تعدد, تعداد, فریکوینسی, فریکوئنسی",
    "sense": "sense, synset, sense id, synset id",
    "gloss": "gloss, meaning, definition, معنی, معانی, مطلب, مفہوم",
    "example": "example, examples, مثال",
    "text": "text, sentence, tweet, review, متن, جملہ",
    "id": "id, no, nr, number, index, rank, serial, sr, line, row, نمبر, شمار",
    "spread": "sd, std, stdev, stddev, deviation, variance, confidence",
    "status": "status",
    "other": "item, rater, annotator, origin, comment, comments, note, notes, remarks, source, "
    "flag, positive, negative, english, urdu, roman, translation, تبصرہ, اردو, انگریزی",
}
_MEANINGS = {name: meaning for meaning, names in _HEADINGS.items() for name in names.split(", ")}
_ASIDE = re.compile(r"[(\[（].*")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_TITLE_ROWS = 30


def simple_name(name: str) -> str:
    """`Part_of-Speech (CLE)` as `part of speech`."""
    return " ".join(re.findall(r"\w+", plain(_ASIDE.sub("", name))))


def meaning_of(name: str) -> str:
    """What a column so named holds, such as "word" for `Urdu Word`; "" if that is unknown."""
    if len(name) > 60:
        return ""
    if whole := _MEANINGS.get(simple_name(name)):
        return whole
    words = re.findall(r"[^\W\d]+", simple_name(_CAMEL.sub(" ", name)))
    return _MEANINGS.get(words[-1], "") if 0 < len(words) <= 3 else ""


def known_names(cells: Sequence[str]) -> int:
    return len({cell.lower() for cell in cells if meaning_of(cell)})


def find_header(rows: Sequence[tuple[int, list[str]]]) -> int | None:
    """Which of a table's first rows, each with its line number, names the columns."""
    top = [cells for _, cells in rows[:_TITLE_ROWS]]
    if sum(_filled(cells) > 1 for _, cells in rows) == 0:
        return _header_of_list(rows[:_TITLE_ROWS])
    first_wide = next((at for at, cells in enumerate(top) if _filled(cells) > 1), 0)
    for at, cells in enumerate(top):
        below = [cells for _, cells in rows[at + 1 :]]
        if known_names(cells) >= 2 and not _is_data(cells, below):
            return at
        if at >= first_wide and _is_data(cells, below) and not cells[0].endswith(":"):
            break
    for at in sorted({0, first_wide}):
        cells, below = top[at], [cells for _, cells in rows[at + 1 :]]
        if _is_data(cells, below):
            continue
        if at == first_wide and (known_names(cells) or _heads_numbers(cells, below)):
            return at
        if _filled(cells) == 1 and _names_a_list(cells) and not known_names(top[first_wide]):
            return at
    return None


def _header_of_list(rows: Sequence[tuple[int, list[str]]]) -> int | None:
    """In a list, `word` is a heading only at the top, or after a title and an empty line."""
    for at, (line, cells) in enumerate(rows[:5]):
        if (at == 0 or line > rows[at - 1][0] + 1) and _names_a_list(cells):
            return at
    return None


def _names_a_list(cells: Sequence[str]) -> bool:
    return meaning_of("".join(cells)) in ("word", "lemma", "text")


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _is_data(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row holds values, as `term,neutral` does although `term` could be a name."""
    if _heads_numbers(cells, below) and known_names(cells):
        return False
    for column, cell in enumerate(cells):
        if read_number(cell) is not None and known_names(cells) < 3:
            return True
        if read_label(cell) is not None or read_pos(cell):
            repeats = sum(row != cells and row[column : column + 1] == [cell] for row in below)
            if repeats > 1 or not meaning_of(cell):
                return True
    return False


def _heads_numbers(cells: list[str], below: list[list[str]]) -> bool:
    """Whether there are columns of numbers, and this row has a word above each of them."""
    above = []
    for column, cell in enumerate(cells):
        values = [row[column] for row in below if column < len(row) and row[column]]
        if cell and sum(read_number(value) is not None for value in values) > 0.8 * len(values):
            above.append(cell)
    return bool(above) and all(
        cell[0].isalpha()
        and not is_missing(cell)
        and not re.search(r"\s[-+]\d|\d[.,]\d|^inf", cell)
        for cell in map(_without_aside, above)
    )


def _without_aside(cell: str) -> str:
    return _ASIDE.sub("", cell) or cell
