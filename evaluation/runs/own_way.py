"""A lexicon's own way of scoring, which applies wherever no method is named."""

from collections.abc import Mapping
from typing import Any

from annotation.models import Release
from evaluation.corpora.models import Corpus
from evaluation.runs.models import LEARNED, Run, learnings_of
from lexicon_app.lexicons.services import change_settings
from lexicon_app.models import Entry, Import, Lexicon, User
from tarazu_core.scoring.options import FOR_LEARNED, USUAL, Options, can_meet


def chosen_options(
    values: Mapping[str, Any], lexicon: Lexicon, release: Release | None = None
) -> Options:
    """From the fields of a form, a request or a command line."""
    return Options.among(values, None if values.get("method") else own_options(lexicon, release))


def own_options(lexicon: Lexicon, release: Release | None = None) -> Options:
    """The release's, or the supervisor's choice, or the learning's that began the lexicon."""
    if release:
        return release.options
    if lexicon.scoring:
        return Options(**lexicon.scoring)
    latest = learnings_of(lexicon).defer("details").first()
    if latest and _began_by_learning(lexicon):
        return FOR_LEARNED.with_cutoffs(latest.settings.get("cutoffs") or _fit_cutoffs(latest))
    return USUAL


def options_of_run(run: Run) -> Options:
    """The run's options for any texts: a threshold that it fitted stays where it is."""
    options = run.options
    return options.with_cutoffs(run.report["cutoffs"]) if options.fit_threshold else options


def adopt_options(run: Run, *, by: User) -> None:
    change_settings(run.lexicon, by=by, scoring=options_of_run(run).as_json())


def _began_by_learning(lexicon: Lexicon) -> bool:
    first = lexicon.imports.exclude(published_at=None).defer("details").earliest("id")
    if first.kind != LEARNED:
        return False
    learned = Entry.objects.filter(source=first).order_by("id").values("id")[:1]
    return not Entry.objects.filter(lexicon=lexicon, source=None, id__lt=learned).exists()


def _fit_cutoffs(learning: Import) -> tuple[float, float]:
    """Fit them on the learning's texts, and keep them with it. Format 1 kept none."""
    from annotation.score_columns import scores_of
    from evaluation.runs.services import trial_of
    from tarazu_core.scoring.thresholds import fit_cutoffs

    lexicon = learning.lexicon
    copies = Corpus.objects.filter(digest=learning.settings["digest"]).order_by("id")
    corpus = next((each for each in copies if can_meet(each.language, lexicon.language)), None)
    if corpus is None:
        alike = lexicon.runs.filter(release=None, settings=FOR_LEARNED.as_json())
        return alike.values_list("report__cutoffs", flat=True).first() or (0, 0)
    trial = trial_of(lexicon, corpus, FOR_LEARNED, sample=None, seed=0)
    cutoffs = fit_cutoffs(trial.on(scores_of(lexicon.entries, FOR_LEARNED)).totals, trial.labels)
    Import.objects.filter(pk=learning.pk).update(settings=learning.settings | {"cutoffs": cutoffs})
    return cutoffs
