"""Making a release: its way of scoring, its sources' credits and its evaluations."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.utils import translation
from django.utils.translation import gettext as _

from annotation.models import Release
from annotation.releases.services import make_release
from evaluation.corpora.models import Corpus
from evaluation.runs.models import LEARNED, Run
from evaluation.runs.own_way import own_options
from evaluation.transliteration.models import Correction
from intake.generators.registry import credits_of_import
from lexicon_app.models import Import, Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.credits import DAKSHINA, SourceCredit, keeps_terms
from tarazu_core.errors import TarazuError
from tarazu_core.releases.package import Evaluation
from tarazu_core.releases.rows import Released
from tarazu_core.scoring.options import transliterates

MOST_EVALUATIONS = 10
_ROMAN = "ur-Latn"


def publish(
    lexicon: Lexicon,
    name: str,
    *,
    licence: str,
    notes: str = "",
    runs: Sequence[int] = (),
    keep_source_licences: bool = False,
    by: User | None,
) -> Release:
    """`runs` are the ids of the runs that its README reports, made again with its own entries."""
    require_supervisor(by)
    credits = credits_of(lexicon)
    stricter = [each for each in credits if not keeps_terms(licence, each.licence)]
    if stricter and not keep_source_licences:
        sources = ", ".join(f"{each.name} ({each.licence})" for each in stricter)
        raise TarazuError(
            _(
                "“%(licence)s” may allow more than these sources do: %(sources)s. Choose a licence "
                "with the same terms, or choose to keep source licences: the release then says "
                "that what comes from them stays under theirs."
            )
            % {"licence": licence, "sources": sources}
        )
    chosen = list(lexicon.runs.filter(pk__in=runs).order_by("id"))
    if unknown := set(runs) - {run.pk for run in chosen}:
        raise TarazuError(_("This lexicon has no run %d.") % min(unknown))
    if len(chosen) > MOST_EVALUATIONS:
        raise TarazuError(_("Choose at most %d runs.") % MOST_EVALUATIONS)
    # Where two corpora correct a word differently, the later correction holds.
    corrections = Correction.objects.order_by("made_at").values_list("roman", "urdu")
    return make_release(
        lexicon,
        name,
        licence=licence.strip(),
        notes=notes,
        by=by,
        options=own_options(lexicon),
        corrections=dict(corrections) if transliterates(_ROMAN, lexicon.language) else {},
        credits=credits,
        measure=partial(_evaluations, chosen),
    )


def credits_of(lexicon: Lexicon) -> list[SourceCredit]:
    """Those that imports were given, and those of all that Tarazu itself supplied."""
    credits: list[SourceCredit] = []
    for source in lexicon.imports.published().defer("details").order_by("id"):
        credits += credits_of_import(source)
        if transliterates(_ROMAN, lexicon.language) and _is_from_roman_urdu(source, lexicon):
            credits.append(DAKSHINA)
    return list(dict.fromkeys(credits))


def _is_from_roman_urdu(source: Import, lexicon: Lexicon) -> bool:
    """Whether the transliterator may have spelt its words."""
    if source.kind == LEARNED:
        return Corpus.objects.filter(digest=source.settings["digest"], language=_ROMAN).exists()
    names = Corpus.objects.filter(language=_ROMAN).values_list("name", flat=True)
    return source.kind == "missing-words" and any(name in source.name for name in names)


@translation.override("en")
def _evaluations(
    runs: list[Run], release: Release, entries: Sequence[Released]
) -> list[Evaluation]:
    return [_evaluation(run, release, entries) for run in runs]


def _evaluation(run: Run, release: Release, entries: Sequence[Released]) -> Evaluation:
    """The run itself may have used suggestions, or scores that have changed since."""
    from annotation.score_columns import scores_of_rows
    from evaluation.runs.report import report_of
    from evaluation.runs.services import trial_of

    options = replace(run.options, scores="accepted")
    trial = trial_of(run.lexicon, run.corpus, options, run.sample, run.seed or 0, release)
    report = report_of(trial.on(scores_of_rows(entries, options)), run.lexicon, release)
    caution = ""
    if held_out := report["held_out"]:
        caution = f"The lexicon was {held_out['because']} on these texts, which flatters it."
        if held_out["describes_run"]:
            caution += f" On {held_out['n']:,} held-out texts: {held_out['accuracy']:.1%}."
    return Evaluation(
        corpus=run.corpus.name,
        credit=run.corpus.credit,
        method=run.method_name,
        options=options.as_json(),
        texts=report["n"],
        accuracy=report["accuracy"],
        interval=report["interval"],
        baseline=report["baseline"]["accuracy"],
        macro_f1=report["macro_f1"],
        caution=caution,
    )
