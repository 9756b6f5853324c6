from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lexicon_app.drafts import Drafts, delete_in_steps
from tarazu_core.labels import NAMES, NEGATIVE, NEUTRAL, POSITIVE
from tarazu_core.languages import Language, get_language


class Label(models.IntegerChoices):
    NEGATIVE = NEGATIVE, _("negative")
    NEUTRAL = NEUTRAL, _("neutral")
    POSITIVE = POSITIVE, _("positive")


class PublishedCorpora(models.Manager["Corpus"]):
    def get_queryset(self) -> models.QuerySet["Corpus"]:
        return super().get_queryset().exclude(slug=None).defer("findings")


class Corpus(models.Model):
    """Labelled texts. They never change, so whatever is worked out from them can be kept."""

    # Null while the texts are being written or removed.
    slug = models.SlugField(_("Short name"), max_length=60, unique=True, null=True, blank=True)
    name = models.CharField(_("Name"), max_length=120)
    credit = models.CharField(_("Who labelled it"), max_length=300, blank=True)
    language = models.CharField(max_length=10)
    size = models.PositiveIntegerField()
    labels = models.JSONField()  # how many texts have each
    digest = models.CharField(max_length=64)  # of the language, the texts and their labels
    findings = models.JSONField()
    by = models.ForeignKey(
        "lexicon_app.User", models.PROTECT, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    touched_at = models.DateTimeField(auto_now=True)

    objects = PublishedCorpora()
    with_drafts = models.Manager()  # noqa: DJ012 (ruff takes it for a field)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = _("corpora")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpus", args=[self.slug])

    def summary(self) -> dict[str, Any]:
        """What the command and the API report."""
        about = {"corpus": self.slug, "name": self.name, "language": self.language}
        return about | {"texts": self.size, "labels": self.labels} | self.findings

    @property
    def language_rules(self) -> Language:
        return get_language(self.language)

    @property
    def has_neutral(self) -> bool:
        return bool(self.labels.get(NAMES[NEUTRAL]))

    @property
    def label_counts(self) -> list[tuple[Label, int, list[str]]]:
        """Each label, how many texts have it, and how the file wrote it."""
        read_as = self.findings["read_as"]
        return [
            (Label(label), self.labels[name], [each for each in read_as if read_as[each] == name])
            for label, name in NAMES.items()
            if name in self.labels
        ]


class Text(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="texts", db_index=False)
    position = models.PositiveIntegerField()  # from 0, without gaps
    line = models.PositiveIntegerField()  # in the file that it came from
    label = models.SmallIntegerField(choices=Label)
    fold = models.SmallIntegerField()
    body = models.TextField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["corpus", "position"], name="text_in_place")]

    def __str__(self) -> str:
        return self.body[:80]


def _delete(draft: Corpus) -> None:
    delete_in_steps(Text, "corpus_id", draft.pk)
    Corpus.with_drafts.filter(pk=draft.pk).delete()


CORPORA = Drafts(Corpus.with_drafts.filter(slug=None), _delete)
