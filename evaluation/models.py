"""Django finds this app's models here. Each subject keeps its own."""

from evaluation.corpora.models import Corpus, Label, Text
from evaluation.runs.models import Review, Run
from evaluation.tables.models import Tables
from evaluation.transliteration.models import Correction
from evaluation.unlabelled.models import ScoredFile

__all__ = ["Corpus", "Correction", "Label", "Review", "Run", "ScoredFile", "Tables", "Text"]
