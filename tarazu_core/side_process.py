"""A second process for the web server's calls to NLTK, which ends when no more come.

NLTK and WordNet take hundreds of megabytes, and Python cannot unload a module.
"""

import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from tarazu_core.errors import TarazuError

P = ParamSpec("P")
R = TypeVar("R")
IDLE_SECONDS = 30


class SideProcess:
    def __init__(self) -> None:
        self.is_used = False  # commands, workers and the library do the work themselves
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._timer = threading.Timer(IDLE_SECONDS, self.stop)

    def call(self, *request: Any) -> Any:
        with self._lock:
            self._timer.cancel()
            try:
                failure, result = self._ask(pickle.dumps(request))
            except (OSError, EOFError, pickle.UnpicklingError) as cause:
                self._end()
                raise TarazuError("The process that reads English stopped. Try again.") from cause
            self._timer = threading.Timer(IDLE_SECONDS, self.stop)
            self._timer.daemon = True
            self._timer.start()
        if failure:
            raise failure
        return result

    def stop(self) -> None:
        with self._lock:
            self._end()

    def _ask(self, request: bytes) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._end()
            self._process = subprocess.Popen(
                [sys.executable, "-c", f"from {__name__} import answer; answer()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[1],
            )
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(request)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def _end(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                process.kill()


SIDE_PROCESS = SideProcess()


def in_side_process(function: Callable[P, R]) -> Callable[P, R]:
    """Arguments and results are pickled. A keyword `progress` stays behind."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        if not SIDE_PROCESS.is_used:
            return function(*args, **kwargs)
        kwargs.pop("progress", None)
        return SIDE_PROCESS.call(call, args, kwargs)

    return call


def answer() -> None:
    """The other end. It stops when its input closes, so a killed server leaves no orphan."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                reply = pickle.dumps((None, function(*args, **kwargs)))
            except Exception as failure:
                reply = pickle.dumps((failure, None))
            replies.write(reply)
            replies.flush()
