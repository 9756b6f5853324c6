"""What the web server loads before it opens, so that no page is slow the first time.

Commands and workers load these only when they need them. NLTK, pandas, SciPy and scikit-learn stay
out of the server, since they take far more memory.
"""

from importlib import import_module

from django.conf import settings
from django.template.loader import get_template

from evaluation.corpora.models import Corpus
from tarazu.views import schema
from tarazu_core.formats.decoding import detect_encoding
from tarazu_core.scoring.options import transliterates

_LIBRARIES = (
    "huggingface_hub.file_download",
    "numpy.random",
    "evaluation.analysis.jobs",
    "evaluation.impact.services",
    "evaluation.impact.whatif",
    "evaluation.runs.texts",
)


def warm_up() -> None:
    schema()  # which imports every view
    for folder in settings.TEMPLATES[0]["DIRS"]:
        for path in folder.rglob("*.html"):
            get_template(path.relative_to(folder).as_posix())
    for module in _LIBRARIES:
        import_module(module)
    detect_encoding("ترازو".encode())
    if any(
        transliterates(code, "ur") for code in Corpus.objects.values_list("language", flat=True)
    ):
        from tarazu_core.transliteration.text import transliterate_mixed

        transliterate_mixed(["tarazu"])
