"""The job worker that runs beside the web server."""

import subprocess
import sys
import threading
import time
from pathlib import Path


def keep_a_worker_running() -> None:
    threading.Thread(target=_restart_for_ever, daemon=True).start()


def _restart_for_ever() -> None:
    command = [sys.executable, "-m", "tarazu", "worker", "--until-input-ends"]
    while True:
        with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=Path(__file__).parents[1]) as run:
            run.wait()
        time.sleep(1)
