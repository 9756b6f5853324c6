"""What the evaluation commands share."""

from argparse import BooleanOptionalAction
from functools import partial
from typing import Any

from django.core.management.base import CommandParser

from evaluation.corpora.store import corpus_named
from evaluation.runs.models import Run
from evaluation.runs.own_way import chosen_options
from evaluation.runs.services import evaluate, release_named
from lexicon_app.commands import progress_bar
from lexicon_app.lexicons.services import lexicon_named
from tarazu_core.scoring.options import METHODS, SCORES, SENSES


def add_method_arguments(parser: CommandParser) -> None:
    add = parser.add_argument
    add("--lexicon", required=True, metavar="SLUG")
    add("--release", default="", metavar="NAME", help="use a release of the lexicon")
    add("--method", choices=METHODS, help="(default: the lexicon's own way of scoring)")
    add("--scores", choices=SCORES, help="all adds the suggestions")
    add("--senses", choices=SENSES, help="for algorithm-1 in English")
    switch = partial(add, action=BooleanOptionalAction)
    switch("--negation", help="negators flip, intensifiers double")
    switch("--forms", help="an inflected form takes its headword's score")
    switch("--count-once", dest="once", help="count a word once in each text")
    add("--fitted-threshold", action="store_true", dest="fit_threshold", help="instead of 0")


def add_run_arguments(parser: CommandParser) -> None:
    add_method_arguments(parser)
    parser.add_argument("--corpus", required=True, metavar="SLUG")
    parser.add_argument("--sample", type=int, metavar="N", help="a stratified random sample")
    parser.add_argument("--seed", type=int, default=0, metavar="S")


def run_from(options: dict[str, Any]) -> Run:
    lexicon = lexicon_named(options["lexicon"])
    release = release_named(lexicon, options["release"])
    with progress_bar() as progress:
        return evaluate(
            lexicon,
            corpus_named(options["corpus"]),
            chosen_options(options, lexicon, release),
            by=None,
            release=release,
            sample=options["sample"],
            seed=options["seed"],
            progress=progress,
        )
