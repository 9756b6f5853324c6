"""The paper's experiment: Algorithm 1 with each of the four lexicons on the movie reviews."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from evaluation.corpora.store import MOVIE_REVIEWS, import_movie_reviews
from evaluation.runs.models import Run
from evaluation.runs.services import evaluate
from intake.generators.registry import generate
from intake.imports.sources import prefer
from lexicon_app.models import Import, Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.english import generator_settings, resources
from tarazu_core.english.generator_settings import GeneratorSettings
from tarazu_core.progress import Progress, part_of
from tarazu_core.scoring.options import ALGORITHM_1, Options

OPTIONS = Options(method=ALGORITHM_1)

# Table 1 of the paper, in per cent: precision, recall and F1 of the positive reviews, the same of
# the negative ones, accuracy and macro F1.
PAPER = {
    generator_settings.WORDNET_REL: (51.0, 94.3, 66.2, 62.3, 9.4, 16.3, 51.9, 41.3),
    generator_settings.PAGERANK_SEED: (49.8, 86.8, 63.3, 48.6, 12.5, 19.9, 49.7, 41.6),
    generator_settings.PAGERANK_SWN: (49.6, 43.0, 46.1, 49.7, 56.3, 52.8, 49.7, 49.4),
    generator_settings.SENTI_WORDNET: (56.3, 84.3, 67.5, 68.8, 34.6, 46.0, 59.5, 56.8),
}


class Row(NamedTuple):
    title: str
    paper: list[float]
    run: Run | None

    @property
    def ours(self) -> list[float | None]:
        if self.run is None:
            return []
        report = self.run.report
        by_class = [
            report["classes"][label][figure]
            for label in ("positive", "negative")
            for figure in ("precision", "recall", "f1")
        ]
        return [*by_class, report["accuracy"], report["macro_f1"]]


def table() -> list[Row]:
    """The paper's rows, each with the latest run of its experiment here."""
    return [
        Row(
            GeneratorSettings(generator).title,
            [each / 100 for each in figures],
            _run(GeneratorSettings(generator)),
        )
        for generator, figures in PAPER.items()
    ]


def repeat_experiment(*, by: User | None, progress: Progress) -> None:
    """Generate whichever of the four lexicons is not yet here, and evaluate all of them."""
    require_supervisor(by)
    resources.require(resources.RESOURCES, part_of(progress, 0, 0.02))
    corpus = import_movie_reviews(by=by, progress=part_of(progress, 0.02, 0.05))
    share = 0.95 / len(PAPER)
    for number, generator in enumerate(PAPER):
        chosen = GeneratorSettings(generator)
        start = 0.05 + number * share
        stretch = _named(chosen.title, part_of(progress, start, start + share))
        lexicon = _lexicon(chosen, by, part_of(stretch, 0, 0.7))
        evaluate(lexicon, corpus, OPTIONS, by=by, progress=part_of(stretch, 0.7, 1))


def _run(chosen: GeneratorSettings) -> Run | None:
    runs = Run.objects.filter(
        lexicon__slug=_slug(chosen),
        corpus__slug=MOVIE_REVIEWS,
        settings=OPTIONS.as_json(),
        sample=None,
        release=None,
    )
    # A review that was chosen on these texts flatters the lexicon, and is not the paper's.
    latest = runs.filter(report__scores_used__accepted=0).first(), runs.first()
    return next((run for run in latest if run and _was_generated(chosen, run.created_at)), None)


def _lexicon(chosen: GeneratorSettings, by: User | None, progress: Progress) -> Lexicon:
    if not _was_generated(chosen, timezone.now()):
        name = _("%s, as in the paper") % chosen.title
        source = generate(
            chosen.generator,
            chosen.settings,
            slug=_slug(chosen),
            name=name,
            by=by,
            progress=progress,
        )
        prefer(source, by=by)
    return Lexicon.objects.get(slug=_slug(chosen))


def _was_generated(chosen: GeneratorSettings, moment: datetime) -> bool:
    """Whether the lexicon then held the paper's suggestions. Anyone may have put others in it."""
    imports = Import.objects.filter(lexicon__slug=_slug(chosen), published_at__lte=moment)
    newest = imports.defer("details").last()
    if newest is None or (newest.kind, newest.settings) != (chosen.generator, chosen.settings):
        return False
    return not imports.filter(rank__gt=newest.rank).exists()


def _slug(chosen: GeneratorSettings) -> str:
    return f"paper-{chosen.generator}"


def _named(title: str, progress: Progress) -> Progress:
    return lambda done, step: progress(done, f"{title}: {step}")
