"""Learning a lexicon's suggestions from a corpus."""

from django.urls import reverse
from django.utils.translation import gettext as _

from evaluation.corpora.models import Corpus
from evaluation.runs.models import LEARNED
from evaluation.runs.wording import check_languages
from intake.imports.store import store_import
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Import, Job, Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import TarazuError
from tarazu_core.labels import NEGATIVE, POSITIVE
from tarazu_core.progress import Progress, part_of, unwatched
from tarazu_core.scoring.options import FOR_LEARNED

USUAL_ENTRIES, FEWEST_ENTRIES, MOST_ENTRIES = 5000, 10, 100_000


def learn(
    lexicon: Lexicon,
    corpus: Corpus,
    *,
    by: User | None,
    entries: int = USUAL_ENTRIES,
    progress: Progress = unwatched,
) -> Import:
    """Suggest scores for the weightiest words. The import keeps their held-out accuracy."""
    # scikit-learn takes seconds to import, and only a worker or a command gets here.
    from evaluation.learned.suggestions import learn_suggestions
    from evaluation.runs.services import preparation_of
    from tarazu_core.arrays.storage import fingerprint

    require_supervisor(by)
    check_learnable(lexicon.language, corpus, entries)
    preparation = preparation_of(lexicon, corpus, FOR_LEARNED)
    candidates, held_out = learn_suggestions(
        lexicon, corpus, preparation, entries, part_of(progress, 0, 0.95)
    )
    corrections = tuple(preparation.corrections)
    return store_import(
        lexicon,
        candidates,
        by=by,
        name=_("Learned from %s") % corpus,
        kind=LEARNED,
        settings={
            "corpus": corpus.slug,
            "digest": corpus.digest,
            "entries": len(candidates),
            "held_out": held_out,
            **({"corrections": fingerprint(corrections)} if corrections else {}),
        },
        progress=part_of(progress, 0.95, 1),
    )


def check_learnable(language: str, corpus: Corpus, entries: int = USUAL_ENTRIES) -> None:
    """Refuse at once what could only fail later."""
    from tarazu_core.scoring.sampling import FOLDS

    check_languages(corpus.language, language)
    if not FEWEST_ENTRIES <= entries <= MOST_ENTRIES:
        raise TarazuError(
            _("Ask for %(fewest)d to %(most)d words.")
            % {"fewest": FEWEST_ENTRIES, "most": MOST_ENTRIES}
        )
    polar = corpus.texts.filter(label__in=(NEGATIVE, POSITIVE)).order_by()
    if polar.values("label", "fold").distinct().count() < 2 * FOLDS:
        raise TarazuError(
            _("Learning needs at least %(n)d different positive texts and %(n)d negative ones.")
            % {"n": FOLDS}
        )


def start_learning(lexicon: Lexicon, corpus: Corpus, entries: int, *, by: User) -> Job:
    check_learnable(lexicon.language, corpus, entries)
    title = _("Learn suggestions for %(lexicon)s from %(corpus)s")
    return start_job(
        learn,
        title=title % {"lexicon": lexicon, "corpus": corpus},
        by=by,
        leads_to=reverse("learn", args=[lexicon.slug]),
        lexicon=lexicon,
        corpus=corpus,
        entries=entries,
    )
