"""Which column holds the word, the score and the rest. Where several could, it asks."""

from collections.abc import Callable
from enum import Enum, auto

from tarazu_core.formats.headings import meaning_of, simple_name
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.published import Shape
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.tables import NO_COLUMN, is_numbering
from tarazu_core.formats.values import is_missing, read_count, read_label, read_number
from tarazu_core.formats.word_classes import read_pos

ROLE_NAMES = {
    "word": "word",
    "pos": "part of speech",
    "score": "score",
    "frequency": "frequency",
    "label": "label, whose neutral wins over the score,",
}
_TOO_HIGH_FOR_A_RATING = 100


class Kind(Enum):
    EMPTY = auto()
    NUMBERS = auto()
    LABELS = auto()
    CLASSES = auto()
    TEXT = auto()


def choose_columns(shape: Shape, options: LexiconOptions) -> dict[str, int]:
    """The column of each role that the file has: by choice, by format, by name, by content."""
    chooser = _Chooser(shape, options)
    chooser.settle("word", chooser.words)
    if not shape.name:
        chooser.settle("frequency", chooser.frequencies)
        chooser.settle("pos", chooser.classes)
        chooser.settle("score", chooser.scores)
        for role in ("sense", "gloss", "example"):  # before a gloss such as “+” passes for a label
            chooser.settle(role, chooser.first_named(role))
        chooser.settle("label", chooser.labels_beside_values)
        chooser.settle("status", chooser.first_named("status"))
    return {role: column for role, column in chooser.roles.items() if column is not None}


def _share(cells: list[str], read: Callable[[str], object]) -> float:
    return sum(read(cell) is not None for cell in cells) / len(cells)


def _kind(cells: list[str]) -> Kind:
    cells = [cell for cell in cells if not is_missing(cell)]
    if not cells:
        return Kind.EMPTY
    numbers = max(_share(cells, read_number), _share(cells, read_count))
    labels, classes = _share(cells, read_label), _share(cells, read_pos)
    if not any(map(read_pos, cells)):  # POS and NEG are tags too, but never the only ones
        classes = 0
    if numbers + labels >= 0.5 and numbers + labels > classes:
        return Kind.NUMBERS if numbers > labels else Kind.LABELS
    return Kind.CLASSES if classes >= 0.6 else Kind.TEXT


