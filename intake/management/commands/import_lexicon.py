import re
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from intake.imports.drafts import lexicon_to_fill
from intake.imports.services import import_file
from intake.imports.terminal import ImportCommand
from lexicon_app.commands import add_import_arguments, naming_options, progress_bar
from tarazu_core.formats.lexicons.options import TWO_COLUMNS, LexiconOptions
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
        for side in ("positive", "negative"):
            parser.add_argument(f"--{side}-column", metavar="C", help="if each sign has a column")
        parser.add_argument("--two-columns", choices=TWO_COLUMNS, help="what those two hold")
        add_import_arguments(parser)
        parser.add_argument("--accept", action="store_true", help="adopt the scores as accepted")
        parser.add_argument("--credit", default="", help="who made the file, for releases to say")
        parser.add_argument("--licence", default="", help="the file's")

    def run(self, *args: Any, **given: Any) -> dict[str, Any]:
        lexicon = lexicon_to_fill(given["lexicon"], given["language"])
        options = LexiconOptions.among(given)
        name, data = name_of(given["file"]), read_within_limit(given["file"])
        about = {option: given[option] for option in ("accept", "credit", "licence")}
        with progress_bar() as progress, naming_options():
            source = import_file(lexicon, data, name, options, by=None, progress=progress, **about)
        return source.report()
