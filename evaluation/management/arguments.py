"""What the evaluation commands share."""

from typing import Any

from django.core.management.base import CommandParser

from evaluation.corpora.store import corpus_named
from evaluation.runs.models import Run
from evaluation.runs.services import evaluate, release_named
from lexicon_app.commands import progress_bar
from lexicon_app.lexicons.services import lexicon_named
from tarazu_core.scoring.options import METHODS, SCORES, SENSES, Options


def add_method_arguments(parser: CommandParser) -> None:
    add = parser.add_argument
    add("--lexicon", required=True, metavar="SLUG")
    add("--release", default="", metavar="NAME", help="use a release of the lexicon")
    add("--method", choices=METHODS, default=Options.method)
    add("--scores", choices=SCORES, default=Options.scores, help="all adds the suggestions")
    add("--senses", choices=SENSES, default=Options.senses, help="for algorithm-1 in English")
    add("--negation", action="store_true", help="negators flip, intensifiers double")
    add("--forms", action="store_true", help="an inflected form takes its headword's score")
    add("--count-once", action="store_true", dest="once", help="count a word once in each text")
    add("--fitted-threshold", action="store_true", dest="fit_threshold", help="instead of 0")


def add_run_arguments(parser: CommandParser) -> None:
    add_method_arguments(parser)
    parser.add_argument("--corpus", required=True, metavar="SLUG")
    parser.add_argument("--sample", type=int, metavar="N", help="a stratified random sample")
    parser.add_argument("--seed", type=int, default=0, metavar="S")


def run_from(options: dict[str, Any]) -> Run:
    lexicon = lexicon_named(options["lexicon"])
    with progress_bar() as progress:
        return evaluate(
            lexicon,
            corpus_named(options["corpus"]),
            Options.among(options),
            by=None,
            release=release_named(lexicon, options["release"]),
            sample=options["sample"],
            seed=options["seed"],
            progress=progress,
        )
