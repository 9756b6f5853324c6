import re
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from intake.imports.services import read_file, store_reading
from intake.imports.terminal import ImportCommand, Target
from lexicon_app.commands import naming_options, progress_bar
from tarazu_core.formats.lexicons.options import Options
from tarazu_core.formats.refusals import name_of, read_within_limit


class Command(ImportCommand):
    help = "Import a word list or a lexicon. Its scores become suggestions."

    def add_arguments(self, parser: CommandParser) -> None:
        # argparse would take the value in `--scale -5:5` for another option.
        parser._negative_number_matcher = re.compile(r"-[\d.]")
        parser.add_argument("file", type=Path)
        super().add_arguments(parser)
        for role in ("word", "score", "pos", "frequency"):
            parser.add_argument(f"--{role}-column", metavar="C", help="a name, a number or none")
        parser.add_argument("--scale", metavar="MIN:MAX", help="such as 1:9 or -5:5")
        parser.add_argument("--polarity", choices=["positive", "negative"], help="of every word")
        parser.add_argument("--sheet", help="of a workbook: a name or a number")
        parser.add_argument("--encoding", help="such as cp1256 (default: detected)")
        parser.add_argument("--separator", help="one character, tab, space or none")
        parser.add_argument("--header", choices=["yes", "no"], help="whether row 1 names columns")
        parser.add_argument("--accept", action="store_true", help="adopt the scores as accepted")

    def run(self, *args: Any, **given: Any) -> dict[str, Any]:
        target = Target(given["lexicon"], given["language"])
        options = Options(**{field.name: given[field.name] or "" for field in fields(Options)})
        name = name_of(given["file"])
        with naming_options():
            reading = read_file(read_within_limit(given["file"]), name, options)
        lexicon = target.lexicon()
        with progress_bar() as progress:
            source = store_reading(
                lexicon, reading, name, options, accept=given["accept"], by=None, progress=progress
            )
        return source.report()
