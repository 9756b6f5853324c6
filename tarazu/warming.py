"""What the web server loads before it opens, so that no page is slow the first time.

Commands and workers load these only when they need them. NLTK, pandas and scikit-learn stay out of
the server, since they take far more memory.
"""

from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.template import engines
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

from evaluation.corpora.models import Corpus
from tarazu.views import schema
from tarazu_core.formats.decoding import detect_encoding
from tarazu_core.scoring.options import transliterates
from tarazu_core.transliteration.text import load_transliterator

_LIBRARIES = ("numpy.random", "huggingface_hub.file_download")
_FOR_RUNS = ("scipy.special", "evaluation.impact.services", "evaluation.runs.texts")


def warm_up() -> None:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):  # Django indexes the addresses for each language
            reverse("admin:index")
    for folder in map(Path, engines["django"].dirs):
        for path in folder.rglob("*.html"):
            get_template(path.relative_to(folder).as_posix())
    schema()
    detect_encoding("ترازو".encode())
    languages = set(Corpus.objects.values_list("language", flat=True))
    for module in _LIBRARIES + (_FOR_RUNS if languages else ()):
        import_module(module)
    if any(transliterates(language, "ur") for language in languages):
        load_transliterator()
