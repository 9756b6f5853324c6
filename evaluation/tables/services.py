"""Running each lexicon on each corpus, and setting the results side by side."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from annotation.models import Release
from evaluation.analysis.cache import is_quick
from evaluation.corpora.models import Corpus
from evaluation.corpora.store import answers_of
from evaluation.runs.familiarity import unseen_texts
from evaluation.runs.models import name_of_options, name_of_source
from evaluation.runs.own_way import chosen_options
from evaluation.runs.record import record_of
from evaluation.runs.services import evaluate, preparation_of, release_named, scores_to_run
from evaluation.tables.models import Tables
from lexicon_app.jobs.services import is_small, run_or_queue
from lexicon_app.lexicons.services import lexicon_named
from lexicon_app.models import Job, Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import TarazuError
from tarazu_core.labels import BY_NAME
from tarazu_core.progress import Progress, part_of, unwatched
from tarazu_core.scoring.comparing import (
    compare_predictions,
    macro_f1_interval,
    overlap,
    word_scores,
)
from tarazu_core.scoring.metrics import Figures, measure
from tarazu_core.scoring.options import SUM, Options, can_meet
from tarazu_core.text.analysis import Ints

_ROWS_A_TEST = 500  # a paired test takes as long as storing so many rows


class Source(NamedTuple):
    code: str  # `slug`, or `slug/release`
    lexicon: Lexicon
    release: Release | None
    options: Options


class Answers(NamedTuple):
    """What a lexicon, or with no code the baseline, says of each text of a corpus."""

    code: str | None
    predicted: Ints
    reviewed_on: list[str]


def start_tables(
    lexicons: list[str], corpora: list[Corpus], choices: dict[str, Any], *, by: User
) -> Tables | Job:
    """The tables themselves if they take only a moment, or else the job that will make them."""
    return run_or_queue(
        make_tables,
        now=_take_a_moment(_sources(lexicons, choices), corpora),
        title=_("Make the tables for a paper"),
        by=by,
        lexicons=lexicons,
        corpora=corpora,
        choices=choices,
    )


def make_tables(
    lexicons: list[str],
    corpora: list[Corpus],
    choices: dict[str, Any],
    *,
    by: User | None,
    progress: Progress = unwatched,
) -> Tables:
    """`lexicons` are `slug` or `slug/release`, and `choices` the fields of `Options`."""
    require_supervisor(by)
    sources, corpora = _sources(lexicons, choices), list(dict.fromkeys(corpora))
    # Scores are compared unrounded, as the sum takes them.
    words = {
        each.code: word_scores(
            scores_to_run(each.lexicon, each.release, replace(each.options, method=SUM))
        )
        for each in sources
    }
    parts = (
        part_of(progress, at / len(corpora), (at + 1) / len(corpora)) for at in range(len(corpora))
    )
    figures = {
        "lexicons": [_about(each, words[each.code].values()) for each in sources],
        "corpora": [_on_corpus(corpus, sources, words, by, next(parts)) for corpus in corpora],
        "overlaps": [
            {"first": first.code, "second": second.code}
            | overlap(words[first.code], words[second.code])
            for first, second in combinations(sources, 2)
            if first.lexicon.language == second.lexicon.language
        ],
    }
    return Tables.objects.create(figures=figures, by=by)


def delete_tables(tables: Tables, *, by: User) -> None:
    require_supervisor(by)
    tables.delete()


def _sources(codes: list[str], choices: dict[str, Any]) -> list[Source]:
    sources = []
    for code in dict.fromkeys(codes):
        slug, _slash, name = code.partition("/")
        lexicon = lexicon_named(slug)
        release = release_named(lexicon, name)
        sources.append(Source(code, lexicon, release, chosen_options(choices, lexicon, release)))
    return sources


def _take_a_moment(sources: list[Source], corpora: list[Corpus]) -> bool:
    rows = sum(each.lexicon.entries.count() for each in sources) * (len(corpora) + 1)
    rows += len(sources) * sum(each.size + len(sources) * _ROWS_A_TEST for each in corpora)
    return is_small(rows=rows) and all(
        is_quick(corpus, preparation_of(lexicon, corpus, options, release))
        for _code, lexicon, release, options in sources
        for corpus in corpora
        if can_meet(corpus.language, lexicon.language)
    )


def _about(source: Source, scores: Iterable[float]) -> Figures:
    code, lexicon, release, options = source
    values = np.fromiter(scores, float)
    return {
        "lexicon": code,
        "name": name_of_source(lexicon, release),
        "language": lexicon.language,
        "options": options.as_json(),
        "method": name_of_options(options, lexicon.language, of_release=bool(release)),
        "words": len(values),
        "positive": int((values > 0).sum()),
        "negative": int((values < 0).sum()),
    }


def _on_corpus(
    corpus: Corpus,
    sources: list[Source],
    words: dict[str, dict[str, float]],
    by: User | None,
    progress: Progress,
) -> Figures:
    results: list[Figures] = []
    answers = []
    for at, (code, lexicon, release, options) in enumerate(sources):
        part = part_of(progress, at / len(sources), (at + 1) / len(sources))
        try:
            if not words[code]:
                raise TarazuError(_("The lexicon has no scores to use."))
            run = evaluate(
                lexicon, corpus, options, by=by, release=release, reuse=True, progress=part
            )
        except TarazuError as obstacle:
            results.append({"lexicon": code, "run": None, "reason": str(obstacle)})
            continue
        kept = {name: run.report[name] for name in ("polar_coverage", "held_out")}
        results.append({"lexicon": code, "run": run.pk} | _measures(run.report) | kept)
        answers.append(Answers(code, record_of(run).predicted, run.reviewed_on))
    labels = answers_of(corpus).labels
    commonest = measure(labels, labels, labels * 1.0)["baseline"]["label"]
    always = np.full(len(labels), BY_NAME[commonest])
    return {
        "corpus": corpus.slug,
        "name": corpus.name,
        "n": corpus.size,
        "baseline": {"label": commonest} | _measures(measure(labels, always, always * 1.0)),
        "results": results,
        "tests": list(_tests(corpus, labels, [*answers, Answers(None, always, [])])),
    }


def _measures(report: Figures) -> Figures:
    kept = {name: report[name] for name in ("accuracy", "interval", "macro_f1")}
    return kept | {"macro_f1_interval": macro_f1_interval(report["confusion"])}


def _tests(corpus: Corpus, labels: Ints, answers: list[Answers]) -> Iterator[Figures]:
    for first, second in combinations(answers, 2):
        digests = first.reviewed_on + second.reviewed_on
        unseen = unseen_texts(corpus, digests)
        test = compare_predictions(
            labels[unseen], first.predicted[unseen], second.predicted[unseen]
        )
        yield {"first": first.code, "second": second.code, "held_out_only": bool(digests)} | test
