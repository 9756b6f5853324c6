from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lexicon_app.models import Lexicon, User
from tarazu_core.languages import Language, language_with
from tarazu_core.releases.rows import VERSION, Released, lines_of, parse
from tarazu_core.scoring.options import USUAL, Options


class Release(models.Model):
    """Nothing here changes once it is made."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="releases")
    name = models.CharField(_("Name"), max_length=60)
    licence = models.CharField(_("Licence"), max_length=200)
    notes = models.TextField(_("Notes"), blank=True, max_length=5000)
    version = models.PositiveSmallIntegerField(default=VERSION)  # of its stored rows
    # How it scores texts. Releases of format 1 have none of the three, and score as usual.
    scoring = models.JSONField(null=True, blank=True)  # the fields of `Options`
    negation = models.JSONField(null=True, blank=True)  # those of a `Negation`
    corrections = models.JSONField(default=dict, blank=True)  # Urdu by Roman match key
    size = models.PositiveIntegerField()
    checksum = models.CharField(max_length=64)  # SHA-256 of the CSV file
    statement = models.TextField()  # HTML from statement.py, with all that people typed escaped
    by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["lexicon", "name"],
                name="one_release_per_name",
                violation_error_message=_("This lexicon already has a release with that name."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.pk])

    @property
    def options(self) -> Options:
        return Options(**self.scoring) if self.scoring else USUAL

    @property
    def language_rules(self) -> Language:
        return language_with(self.lexicon.language, self.negation)

    def archive(self) -> bytes:
        return bytes(ReleaseContent.objects.values_list("archive", flat=True).get(release=self))

    def lines(self) -> list[bytes]:
        return lines_of(ReleaseContent.objects.values_list("rows", flat=True).get(release=self))

    def read_entries(self) -> list[Released]:
        return parse(self.lines())


class ReleaseContent(models.Model):
    """The bulk of a release. It is one row, so storing it keeps no linguist waiting."""

    release = models.OneToOneField(Release, models.CASCADE, related_name="content")
    rows = models.BinaryField()  # see tarazu_core.releases.rows
    archive = models.BinaryField()  # the download, so that no upgrade changes a byte of it

    def __str__(self) -> str:
        return str(self.release)
