from django.apps import AppConfig
from django.utils.translation import gettext, ngettext

from lexicon_app.translation import translate_with


class LexiconApp(AppConfig):
    name = "lexicon_app"

    def ready(self) -> None:
        translate_with(gettext, ngettext)
