"""A run's texts with their outcomes: chosen for a page, or all of them for a download."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from evaluation.corpora.models import Label, Text
from evaluation.runs.record import Record
from lexicon_app.bulk import MOST_PARAMETERS, chunks
from lexicon_app.models import Entry, User
from tarazu_core.formats.writing import csv_chunks
from tarazu_core.labels import BY_NAME, NAMES
from tarazu_core.scoring.explaining import Piece, matched_words
from tarazu_core.text.analysis import Mask

COLUMNS = ("line", "text", "label", "predicted", "correct", "score", "words")


@dataclass
class Outcome:
    text: Text
    predicted: Label
    total: float
    pieces: list[Piece] = field(default_factory=list)
    is_cut: bool = False
    matched_differently: bool = False  # its words no longer add up to the total that the run found

    @property
    def is_right(self) -> bool:
        return self.predicted == self.text.label

    def summary(self) -> dict[str, Any]:
        return {
            "position": self.text.position,
            "line": self.text.line,
            "text": self.text.body,
            "label": NAMES[self.text.label],
            "predicted": NAMES[self.predicted],
            "score": self.total,
            "words": [piece.summary() for piece in self.pieces if piece.entries],
            "matched_differently": self.matched_differently,
        }


@dataclass
class WordRow:
    piece: Piece
    times: int = 0
    gloss: str = ""

    @property
    def adds(self) -> float:
        return self.piece.adds * self.times


def chosen_texts(
    record: Record, label: str = "", predicted: str = "", show: str = "", entry: int | None = None
) -> Mask:
    chosen = np.ones(len(record.totals), bool)
    if label:
        chosen &= record.trial.labels == BY_NAME[label]
    if predicted:
        chosen &= record.predicted == BY_NAME[predicted]
    if show:
        chosen &= {"right": record.right, "wrong": ~record.right, "ties": record.totals == 0}[show]
    if entry:
        chosen &= record.using({entry})
    return chosen


def outcomes(record: Record, places: Sequence[int]) -> list[Outcome]:
    """`places` count the run's own texts, which a sample makes fewer than the corpus's."""
    positions = record.trial.positions[list(places)].tolist()
    texts = {
        text.position: text for text in record.trial.corpus.texts.filter(position__in=positions)
    }
    return [
        Outcome(texts[position], Label(record.predicted[place]), float(record.totals[place]))
        for place, position in zip(places, positions, strict=True)
    ]


def explained(record: Record, places: Sequence[int], limit: int | None = None) -> list[Outcome]:
    explainer, found = record.explainer(), outcomes(record, places)
    for place, outcome in zip(places, found, strict=True):
        outcome.matched_differently = bool(record.rematched.totals[place] != outcome.total)
        position = outcome.text.position
        outcome.pieces = explainer.pieces(position, limit)
        outcome.is_cut = limit is not None and explainer.length(position) > limit
    return found


def word_rows(pieces: Sequence[Piece]) -> list[WordRow]:
    """Each different reading of a word that was looked up, those that add most first."""
    rows: dict[tuple[object, int], WordRow] = {}
    for piece in pieces:
        if piece.term.lemma:
            rows.setdefault(
                (piece.term._replace(joined=False, written=""), piece.weight), WordRow(piece)
            ).times += 1
    shown = {row.piece.entries[0].id for row in rows.values() if row.piece.entries}
    with_gloss = Entry.objects.filter(pk__in=list(shown)[:MOST_PARAMETERS]).exclude(gloss="")
    glosses = dict(with_gloss.values_list("id", "gloss"))
    for row in rows.values():
        if len(row.piece.entries) == 1:
            row.gloss = glosses.get(row.piece.entries[0].id, "")
    return sorted(rows.values(), key=lambda row: (-abs(row.adds), not row.piece.entries))


def csv_of(record: Record, viewer: User | None) -> Iterator[bytes]:
    """Texts that the viewer may not judge yet keep their row, without the outcome."""
    visible = record.visible_to(viewer)

    def rows() -> Iterator[tuple[Any, ...]]:
        words = matched_words(record.matches, record.used, record.trial.options.method)
        for places in chunks(range(len(visible)), 500):
            for place, each in zip(places, outcomes(record, places), strict=True):
                text, correct = each.text, "yes" if each.is_right else "no"
                found = NAMES[each.predicted], correct, each.total, words(text.position)
                shown = found if visible[place] else ("hidden", None, None, None)
                yield text.line, text.body, NAMES[text.label], *shown

    return csv_chunks(COLUMNS, rows())
