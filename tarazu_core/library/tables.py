"""Texts as people hold them in a notebook, and results as DataFrames."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Number
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd

from tarazu_core.errors import TarazuError
from tarazu_core.labels import NAMES, NEGATIVE
from tarazu_core.scoring.explaining import Piece
from tarazu_core.scoring.scorer import Scorer

_LABELS = pd.Series([*NAMES.values(), None]).array  # in the order of the labels' signs
_MISSING = len(NAMES)
_TYPES: dict[str, Any] = {"frequency": "Int64", "ratings": "Int64", "mean": float, "sd": float}


class _OneRow:
    """Copying a DataFrame takes a fraction of the time of building one."""

    def __init__(self) -> None:
        self.total, self.lock = np.zeros(1), Lock()
        self.frames = {label: _frame([label - NEGATIVE], self.total) for label in NAMES}

    def table(self, total: float, label: int) -> pd.DataFrame:
        with self.lock:
            self.total[0] = total
            return self.frames[label].copy()


def _frame(labels: Any, totals: Any, index: "pd.Index[Any] | None" = None) -> pd.DataFrame:
    return pd.DataFrame({"label": _LABELS.take(labels), "score": totals}, index, copy=False)


_one_row = _OneRow()


def score_table(scorer: Scorer, given: str | Iterable[Any] | None) -> pd.DataFrame:
    alone = given[0] if type(given) is list and len(given) == 1 else given
    if type(alone) is str and alone.strip():
        return _one_row.table(*scorer.score_one(alone))
    index = given.index if isinstance(given, pd.Series) else None
    texts, present = _texts(given)
    totals, labels = scorer.score(texts)
    if present is None:
        return _frame(labels - NEGATIVE, totals, index)
    all_labels, all_totals = np.full(len(present), _MISSING), np.full(len(present), np.nan)
    all_labels[present], all_totals[present] = labels - NEGATIVE, totals
    return _frame(all_labels, all_totals, index)


def _texts(given: Any) -> tuple[list[str], Any]:
    """The texts that are there. If some are not, also a mask of those that are."""
    values: list[Any]
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        values = [given]
    elif isinstance(given, pd.DataFrame | Mapping):
        raise TarazuError('Give the column of texts, not the whole table: score(table["text"]).')
    else:
        values = given.tolist() if isinstance(given, pd.Series | np.ndarray) else list(given)
    with suppress(TypeError):  # which says that one of them is no string
        if not any(map(str.isspace, values)) and all(values):
            return values, None
    texts = [value if type(value) is str else _as_text(value) for value in values]
    present = [bool(text) and not text.isspace() for text in texts]
    return [text for text, there in zip(texts, present, strict=True) if there], np.array(present)


def _as_text(value: Any) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, str | Number):  # a spreadsheet makes a number of a text such as 10
        return str(value)
    advice = "Decode it first." if isinstance(value, bytes) else "Give one string for each text."
    raise TarazuError(f"A text must be a string, not {type(value).__name__}. {advice}")


def word_table(pieces: Iterable[Piece]) -> pd.DataFrame:
    rows = [
        (
            piece.term.written or piece.term.word,
            "/".join(dict.fromkeys(entry.word for entry in piece.entries)),
            piece.score,
            piece.adds,
        )
        for piece in pieces
        if piece.entries
    ]
    table = pd.DataFrame(rows, columns=["word", "entry", "score", "adds"])
    return table.astype({"score": float, "adds": float})


def entry_table(columns: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    return pd.DataFrame(
        {name: pd.Series(column, dtype=_TYPES.get(name)) for name, column in columns.items()}
    )
