from argparse import SUPPRESS, ArgumentParser
from typing import Any

from lexicon_app.commands import TarazuCommand
from tarazu.database import running
from tarazu.workers import exit_with_server, work


class Command(TarazuCommand):
    help = "Run jobs from the queue. `serve` starts one worker by itself."
    reports = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--beside-server", type=int, help=SUPPRESS)

    def run(self, *, beside_server: int | None, **options: Any) -> None:
        if beside_server:
            exit_with_server(beside_server)
        with running():
            work(retire=bool(beside_server))
