"""Making and deleting runs."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from django.db import connection, connections
from django.utils.translation import gettext as _

from annotation.models import Release
from annotation.score_columns import scores_of, scores_of_release
from evaluation.analysis.cache import analysis_of, is_quick
from evaluation.corpora.models import Corpus
from evaluation.corpora.store import answers_of
from evaluation.runs.models import Run
from evaluation.runs.record import Record, Trial, record_of
from evaluation.runs.report import report_of
from evaluation.runs.wording import check_languages
from evaluation.transliteration.corrections import corrections_of
from lexicon_app.jobs.services import is_small, run_or_queue
from lexicon_app.models import Job, Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import TarazuError
from tarazu_core.progress import Progress, part_of, unwatched
from tarazu_core.scoring.lookup import ScoredEntries
from tarazu_core.scoring.metrics import Figures
from tarazu_core.scoring.options import LARGEST_SEED, Options, transliterates
from tarazu_core.scoring.preparation import Preparation
from tarazu_core.scoring.sampling import stratified_sample


def evaluate(
    lexicon: Lexicon,
    corpus: Corpus,
    options: Options,
    *,
    by: User | None,
    release: Release | None = None,
    sample: int | None = None,
    seed: int = 0,
    reuse: bool = False,
    progress: Progress = unwatched,
) -> Run:
    """A new run. With `reuse`, the latest like it will do if it still says the same."""
    require_supervisor(by)
    trial = trial_of(lexicon, corpus, options, sample, seed, release)
    progress(0, _("Reading the scores"))
    if _takes_a_moment(lexicon, corpus, trial.preparation):
        scored = scores_to_run(lexicon, release, options)
    else:
        with _meanwhile(partial(scores_to_run, lexicon, release, options)) as scores:
            analysis_of(corpus, trial.preparation, part_of(progress, 0.05, 0.9))
            scored = scores()
    progress(0.9, _("Scoring the texts"))
    record = trial.on(scored)
    report = report_of(record, lexicon, release)
    progress(1, _("Scoring the texts"))
    is_sample = len(trial.positions) < corpus.size
    asked = {
        "lexicon": lexicon,
        "release": release,
        "corpus": corpus,
        "settings": options.as_json(),
        "sample": sample if is_sample else None,
        "seed": seed if is_sample else None,
    }
    latest = Run.objects.filter(**asked).first() if reuse else None
    if latest and _says_the_same(latest, record, report):
        return latest
    return Run.objects.create(**asked, report=report, frozen=record.freeze(), by=by)


def start_run(
    lexicon: Lexicon,
    corpus: Corpus,
    options: Options,
    *,
    by: User,
    release: Release | None = None,
    sample: int | None = None,
    seed: int = 0,
) -> Run | Job:
    """The run itself if it takes only a moment, or else the job that will make it."""
    return run_or_queue(
        evaluate,
        now=_takes_a_moment(lexicon, corpus, preparation_of(lexicon, corpus, options, release)),
        title=_("Evaluate %(lexicon)s on %(corpus)s") % {"lexicon": lexicon, "corpus": corpus},
        by=by,
        lexicon=lexicon,
        corpus=corpus,
        options=options,
        release=release,
        sample=sample,
        seed=seed,
    )


def delete_run(run: Run, *, by: User) -> None:
    require_supervisor(by)
    run.delete()


def release_named(lexicon: Lexicon, name: str) -> Release | None:
    """No name means the lexicon as it stands."""
    release = lexicon.releases.filter(name=name).first() if name else None
    if name and not release:
        raise TarazuError(
            _("%(lexicon)s has no release “%(name)s”.") % {"lexicon": lexicon, "name": name}
        )
    return release


def preparation_of(
    lexicon: Lexicon, corpus: Corpus, options: Options, release: Release | None = None
) -> Preparation:
    check_languages(corpus.language, lexicon.language)
    corrected = transliterates(corpus.language, lexicon.language)
    corrections = release.corrections if release else {}
    corrections = corrections | corrections_of(corpus) if corrected else corrections
    return Preparation.of(corpus.language, lexicon.language, options, corrections)


def trial_of(
    lexicon: Lexicon,
    corpus: Corpus,
    options: Options,
    sample: int | None,
    seed: int,
    release: Release | None = None,
) -> Trial:
    if sample is not None and sample < 1:
        raise TarazuError(_("A sample needs at least one text."))
    if not 0 <= seed <= LARGEST_SEED:
        raise TarazuError(_("The seed is a whole number from 0 to %d.") % LARGEST_SEED)
    positions = stratified_sample(answers_of(corpus).labels, sample or corpus.size, seed)
    preparation = preparation_of(lexicon, corpus, options, release)
    return Trial(corpus, preparation, options, positions, (release or lexicon).language_rules)


def _says_the_same(run: Run, record: Record, report: Figures) -> bool:
    """Whether the run met the same entries, at the same scores, and has the same figures."""
    kept = record_of(run)
    return (
        kept.key == record.key
        and kept.scored.scores.tolist() == record.scored.scores.tolist()
        and run.report == json.loads(json.dumps(report))
    )


def _takes_a_moment(lexicon: Lexicon, corpus: Corpus, preparation: Preparation) -> bool:
    rows = max(corpus.size, lexicon.entries.count())
    return is_small(rows=rows) and is_quick(corpus, preparation)


def scores_to_run(lexicon: Lexicon, release: Release | None, options: Options) -> ScoredEntries:
    return scores_of_release(release, options) if release else scores_of(lexicon.entries, options)


@contextmanager
def _meanwhile(read: Callable[[], ScoredEntries]) -> Iterator[Callable[[], ScoredEntries]]:
    """Read from the database on the other core. Only this connection sees its own transaction."""
    if connection.in_atomic_block:
        yield read
        return
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(read).result
        pool.submit(connections.close_all)
        yield result
