import os
import sys
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management import call_command

from lexicon_app.commands import TarazuCommand


class Command(TarazuCommand):
    help = "Run jobs from the queue. `serve` starts one worker by itself."
    reports = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--until-input-ends", action="store_true", help=SUPPRESS)

    def run(self, *, until_input_ends: bool, **options: Any) -> None:
        if until_input_ends:
            threading.Thread(target=exit_when_input_ends, daemon=True).start()
        call_command("db_worker", "--no-startup-delay", interval=0.25, verbosity=0)


def exit_when_input_ends() -> None:
    """The server holds the other end of the pipe, so however it dies, it leaves no orphan."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
