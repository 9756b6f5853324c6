from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotation.reports.wording import explained
from lexicon_app.commands import TarazuCommand, naming_options
from tarazu_core.formats.ratings import COLUMNS, agreement_of, read_ratings
from tarazu_core.formats.refusals import read_within_limit
from tarazu_core.formats.tables import read_table


class Command(TarazuCommand):
    help = "Measure how far the raters in a file of item, rater and score agree."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        for role in COLUMNS:
            parser.add_argument(f"--{role}-column", metavar="C", help="a name, or a number from 1")
        parser.add_argument("--encoding", help="if the one detected is wrong")
        parser.add_argument("--sheet", help="the sheet of a workbook")

    def run(self, *args: Any, **options: Any) -> dict[str, Any]:
        path = options["file"]
        chosen = {role: options[f"{role}_column"] for role in COLUMNS}
        with naming_options():
            data = read_within_limit(path)
            table = read_table(data, path.name, options["encoding"], sheet=options["sheet"])
            return agreement_of(read_ratings(table, chosen))

    def describe(self, report: dict[str, Any]) -> str:
        lines = [
            "{ratings:,} ratings by {raters:,} raters. "
            "{shared_items:,} of {items:,} items have more than one.".format(**report)
        ]
        lines += [f"{figure.name!s:<33} {figure.shown}" for figure in explained(report)]
        if report["raters"] > 2:
            names = ", ".join(map(repr, report["rater_names"][:12]))
            lines.append(f"Only α is defined for more than two raters. These include {names}.")
        elif report["shared_items"] and report["kappa"] is None:
            lines.append("κ and α are undefined because only one score was ever given.")
        return "\n".join(lines)
