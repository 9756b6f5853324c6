"""Django finds this app's models here. Each subject keeps its own."""

from evaluation.corpora.models import Corpus, Label, Text
from evaluation.transliteration.models import Correction

__all__ = ["Corpus", "Correction", "Label", "Text"]
