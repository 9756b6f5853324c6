"""Learning a lexicon's suggestions from a corpus."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from evaluation.corpora.models import Corpus
from evaluation.runs.models import LEARNED
from evaluation.runs.own_way import own_options
from evaluation.runs.wording import check_languages
from intake.generators.registry import Generator, Settings, start_generating
from intake.imports.store import store_import
from lexicon_app.models import Import, Job, Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.credits import SourceCredit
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
    source = store_import(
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
        credits=[SourceCredit(corpus.name, corpus.credit)] if corpus.credit else [],
    )
    own_options(source.lexicon)  # fits the cut-offs now, so that no page waits for them
    return source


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


def _corpus_choices() -> list[tuple[str | None, str]]:
    return list(Corpus.objects.values_list("slug", "name"))


class Learned(Generator):
    code = LEARNED
    title = gettext_lazy("Learned")
    description = gettext_lazy("Learns from texts that are labelled positive or negative.")
    fields = {
        "corpus": forms.CharField(
            label=gettext_lazy("Labelled texts"),
            widget=forms.Select(choices=_corpus_choices),  # type: ignore[arg-type]
        ),
        "entries": forms.IntegerField(
            label=gettext_lazy("Most words to suggest"),
            help_text=gettext_lazy(
                "The words that weigh most are kept. A shorter list is quicker to review."
            ),
            initial=USUAL_ENTRIES,
            min_value=FEWEST_ENTRIES,
            max_value=MOST_ENTRIES,
        ),
    }

    def usual_language(self, settings: Settings) -> str:
        return _corpus(settings).language

    def check(self, lexicon: Lexicon, settings: Settings) -> None:
        check_learnable(lexicon.language, _corpus(settings), settings["entries"])

    def run(
        self, lexicon: Lexicon, settings: Settings, *, by: User | None, progress: Progress
    ) -> Import:
        corpus, entries = _corpus(settings), settings["entries"]
        return learn(lexicon, corpus, by=by, entries=entries, progress=progress)

    def result_page(self, lexicon: Lexicon) -> str:
        return reverse("learn", args=[lexicon.slug])

    def report(self, source: Import) -> dict[str, Any]:
        settings = dict(source.settings)
        return {"held_out": settings.pop("held_out"), "settings": settings}

    def describe(self, report: dict[str, Any]) -> list[str]:
        figures = report["held_out"]
        return [
            f"Accuracy on held-out texts: {figures['accuracy']:.1%} "
            f"(majority class {figures['baseline']['accuracy']:.1%}, "
            f"TF-IDF classifier {figures['tfidf_accuracy']:.1%}).",
            "That is with --method sum --count-once --fitted-threshold. A lexicon that learning "
            "created scores so when no method is named.",
        ]


GENERATORS = [Learned()]


def _corpus(settings: Settings) -> Corpus:
    from evaluation.corpora.store import corpus_named  # it imports NumPy

    return corpus_named(settings["corpus"])


def start_learning(lexicon: Lexicon, corpus: Corpus, entries: int, *, by: User) -> Job:
    settings = {"corpus": corpus.slug, "entries": entries}
    return start_generating(LEARNED, settings, slug=lexicon.slug, by=by)
