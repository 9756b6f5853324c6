from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.models import Batch, Release
from evaluation.corpora.models import Corpus
from lexicon_app.models import Import, Lexicon, User
from tarazu_core.scoring.options import ALGORITHM_1, SUM, TPW_TNW, Options

METHOD_NAMES = {
    TPW_TNW: _("Count positive and negative words (tpw/tnw)"),
    SUM: _("Add the words' scores (sum)"),
    ALGORITHM_1: _("Add the scores of the words' senses (Algorithm 1)"),
}
LEARNED = "learned"  # the kind of import that a learning is


def name_of_options(options: Options, language: str, *, of_release: bool = False) -> str:
    low, high = options.cutoffs or (0, 0)
    cutoffs = _("negative under %.3g") % low
    if high > low:
        cutoffs = _("neutral from %(low).3g to %(high).3g") % {"low": low, "high": high}
    parts = [
        (True, METHOD_NAMES[options.method]),
        (options.uses_senses(language) and options.senses == "first", _("first sense")),
        (options.scores == "accepted" and not of_release, _("accepted scores only")),
        (options.negation, _("negation")),
        (options.once, _("each word once")),
        (options.fit_threshold, _("fitted threshold")),
        (options.forms, _("inflected forms")),
        (options.cutoffs, cutoffs),
    ]
    return ", ".join(str(words) for applies, words in parts if applies)


def name_of_source(lexicon: Lexicon, release: Release | None) -> str:
    return f"{lexicon} ({release.name})" if release else str(lexicon)


class LightRuns(models.Manager["Run"]):
    def get_queryset(self) -> models.QuerySet["Run"]:
        runs = super().get_queryset().select_related("lexicon", "release", "corpus")
        return runs.defer("frozen", "corpus__findings")


class Run(models.Model):
    # Raise it when `settings`, `report` or `frozen` change, and read older runs by their own.
    # Version 1 chose English lemmas and senses in another way, and mended no spelling.
    VERSION = 2

    version = models.PositiveSmallIntegerField(default=VERSION)
    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="runs")
    release = models.ForeignKey(Release, models.PROTECT, null=True, related_name="+")
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="runs")
    settings = models.JSONField()  # the fields of Options
    sample = models.PositiveIntegerField(null=True)
    seed = models.PositiveIntegerField(null=True)
    report = models.JSONField()
    frozen = models.BinaryField()  # the scores used and each text's outcome, as a Record
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = LightRuns()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return gettext("%(lexicon)s on %(corpus)s") % {
            "lexicon": self.source_name,
            "corpus": self.corpus,
        }

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    def summary(self) -> dict[str, Any]:
        """What the command and the API report."""
        return (
            {"id": self.pk, "lexicon": self.lexicon.slug, "corpus": self.corpus.slug}
            | {"release": self.release.name if self.release else None}
            | self.settings
            | {"sample": self.sample, "seed": self.seed}
            | self.report
        )

    @property
    def options(self) -> Options:
        return Options(**self.settings)

    @property
    def familiar_because(self) -> str:
        """How the lexicon had met these texts: "learned", "reviewed", or "" if it had not."""
        return (self.report["held_out"] or {}).get("because", "")

    @property
    def reviewed_on(self) -> list[str]:
        """The digests of the corpora on which words had been chosen for review."""
        return (self.report["held_out"] or {}).get("reviewed_on", [])

    @property
    def source_name(self) -> str:
        return name_of_source(self.lexicon, self.release)

    @property
    def method_name(self) -> str:
        """The method, and whatever sets this run apart from its plainest use."""
        name = name_of_options(self.options, self.corpus.language, of_release=bool(self.release_id))
        sample = _("sample of %(size)s, seed %(seed)s") % {"size": self.sample, "seed": self.seed}
        return f"{name}, {sample}" if self.sample else name


class Review(models.Model):
    """A batch whose words were chosen on a corpus. Later runs on that corpus say so."""

    batch = models.OneToOneField(Batch, models.CASCADE, related_name="+")
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="reviews")

    def __str__(self) -> str:
        return f"{self.batch} from {self.corpus}"


def learnings_of(lexicon: Lexicon) -> models.QuerySet[Import]:
    """Newest first. Their settings hold `corpus`, `digest`, `entries` and `held_out`."""
    return lexicon.imports.filter(kind=LEARNED).published().order_by("-pk")
