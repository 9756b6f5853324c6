"""Has the web server give back, once it is idle, the memory that a large download needed."""

import ctypes
import gc
import sys
import threading
import time

_LOOK_EVERY = 5
_IDLE_CPU_SECONDS = 0.05  # between two looks
_WORTH_IT_CPU_SECONDS = 0.5  # since the last time


def release_memory_when_idle() -> None:
    gc.freeze()  # what start-up made stays for good, so no collection need walk it
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    released_at = time.process_time()
    while True:
        before = time.process_time()
        time.sleep(_LOOK_EVERY)
        is_idle = time.process_time() - before < _IDLE_CPU_SECONDS
        if is_idle and before - released_at > _WORTH_IT_CPU_SECONDS:
            _release()
            released_at = time.process_time()


def _release() -> None:
    gc.collect()
    # glibc keeps each thread's freed memory for that thread, unless it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
