"""Import NLTK without the statistics libraries that it loads when it finds them."""

import sys
import threading
from functools import cache
from importlib import import_module
from importlib.abc import MetaPathFinder
from types import ModuleType

# Optional for NLTK, of no use to its tokenisers and readers, and five sixths of its import time.
_UNWANTED = ("sklearn", "scipy.stats")
_ONE_AT_A_TIME = threading.Lock()


class _HideFromThisThread(MetaPathFinder):
    def __init__(self) -> None:
        self.thread = threading.current_thread()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in _UNWANTED and threading.current_thread() is self.thread:
            raise ModuleNotFoundError(name)


@cache
def import_nltk() -> ModuleType:
    finder = _HideFromThisThread()
    with _ONE_AT_A_TIME:
        # New lists, because another thread may be walking through the present one.
        sys.meta_path = [finder, *sys.meta_path]
        try:
            return import_module("nltk")
        finally:
            sys.meta_path = [other for other in sys.meta_path if other is not finder]
