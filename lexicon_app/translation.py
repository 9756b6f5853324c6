"""Django's translation, for modules that may not import Django. Without it, they speak English."""

from collections.abc import Callable
from functools import cache
from gettext import NullTranslations

_gettext: Callable[[str], str] = NullTranslations().gettext
_ngettext: Callable[[str, str, int], str] = NullTranslations().ngettext


def translate_with(one: Callable[[str], str], counted: Callable[[str, str, int], str]) -> None:
    global _gettext, _ngettext
    _gettext, _ngettext = one, counted


# `makemessages` finds the messages by these three names.
def gettext(message: str) -> str:
    return _gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _ngettext(singular, plural, number)


def gettext_noop(message: str) -> str:
    """Marks a constant, which goes through `gettext` once it is known who will read it."""
    return message


class Phrases:
    """For one pass over many rows: a look-up costs more than a row, so each is made only once."""

    def __init__(self) -> None:
        self.gettext, self.ngettext = cache(gettext), cache(ngettext)
