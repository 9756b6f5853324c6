from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotation.reports.wording import explained
from lexicon_app.commands import TarazuCommand, add_table_arguments, naming_options
from tarazu_core.formats.ratings import COLUMNS, RatingOptions, agreement_of, read_ratings
from tarazu_core.formats.refusals import read_within_limit


class Command(TarazuCommand):
    help = "Measure how far the raters in a table of ratings agree."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        for role in COLUMNS:
            parser.add_argument(f"--{role}-column", metavar="C", help="a name, or a number from 1")
        parser.add_argument("--raters", metavar="C,C", help="the columns of raters side by side")
        add_table_arguments(parser)

    def run(self, *args: Any, **options: Any) -> dict[str, Any]:
        path = options["file"]
        with naming_options():
            data = read_within_limit(path)
            return agreement_of(read_ratings(data, path.name, RatingOptions.among(options)))

    def describe(self, report: dict[str, Any]) -> str:
        lines = [
            "{ratings:,} ratings by {raters:,} raters. "
            "{shared_items:,} of {items:,} items have more than one.".format(**report)
        ]
        lines += [f"The {role} is from {found}." for role, found in report["columns"].items()]
        lines += [f"{figure.name!s:<33} {figure.shown}" for figure in explained(report)]
        if report["split_half"] is not None:
            lines.append(f"{'Split-half reliability':<33} {report['split_half']:z.3f}")
        if report["raters"] > 2:
            names = ", ".join(map(repr, report["rater_names"][:12]))
            lines.append(f"κ and the shares need exactly two raters. These include {names}.")
        elif report["shared_items"] and report["kappa"] is None:
            lines.append("κ and α are undefined because only one score was ever given.")
        return "\n".join(lines)
