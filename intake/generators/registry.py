"""The generators that the page, the API and the command offer, and running one of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.conf import settings as project
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from intake.imports.drafts import lexicon_to_fill
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Import, Job, Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.credits import WORDFREQ, SourceCredit
from tarazu_core.errors import TarazuError
from tarazu_core.progress import Progress, unwatched

Settings = dict[str, Any]


class Generator:
    """A source of suggestions. List each one in a module that the setting `GENERATORS` names."""

    code: str  # also the `kind` of its imports
    title: Any
    description: Any
    # Each field is an input on the page, a setting in the API, and `--name` for the command.
    # Its cleaned value must be JSON. Generators that share a name must share the field.
    fields: Mapping[str, forms.Field]
    language = ""  # if it works in only one
    # What it draws on, for releases to name. If that varies, give `store_import` the credits.
    credits: Sequence[SourceCredit] = ()

    def usual_language(self, settings: Settings) -> str:
        """The language of a new lexicon for which none is named."""
        return self.language

    def notice(self) -> str:
        """What the command says before it starts, such as the size of a download."""
        return ""

    def check(self, lexicon: Lexicon, settings: Settings) -> None:
        """Refuse at once what could only fail later. A new lexicon is not saved yet."""

    def run(
        self, lexicon: Lexicon, settings: Settings, *, by: User | None, progress: Progress
    ) -> Import:
        """Work out the suggestions, and hand them to `store_import`."""
        raise NotImplementedError

    def result_page(self, lexicon: Lexicon) -> str:
        """Where its job leads, if not to the import's summary."""
        return ""

    def report(self, source: Import) -> dict[str, Any]:
        """What the command reports beside the counts."""
        return {"settings": source.settings}

    def describe(self, report: dict[str, Any]) -> list[str]:
        """Further lines for the command to print."""
        return []


def generators() -> dict[str, Generator]:
    return {each.code: each for path in project.GENERATORS for each in import_string(path)}


def credits_of_import(source: Import) -> list[SourceCredit]:
    """Those of what Tarazu itself supplied, and those that the import was given."""
    supplied = {code: each.credits for code, each in generators().items()}
    supplied["wordfreq"] = [WORDFREQ]
    return [*supplied.get(source.kind, ()), *(SourceCredit(**each) for each in source.credits)]


def all_fields() -> dict[str, forms.Field]:
    return {name: field for each in generators().values() for name, field in each.fields.items()}


def generate(
    generator: str,
    settings: Settings,
    *,
    slug: str,
    name: str = "",
    language: str = "",
    by: User | None,
    progress: Progress = unwatched,
) -> Import:
    """Add entries and suggestions to the lexicon `slug`, which is made if there is none.

    Accepted scores stay as they are. With no slug, a new lexicon gets one from its `name`.
    """
    require_supervisor(by)
    chosen, lexicon, settings = _prepare(generator, settings, slug, name, language)
    return chosen.run(lexicon, settings, by=by, progress=progress)


def start_generating(
    generator: str, settings: Settings, *, slug: str, name: str = "", language: str = "", by: User
) -> Job:
    chosen, lexicon, settings = _prepare(generator, settings, slug, name, language)
    return start_job(
        generate,
        title=_("Generate %s") % chosen.title,
        by=by,
        leads_to=chosen.result_page(lexicon) if lexicon.pk else "",
        generator=generator,
        settings=settings,
        slug=slug,
        name=name,
        language=language,
    )


def _prepare(
    code: str, given: Settings, slug: str, name: str, language: str
) -> tuple[Generator, Lexicon, Settings]:
    generator = generators()[code]
    settings = _with_defaults(generator, given)
    if language and generator.language not in ("", language):
        raise TarazuError(f"{code} works only in the language “{generator.language}”.")
    lexicon = lexicon_to_fill(
        slug,
        language or generator.language,
        usual=generator.usual_language(settings),
        name=name or slug or str(generator.title),
    )
    generator.check(lexicon, settings)
    return generator, lexicon, settings


def _with_defaults(generator: Generator, given: Settings) -> Settings:
    if unused := sorted(given.keys() - generator.fields.keys()):
        raise TarazuError(f"{generator.code} has no setting --{' or --'.join(unused)}.")
    settings = {}
    for name, field in generator.fields.items():
        try:
            settings[name] = field.clean(given.get(name, field.initial))
        except forms.ValidationError as invalid:
            raise TarazuError(f"--{name}: {' '.join(invalid.messages)}") from None
    return settings
