import os
import sys
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.conf import settings

from lexicon_app.commands import TarazuCommand
from tarazu.datafolder import running_in
from tarazu.workers import work


class Command(TarazuCommand):
    help = "Run jobs from the queue. `serve` starts one worker by itself."
    reports = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--beside-server", action="store_true", help=SUPPRESS)

    def run(self, *, beside_server: bool, **options: Any) -> None:
        if beside_server:
            threading.Thread(target=exit_when_input_ends, daemon=True).start()
        with running_in(settings.DATA_DIR):
            work(retire=beside_server)


def exit_when_input_ends() -> None:
    """The server holds the other end of the pipe, so however it dies, it leaves no orphan."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
