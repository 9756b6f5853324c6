"""Generating into a lexicon and fetching the resources, directly or as jobs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError
from django.utils.translation import gettext as _

from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Import, Lexicon, Suggestion, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.english import resources
from tarazu_core.english.generator_settings import WORDNET_REL, GeneratorSettings
from tarazu_core.errors import TarazuError
from tarazu_core.languages import get_language
from tarazu_core.progress import Progress, part_of, unwatched


def generate(
    recipe: GeneratorSettings,
    *,
    slug: str,
    name: str = "",
    by: User | None,
    progress: Progress = unwatched,
) -> Import:
    """Add entries and suggestions to the lexicon `slug`, which is made if there is none.

    Accepted scores stay as they are. With no slug, a new lexicon gets one from its `name`.
    """
    from tarazu_core.english.generators import generate_candidates  # heavy, so not at start-up

    require_supervisor(by)
    with lexicon_to_fill(slug, "en", name=name, by=by) as lexicon:
        earlier = Suggestion.objects.filter(source__lexicon=lexicon, source__kind=WORDNET_REL)
        candidates = generate_candidates(
            recipe,
            part_of(progress, 0, 0.25),
            scored_before=earlier.values_list("entry__sense", flat=True),
            cache_folder=settings.CACHE_DIR,
        )
        return store_import(
            lexicon,
            candidates,
            by=by,
            name=recipe.title,
            kind=recipe.generator,
            settings=recipe.settings,
            progress=part_of(progress, 0.25, 1),
        )


@contextmanager
def lexicon_to_fill(
    slug: str, language: str, *, name: str = "", by: User | None
) -> Iterator[Lexicon]:
    """The lexicon `slug`, or a new one that is taken away again if filling it fails."""
    if existing := Lexicon.objects.filter(slug=slug).first():
        if existing.language != get_language(language).code:
            raise TarazuError(
                _("“%(lexicon)s” is in %(its)s, and cannot take words in %(other)s.")
                % {
                    "lexicon": existing,
                    "its": existing.language_rules,
                    "other": get_language(language),
                }
            )
        yield existing
        return
    lexicon = create_lexicon(name or slug, language, slug=slug, by=by)
    try:
        yield lexicon
    except BaseException:
        with suppress(DatabaseError):  # it is kept if somebody has put something in it meanwhile
            lexicon.delete()
        raise


def check_seeds_early(recipe: GeneratorSettings) -> None:
    """Refuse a misspelt seed while the form is still open. The job would only fail on it."""
    if recipe.seeds != GeneratorSettings(recipe.generator).seeds and not resources.missing(
        [resources.WORDNET]
    ):
        from tarazu_core.english import generators, loading

        generators.known_seeds(recipe, loading.load_indexes(settings.CACHE_DIR).wordnet)


def fetch_resources(*, by: User, progress: Progress) -> None:
    require_supervisor(by)
    resources.require(resources.RESOURCES, progress)
