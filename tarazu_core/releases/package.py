"""What a release's zip holds, and the `datapackage.json` that describes it."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from tarazu_core.credits import SourceCredit, licence_id, standard_id
from tarazu_core.languages import Language
from tarazu_core.scale import SCALE
from tarazu_core.scoring.options import Options

FORMAT = 2  # raise it when an older `tarazu.load` would misread the files
DESCRIPTOR, CARD, STATEMENT = "datapackage.json", "README.md", "data-statement.html"
ENTRIES, RATINGS = "entries.jsonl", "ratings.jsonl"
STILL_APPLIES = "What comes from it stays under that licence."


class Field(NamedTuple):
    name: str
    type: str  # as Table Schema names it
    description: str


_WORD = (
    Field("word", "string", "The word or phrase. A final * makes it a stem."),
    Field("pos", "string", "noun, verb, adjective or adverb, if it is given."),
    Field("sense", "string", "The WordNet sense, if the entry has one."),
)
TABLE_FIELDS = (
    *_WORD,
    Field("score", "integer", "From −2 (very negative) to +2 (very positive)."),
    Field("status", "string", "Always accepted."),
    Field("origin", "string", "How it got its score. The data statement explains each value."),
    Field("frequency", "integer", "As its source gave it."),
    Field("gloss", "string", "Its meaning."),
    Field("mean", "number", "The mean of a panel's ratings."),
    Field("sd", "number", "Their sample standard deviation."),
    Field("ratings", "integer", "How many ratings the mean has."),
)
# The CSV gives each of these spellings a row of its own.
ENTRY_FIELDS = (*TABLE_FIELDS, Field("variants", "array", "Other spellings that count as it."))
RATING_FIELDS = (
    *_WORD,
    Field("rater", "string", "A pseudonym, which is the same in each release of this lexicon."),
    Field("role", "string", "linguist or expert in a gate, rater in a panel."),
    Field("score", "integer", "Empty if the person flagged the word."),
    Field("flag", "string", "Why the person gave no score."),
    Field("batch", "integer", "The number of the batch."),
    Field("round", "integer", "The batch's round in which it was given."),
)


class Evaluation(NamedTuple):
    """The release's own entries, measured on labelled texts."""

    corpus: str
    credit: str
    method: str
    options: dict[str, Any]
    texts: int
    accuracy: float
    interval: Sequence[float]
    baseline: float
    macro_f1: float
    caution: str = ""


@dataclass(frozen=True)
class Package:
    stem: str  # of the zip's name and the CSV's
    title: str
    version: str
    licence: str
    notes: str
    author: str
    created_at: datetime
    size: int
    ratings: int
    language: Language
    options: Options
    corrections: Mapping[str, str]
    credits: Sequence[SourceCredit]
    evaluations: Sequence[Evaluation]


def write_descriptor(package: Package, files: Mapping[str, bytes]) -> bytes:
    licence = {"name": standard_id(package.licence) or "other", "title": package.licence}
    descriptor = {
        "name": licence_id(package.stem) or "lexicon",
        "title": package.title,
        "version": package.version,
        "description": package.notes or "A sentiment lexicon.",
        "created": package.created_at.isoformat(timespec="seconds"),
        "licenses": [licence],
        "sources": [_source(credit) for credit in package.credits],
        "resources": [_resource(name, content) for name, content in files.items()],
        "tarazu": {
            "format": FORMAT,
            "language": package.language.code,
            "scale": [{"score": step.value, "label": step.label} for step in SCALE.steps],
            "scoring": package.options.as_json(),
            "negation": package.language.negation._asdict(),
            "transliteration_corrections": dict(package.corrections),
            "evaluations": [each._asdict() for each in package.evaluations],
        },
    }
    if not package.credits:
        del descriptor["sources"]  # the standard allows no empty list
    return json.dumps(descriptor, ensure_ascii=False, indent=2).encode() + b"\n"


def _source(credit: SourceCredit) -> dict[str, str]:
    about = {"path": credit.url, "credit": credit.credit, "licence": credit.licence}
    return {"title": credit.name} | {name: value for name, value in about.items() if value}


def _resource(path: str, content: bytes) -> dict[str, Any]:
    stem, _, ending = path.rpartition(".")
    resource: dict[str, Any] = {
        "name": "table" if ending == "csv" else stem.lower(),
        "path": path,
        "format": ending,
        "encoding": "utf-8",
        "bytes": len(content),
        "hash": f"sha256:{hashlib.sha256(content).hexdigest()}",
    }
    if ending != "csv":
        # frictionless reads JSON Lines as a table only with an extra that few have installed.
        return resource | {"type": "file"}
    return resource | {
        "description": f"For spreadsheets: text that looks like a formula has ' put before it. "
        f"{ENTRIES} is exact.",
        "dialect": {"delimiter": ",", "quoteChar": '"', "doubleQuote": True},
        "schema": {"fields": [field._asdict() for field in TABLE_FIELDS]},
    }
