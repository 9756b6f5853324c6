"""The four generators of the English paper, and fetching the resources that they need."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.conf import settings as project
from django.utils.translation import gettext_lazy as _

from intake.generators.registry import Generator, Settings
from intake.imports.store import store_import
from lexicon_app.models import Import, Lexicon, Suggestion, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.credits import SENTIWORDNET, WORDNET
from tarazu_core.english import generator_settings as paper
from tarazu_core.english import resources
from tarazu_core.english.generator_settings import GeneratorSettings
from tarazu_core.english.on_demand import check_seeds
from tarazu_core.progress import Progress, part_of

_SEEDS = forms.Textarea(attrs={"rows": 2, "lang": "en", "dir": "ltr"})
_FIELDS: dict[str, forms.Field] = {
    "positive": forms.CharField(
        label=_("Positive seed words"), initial=GeneratorSettings.positive, widget=_SEEDS
    ),
    "negative": forms.CharField(
        label=_("Negative seed words"),
        initial=GeneratorSettings.negative,
        widget=_SEEDS,
        help_text=_("Dictionary forms, with commas between them."),
    ),
    "steps": forms.IntegerField(
        label=_("Steps from a seed (K)"),
        initial=GeneratorSettings.steps,
        help_text=_("More steps reach more words, less surely."),
    ),
    "limit": forms.FloatField(
        label=_("Strength at the last step (limit)"),
        initial=GeneratorSettings.limit,
        help_text=_("Between 0 and 1. A seed has strength 1, and each step weakens it."),
    ),
    "alpha": forms.FloatField(
        label=_("Share passed on (α)"),
        initial=GeneratorSettings.alpha,
        help_text=_("Between 0 and 1. The higher it is, the further sentiment spreads."),
    ),
}


@dataclass
class FromWordNet(Generator):
    code: str
    description: Any
    language = "en"

    def __post_init__(self) -> None:
        self.title = paper.GENERATORS[self.code].title
        self.fields = {name: _FIELDS[name] for name in paper.GENERATORS[self.code].settings}
        uses_scores = self.code in (paper.PAGERANK_SWN, paper.SENTI_WORDNET)
        self.credits = [WORDNET, SENTIWORDNET] if uses_scores else [WORDNET]

    def check(self, lexicon: Lexicon, settings: Settings) -> None:
        chosen = GeneratorSettings(self.code, **settings)
        if chosen.seeds != GeneratorSettings(self.code).seeds:
            check_seeds(chosen, project.CACHE_DIR)

    def run(
        self, lexicon: Lexicon, settings: Settings, *, by: User | None, progress: Progress
    ) -> Import:
        from tarazu_core.english.generators import generate_candidates

        earlier = Suggestion.objects.published().filter(
            source__lexicon=lexicon.pk, source__kind=paper.WORDNET_REL
        )
        candidates = generate_candidates(
            GeneratorSettings(self.code, **settings),
            part_of(progress, 0, 0.25),
            scored_before=earlier.values_list("entry__sense", flat=True),
            cache_folder=project.CACHE_DIR,
        )
        return store_import(
            lexicon,
            candidates,
            by=by,
            name=self.title,
            kind=self.code,
            settings=settings,
            progress=part_of(progress, 0.25, 1),
        )


GENERATORS = [
    FromWordNet(
        paper.WORDNET_REL,
        _("Follows broader, narrower and opposite senses outwards from your seed words."),
    ),
    FromWordNet(
        paper.PAGERANK_SEED,
        _("Spreads sentiment from your seed words through the words of WordNet's definitions."),
    ),
    FromWordNet(
        paper.PAGERANK_SWN, _("Spreads it in the same way, but starts from SentiWordNet's scores.")
    ),
    FromWordNet(
        paper.SENTI_WORDNET,
        _(
            "SentiWordNet's positive score minus its negative one. The most accurate of the four "
            "on movie reviews."
        ),
    ),
]


def fetch_resources(*, by: User, progress: Progress) -> None:
    require_supervisor(by)
    resources.require(resources.RESOURCES, progress)
