"""`tarazu.load` scores texts in any program. The modules here wire the app together.

This file imports nothing until it is asked, since every command passes through it.
"""

from typing import TYPE_CHECKING, Any

__all__ = ["Lexicon", "TarazuError", "load"]

if TYPE_CHECKING:
    from tarazu_core.library import Lexicon, TarazuError, load
else:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'tarazu' has no attribute {name!r}")
        from tarazu_core import library

        return getattr(library, name)

    def __dir__() -> list[str]:
        return __all__
