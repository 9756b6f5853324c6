"""Spreading NumPy's work over the processor's cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

CORES = min(os.cpu_count() or 1, 4)  # each thread costs memory, and more than four gain little


def on_all_cores(work: Callable[[T], R], parts: Sequence[T]) -> Iterator[R]:
    """Like `map`. Threads are enough, because NumPy and SciPy let go of Python's lock."""
    if len(parts) < 2:
        yield from map(work, parts)
        return
    with ThreadPoolExecutor(CORES) as pool:
        yield from pool.map(work, parts)
