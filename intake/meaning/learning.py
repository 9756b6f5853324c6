"""Giving every entry a suggestion from what it means, and learning again from accepted scores."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.conf import settings as project
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.models import Batch, Item
from intake.generators.registry import credits_of_import
from intake.imports.store import store_import
from intake.meaning.models import Fit, fits_of
from lexicon_app.bulk import insert_rows
from lexicon_app.jobs.services import start_job
from lexicon_app.jobs.work import kind_of
from lexicon_app.lexicons.models import MOST_FREQUENT, UNROUNDED_SCORE, EntryQuerySet
from lexicon_app.lexicons.services import lexicon_named
from lexicon_app.models import Import, Job, Lexicon, Suggestion, User
from lexicon_app.people.access import require_supervisor
from lexicon_app.quick import quick_update
from tarazu_core.credits import VADER, SourceCredit
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.formats.candidates import Candidate
from tarazu_core.languages import get_language
from tarazu_core.meaning.pretrained import Model, models_for
from tarazu_core.progress import Progress, part_of, unwatched
from tarazu_core.scale import whole_score

if TYPE_CHECKING:  # they import NumPy
    from tarazu_core.meaning.estimating import Estimator
    from tarazu_core.meaning.examples import Examples
    from tarazu_core.meaning.vectors import Neighbours

FEWEST_EXAMPLES = 5  # of each sign


def models_of(lexicon: Lexicon, start: Lexicon | None) -> list[Model]:
    languages = [lexicon.language_rules, start.language_rules if start else get_language("en")]
    return models_for(languages, project.MODEL_FOLDERS)


def start_of(settings: dict[str, Any]) -> Lexicon | None:
    """The lexicon whose scores the suggestions start from. None stands for English."""
    return lexicon_named(settings["from"]) if settings["from"] else None


def check_start(start: Lexicon) -> None:
    scores = _start_scores(start)
    for side in scores.filter(taught__gt=0), scores.filter(taught__lt=0):
        if side[:FEWEST_EXAMPLES].count() < FEWEST_EXAMPLES:
            message = _(
                "“%(lexicon)s” needs at least %(n)d positive and %(n)d negative words outside its "
                "open batches before another lexicon can start from it."
            )
            raise TarazuError(message % {"lexicon": start, "n": FEWEST_EXAMPLES})


def suggest(
    lexicon: Lexicon, start: Lexicon | None, *, by: User | None, progress: Progress = unwatched
) -> Fit:
    """A new import of suggestions. It relearns after each batch if the last one did."""
    require_supervisor(by)
    estimates, accepted = _estimate(lexicon, start, part_of(progress, 0, 0.95))
    # Read them again, so that a word that was removed meanwhile does not come back.
    entries = list(lexicon.entries.values_list("id", "spelling", "pos", "sense"))
    candidates = (
        Candidate(word, pos, sense, raw=estimate, scaled=estimate, folded=whole_score(estimate))
        for pk, word, pos, sense in entries
        if (estimate := estimates.get(pk)) is not None
    )
    relearns = bool(fits_of(lexicon).values_list("relearns", flat=True).first())
    models = models_of(lexicon, start)
    source = store_import(
        lexicon,
        candidates,
        by=by,
        name=_("Meaning, from %s") % (start or _("English")),
        kind=Import.MEANING,
        settings={"from": start.slug if start else "", "models": [each.name for each in models]},
        credits=[*_credits_of(start), *(each.credit for each in models)],
        progress=part_of(progress, 0.95, 1),
    )
    return Fit.objects.create(
        source=source, estimates=estimates, accepted=accepted, relearns=relearns
    )


def set_relearning(lexicon: Lexicon, relearns: bool, *, by: User | None) -> None:
    require_supervisor(by)
    if not Fit.objects.filter(source__lexicon=lexicon).update(relearns=relearns):
        raise Conflict(_("This lexicon has no suggestions from meaning yet."))


def start_relearning(lexicon: Lexicon) -> None:
    """If the lexicon is set to. Batches that are accepted together share one job."""
    fit = fits_of(lexicon).first()
    if fit is None or not fit.relearns:
        return
    waiting = Job.objects.filter(state=Job.State.WAITING, kind=kind_of(relearn))
    supervisors = [user for user in User.objects.active() if user.is_supervisor]
    if supervisors and not waiting.filter(arguments__lexicon=lexicon.pk).exists():
        start_job(
            relearn,
            title=_("Learning from the accepted scores of %s") % lexicon,
            by=next((user for user in supervisors if user.pk == fit.source.by_id), supervisors[0]),
            leads_to=reverse("meaning", args=[lexicon.slug]),
            lexicon=lexicon,
        )


def relearn(lexicon: Lexicon, *, by: User | None, progress: Progress = unwatched) -> None:
    """Bring the newest import of suggestions up to date.

    If the lexicon that it started from has been deleted, a new import starts from English.
    """
    require_supervisor(by)
    if (fit := fits_of(lexicon).first()) is None:
        return
    slug = fit.source.settings["from"]
    # A newer lexicon may have taken the short name of the deleted one.
    start = Lexicon.objects.filter(slug=slug, created_at__lte=fit.source.published_at).first()
    if slug and start is None:
        suggest(lexicon, None, by=by, progress=progress)
        return
    fit.estimates, fit.accepted = _estimate(lexicon, start, progress)
    with transaction.atomic():
        # Making a batch and undoing an import take the same lock.
        Lexicon.objects.locked(lexicon.pk)
        if fits_of(lexicon).filter(pk=fit.pk).exists():
            _replace_suggestions(fit.source, fit.estimates)
            fit.save(update_fields=["estimates", "accepted", "learned_at"])


def _replace_suggestions(source: Import, estimates: dict[int, float]) -> None:
    """A suggestion that a batch shows, or showed, stays as its linguist saw it."""
    shown = Item.dealt.filter(suggestion__source=source).exclude(batch__state=Batch.State.CANCELLED)
    staying = set(shown.values_list("entry", flat=True))
    stored = dict(source.suggestions.values_list("entry", "id"))
    rows = [
        (pk, estimates[pk], estimates[pk], whole_score(estimates[pk]))
        for pk in source.lexicon.entries.values_list("id", flat=True)
        if pk in estimates and pk not in staying
    ]
    changed = [(*values, stored[pk]) for pk, *values in rows if pk in stored]
    quick_update(Suggestion, ("raw", "scaled", "folded"), changed)
    new = ((source.pk, *row) for row in rows if row[0] not in stored)
    insert_rows(Suggestion, ("source_id", "entry_id", "raw", "scaled", "folded"), new)


def neighbours_in(lexicon: Lexicon, part: str = "entries") -> "Neighbours":
    from tarazu_core.meaning.vectors import Neighbours

    return Neighbours(project.CACHE_DIR, [lexicon.pk, str(lexicon.created_at), part])


def _estimate(
    lexicon: Lexicon, start: Lexicon | None, progress: Progress
) -> tuple[dict[int, float], int]:
    """Each entry's estimate, and how many accepted scores went into them."""
    estimator = _estimator(lexicon, start)
    spellings = dict(lexicon.entries.order_by("id").values_list("id", "spelling"))
    if not (words := list(dict.fromkeys(spellings.values()))):
        return {}, 0
    estimator.prepare(words, progress)
    progress(1, _("Learning from the scores"))
    scored = _teaching(lexicon).exclude(score=None)
    accepted = _by_spelling(scored.values_list("spelling", UNROUNDED_SCORE))
    estimates = estimator.estimate(words, accepted)
    estimator.keep_neighbours(words, neighbours_in(lexicon))
    return {pk: estimates[word] for pk, word in spellings.items()}, sum(map(len, accepted.values()))


