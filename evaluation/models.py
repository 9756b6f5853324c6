"""Django finds this app's models here. Each subject keeps its own."""

from evaluation.corpora.models import Corpus, Label, Text

__all__ = ["Corpus", "Label", "Text"]
