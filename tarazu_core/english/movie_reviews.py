"""Pang and Lee's 2,000 movie reviews, on which the English paper measures its lexicons."""

from pathlib import Path
from typing import Any, NamedTuple
from zipfile import Path as ZipPath

from tarazu_core.english.resources import MOVIE_REVIEWS, require
from tarazu_core.progress import Progress, unwatched

_LABELS = {"neg": "negative", "pos": "positive"}


class Review(NamedTuple):
    name: str
    text: str
    label: str


def read_movie_reviews(progress: Progress = unwatched) -> list[Review]:
    require([MOVIE_REVIEWS], progress)
    found = MOVIE_REVIEWS.find()
    # NLTK's own reader would open and check the archive again for each review.
    root: Any = (
        ZipPath(found.zipfile.filename, found.entry) if hasattr(found, "zipfile") else Path(found)
    )
    return [
        Review(f"{folder}/{file.name}", file.read_text(encoding="utf-8"), label)
        for folder, label in _LABELS.items()
        for file in sorted((root / folder).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".txt")
    ]