def _estimator(lexicon: Lexicon, start: Lexicon | None) -> "Estimator":
    from tarazu_core.meaning.estimating import Estimator

    models = models_of(lexicon, start)
    return Estimator(models, lexicon.language_rules, _examples(start), project.CACHE_DIR)


def _examples(start: Lexicon | None) -> "Examples":
    from tarazu_core.meaning.examples import english_examples, examples_among

    if start is None:
        return english_examples()
    check_start(start)
    accepted_first = _start_scores(start).alias(is_accepted=F("score") * 0)
    ordered = accepted_first.order_by(F("is_accepted").asc(nulls_last=True), MOST_FREQUENT, "id")
    scores = _by_spelling(ordered.values_list("spelling", "taught"))
    means = {word: sum(given) / len(given) for word, given in scores.items()}
    return examples_among(start.language_rules, means)


def _teaching(lexicon: Lexicon) -> EntryQuerySet:
    """No word of an open batch teaches: its score may be hidden from somebody who tags it."""
    dealt = Item.dealt.filter(batch__in=lexicon.batches.open())
    return lexicon.entries.exclude(pk__in=dealt.values("entry"))


def _start_scores(start: Lexicon) -> Any:
    """Its entries, with the accepted score or else the suggestion as `taught`."""
    entries = _teaching(start).with_suggestion(hint="folded")
    return entries.annotate(taught=Coalesce("score", "hint")).exclude(taught=None)


def _by_spelling(rows: Iterable[tuple[str, float]]) -> dict[str, list[float]]:
    scores = defaultdict(list)
    for spelling, score in rows:
        scores[spelling].append(score)
    return scores


def _credits_of(start: Lexicon | None) -> list[SourceCredit]:
    if start is None:
        return [VADER]
    sources = start.imports.published().defer("details").order_by("id")
    return list(dict.fromkeys(each for source in sources for each in credits_of_import(source)))
