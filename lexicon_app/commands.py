"""What all of Tarazu's commands share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tarazu_core.errors import TarazuError
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.progress import Progress


class TarazuCommand(BaseCommand):
    """A command whose `run` returns a report, printed as JSON or through `describe`."""

    reports = True  # False for a command that writes its own output and so has no --json
    requires_system_checks: list[str] = []  # they would import every page
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--no-color", "--force-color",
    }  # fmt: skip

    def run(self, *args: Any, **options: Any) -> dict[str, Any] | None:
        raise NotImplementedError

    def describe(self, report: dict[str, Any]) -> str:
        return "\n".join(f"{name}: {value}" for name, value in report.items())

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        if self.reports:
            parser.add_argument("--json", action="store_true", help="print one JSON object")
        return parser

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            report = self.run(*args, **options)
        except TarazuError as refusal:
            raise CommandError(str(refusal)) from refusal
        if report is not None:
            as_json = options["json"]
            self.stdout.write(
                json.dumps(report, ensure_ascii=False) if as_json else self.describe(report)
            )


@contextmanager
def naming_options() -> Iterator[None]:
    """End a question about a file with the option that answers it."""
    try:
        yield
    except Unsettled as question:
        raise TarazuError(f"{question} Option: --{question.option}") from question


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, shown in a terminal once the work has taken a moment."""
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1.0, bar_format=layout, delay=0.5, leave=False, disable=None) as bar:

        def show(done: float, step: str) -> None:
            bar.set_description_str(str(step), refresh=False)
            bar.update(min(done, 1.0) - bar.n)

        yield show


def add_table_arguments(parser: CommandParser) -> None:
    """The options of `TableOptions`, for every command that reads a table."""
    parser.add_argument("--sheet", help="of a workbook: a name or a number")
    parser.add_argument("--encoding", help="such as cp1256 (default: detected)")
    parser.add_argument("--separator", help="one character, tab, space or none")
    parser.add_argument("--header", choices=["yes", "no"], help="whether row 1 names columns")


def add_import_arguments(parser: CommandParser) -> None:
    """The same, for a command that stores the table's rows."""
    add_table_arguments(parser)
    parser.add_argument("--labels", help='what labels mean, as in "0=negative,2=positive"')
    parser.add_argument("--skip-rejected", action="store_true", help="even over a tenth of rows")