class _Chooser:
    def __init__(self, shape: Shape, options: LexiconOptions) -> None:
        self.table, self.options = shape.table, options
        self.samples = [self.table.sample(column) for column in range(self.table.width)]
        self.kinds = [_kind(cells) for cells in self.samples]
        self.names = self.table.header or [""] * self.table.width
        self.meanings = [meaning_of(name) for name in self.names]
        chosen = self._chosen()
        kept = {role: at for role, at in shape.columns.items() if at not in chosen.values()}
        self.roles = kept | chosen
        self.sources = shape.sources

    def _chosen(self) -> dict[str, int | None]:
        chosen: dict[str, int | None] = {}
        for role in ("word", "score", "pos", "frequency"):
            wanted, option = getattr(self.options, f"{role}_column"), f"{role}-column"
            if wanted.lower() == NO_COLUMN and role != "word":
                chosen[role] = None
            elif wanted:
                column = self.table.column(wanted, option)
                if column in chosen.values():
                    described = self.table.describe(column)
                    raise Unsettled(f"You chose {described} for two things.", option)
                chosen[role] = column
        return chosen

    def settle(self, role: str, candidates: Callable[[], list[int]]) -> None:
        if role in self.roles:
            return
        found = candidates()
        if len(found) > 1:
            raise Unsettled(
                f"Which column holds the {ROLE_NAMES[role]}? It could be "
                f"{self.table.describe(*found)}.",
                f"{role}-column",
            )
        self.roles[role] = found[0] if found else None

    def _free(self, *kinds: Kind, meaning: tuple[str, ...] | None = None) -> list[int]:
        return [
            column
            for column, kind in enumerate(self.kinds)
            if column not in (*self.roles.values(), *self.sources)
            and (not kinds or kind in kinds)
            and (meaning is None or self.meanings[column] in meaning)
        ]

    def first_named(self, meaning: str) -> Callable[[], list[int]]:
        return lambda: self._free(meaning=(meaning,))[:1]

    def words(self) -> list[int]:
        named = self._free(meaning=("word",)) or self._free(meaning=("lemma",))
        if exact := [column for column in named if simple_name(self.names[column]) == "word"]:
            return exact
        if named:
            return named
        texts = self._free(Kind.TEXT, meaning=("", "text", "other", "class"))
        if self.table.width == 1 and _share(self.samples[0], read_number) < 0.9:
            return [0]
        # In a very short file the words themselves may all look like labels.
        texts = texts or self._free(Kind.LABELS, Kind.CLASSES, Kind.EMPTY, meaning=("",))
        texts = [column for column in texts if self.samples[column]]
        if not texts:
            described = self.table.describe(*range(self.table.width))
            raise Unsettled(f"No column seems to hold words: {described}.", "word-column")
        first, *others = [column for column in texts if self._is_varied(column)] or texts
        return [first, *(column for column in others if self._rivals(first, column))]

    def _rivals(self, first: int, other: int) -> bool:
        """A later column that mostly repeats the first, or has far fewer values, is no rival."""
        pairs = [(cells[first], cells[other]) for _, cells in self.table.rows[:1000]]
        ours, theirs = (len(set(values) - {""}) for values in zip(*pairs, strict=True))
        return theirs > 0.7 * ours and sum(a == b for a, b in pairs) <= len(pairs) / 2

    def _is_varied(self, column: int) -> bool:
        """A remark on a few rows, or the same one on all, is not the word."""
        rows = self.table.rows[:1000]
        return len({cells[column] for _, cells in rows} - {""}) > max(1, len(rows) / 20)

    def frequencies(self) -> list[int]:
        named = self._free(Kind.NUMBERS, meaning=("frequency",))
        if named:
            return [at for at in named if _share(self.samples[at], read_count) > 0.8][:1]
        numbers = self._unnamed_numbers()
        if self.options.scale and "score" not in self.roles and len(numbers) == 1:
            return []
        counts = [at for at in numbers if not self.names[at] and self._holds_counts(at)]
        return counts if len(counts) == 1 else []

    def _holds_counts(self, column: int) -> bool:
        if _share(self.samples[column], read_count) < 0.98:
            return False
        cells = (cells[column] for _, cells in self.table.rows)
        high = [cell for cell in cells if cell.isdecimal() and len(cell) > 2]
        return any((read_count(cell) or 0) > _TOO_HIGH_FOR_A_RATING for cell in high)

    def _unnamed_numbers(self) -> list[int]:
        return [
            at
            for at in self._free(Kind.NUMBERS, meaning=("", "class", "other"))
            if not self._numbers_rows(at)
        ]

    def _numbers_rows(self, column: int) -> bool:
        cells = [cells[column] for _, cells in self.table.rows[:200]]
        is_left_of_word = column < (self.roles["word"] or 0)
        return (is_left_of_word or len(cells) > 11) and is_numbering(cells)

    def classes(self) -> list[int]:
        named = self._free(Kind.CLASSES, Kind.TEXT, Kind.EMPTY, meaning=("pos",))
        return (named or self._free(Kind.CLASSES, meaning=("", "class")))[:1]

    def scores(self) -> list[int]:
        named = self._free(meaning=("score",))
        unnamed = self._unnamed_numbers()
        if named:
            # With more columns than names, the names may stand above the wrong ones.
            last_name = max(at for at, name in enumerate(self.names) if name)
            found = [at for at in named if self.samples[at]] or named[:1]
            found += [at for at in unnamed if at > last_name]
        else:
            found = sorted(unnamed + self._free(Kind.LABELS, meaning=("", "class", "pos", "other")))
            if len(found) == 1 and self._is_doubtful(found[0]):
                raise Unsettled(
                    f"Is {self.table.describe(*found)} the score? Choose it, or choose none.",
                    "score-column",
                )
        return self._without_echo(found)

    def labels_beside_values(self) -> list[int]:
        score = self.roles["score"]
        has_values = score is not None and self.kinds[score] is Kind.NUMBERS
        found = self._free(Kind.LABELS) if has_values else []
        if has_values and not found:  # a label column may have other words for its two poles
            few = [
                at for at in self._free(Kind.TEXT, Kind.CLASSES) if len(set(self.samples[at])) <= 7
            ]
            found = [
                at
                for at in few
                if any(c.lower().startswith("neu") and read_label(c) == 0 for c in self.samples[at])
            ]
        return found[:1]

    def _is_doubtful(self, column: int) -> bool:
        """Numbers under a name that says nothing, with no minus among them, could be anything."""
        if not self.names[column] or self.kinds[column] is not Kind.NUMBERS:
            return False
        if self.options.scale or self.options.polarity or self.options.labels:
            return False
        return all((read_number(cells[column]) or 0) >= 0 for _, cells in self.table.rows)

    def _without_echo(self, found: list[int]) -> list[int]:
        """A column of labels that only repeats the sign of the scores is no second opinion."""
        numbers = [at for at in found if self.kinds[at] is Kind.NUMBERS]
        labels = [at for at in found if self.kinds[at] is Kind.LABELS]
        if len(found) != 2 or len(numbers) != 1 or len(labels) != 1:
            return found
        for _, cells in self.table.rows:
            number, label = read_number(cells[numbers[0]]), read_label(cells[labels[0]])
            if label and (number is None or number * label <= 0):
                return found
        return numbers
