"""`tarazu.load`: a release or a lexicon file that scores texts, with no server or database."""

from tarazu_core.errors import TarazuError
from tarazu_core.library.lexicon import Lexicon
from tarazu_core.library.loading import load

__all__ = ["Lexicon", "TarazuError", "load"]
