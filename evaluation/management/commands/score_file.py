import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from evaluation.management.arguments import (
    add_method_arguments,
)
from evaluation.runs.services import release_named
from evaluation.unlabelled.files import score_file
from lexicon_app.commands import TarazuCommand, naming_options, progress_bar
from lexicon_app.lexicons.services import lexicon_named
from tarazu_core.drafts import write_file
from tarazu_core.errors import TarazuError
from tarazu_core.formats.corpora.reading import Choices
from tarazu_core.formats.refusals import name_of, read_within_limit
from tarazu_core.scoring.options import Options


class Command(TarazuCommand):
    help = "Score each text of a file that has no labels, and write the result as CSV."
    reports = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a .txt file with one text a line, or a table")
        add_method_arguments(parser)
        parser.add_argument("--language", default="", help="the texts', if not the lexicon's")
        parser.add_argument("--text-column", metavar="C")
        parser.add_argument("--encoding")
        parser.add_argument("--sheet")
        parser.add_argument("-o", "--output", type=Path)

    def run(self, *args: Any, **options: Any) -> None:
        lexicon, path, output = (
            lexicon_named(options["lexicon"]),
            options["file"],
            options["output"],
        )
        if output and output.resolve() == path.resolve():
            raise TarazuError("The result would overwrite the texts. Give it another name.")
        with progress_bar() as progress, naming_options():
            chunks = score_file(
                lexicon,
                read_within_limit(path),
                name_of(path),
                Options.among(options),
                Choices.among(options),
                by=None,
                release=release_named(lexicon, options["release"]),
                language=options["language"],
                progress=progress,
            )
        if output:
            write_file(output, chunks)
        else:
            sys.stdout.buffer.writelines(chunks)
