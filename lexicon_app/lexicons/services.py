from itertools import count

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from lexicon_app.lexicons.default_guidelines import DEFAULT_GUIDELINES
from lexicon_app.lexicons.models import Entry, Lexicon
from lexicon_app.people.access import require_supervisor
from lexicon_app.people.models import User
from lexicon_app.validation import save_valid
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.languages import get_language


@transaction.atomic
def create_lexicon(name: str, language: str, *, by: User | None, slug: str = "") -> Lexicon:
    """A new lexicon, with its language's guidelines and dictionaries."""
    require_supervisor(by)
    return _set_language(Lexicon(name=name, slug=slug or free_slug(name)), language, by)


@transaction.atomic
def change_language(lexicon: Lexicon, language: str, *, by: User | None) -> None:
    """The language decides how words are spelled, so only an empty lexicon can change it."""
    require_supervisor(by)
    lexicon.refresh_from_db(from_queryset=Lexicon.objects.select_for_update())
    if get_language(language).code == lexicon.language:
        return
    if not can_change_language(lexicon):
        raise Conflict(_("This lexicon already has words, so its language cannot change."))
    _set_language(lexicon, language, by)


def can_change_language(lexicon: Lexicon) -> bool:
    return not Entry.objects.filter(lexicon=lexicon).exists()


def _set_language(lexicon: Lexicon, code: str, by: User | None) -> Lexicon:
    """It gets the language's dictionaries, and its guidelines unless somebody has written some."""
    language = get_language(code)
    defaults = DEFAULT_GUIDELINES.get(lexicon.language, [])
    has_own_guidelines = lexicon.pk and any(v.rules != defaults for v in lexicon.guidelines.all())
    guidelines = DEFAULT_GUIDELINES.get(language.code)
    lexicon.language, lexicon.negation = language.code, None
    lexicon.dictionaries = [list(dictionary) for dictionary in language.dictionaries]
    if has_own_guidelines:
        return save_valid(lexicon)
    lexicon.guideline_version = 1 if guidelines else 0
    save_valid(lexicon).guidelines.all().delete()
    if guidelines:
        lexicon.guidelines.create(version=1, rules=guidelines, author=by)
    return lexicon


def free_slug(name: str) -> str:
    base = slugify(name)[:50].strip("-") or "lexicon"
    taken = set(Lexicon.objects.filter(slug__startswith=base).values_list("slug", flat=True))
    candidates = (base if number == 1 else f"{base}-{number}" for number in count(1))
    return next(slug for slug in candidates if slug not in taken)


def lexicon_named(slug: str) -> Lexicon:
    try:
        return Lexicon.objects.get(slug=slug)
    except Lexicon.DoesNotExist:
        known = ", ".join(Lexicon.objects.values_list("slug", flat=True)) or _("none")
        raise TarazuError(
            _("There is no lexicon “%(slug)s”. Lexicons here: %(known)s.")
            % {"slug": slug, "known": known}
        ) from None


@transaction.atomic
def change_settings(lexicon: Lexicon, *, by: User, **settings: object) -> None:
    """Rounds already open keep the threshold and least κ that they opened with."""
    require_supervisor(by)
    Lexicon.objects.filter(pk=lexicon.pk).update(**settings)
