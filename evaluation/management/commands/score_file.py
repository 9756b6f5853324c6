import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from evaluation.management.arguments import (
    add_method_arguments,
)
from evaluation.runs.own_way import chosen_options
from evaluation.runs.services import release_named
from evaluation.runs.wording import idle_options
from evaluation.unlabelled.files import score_file
from evaluation.unlabelled.scoring import scorer_of
from lexicon_app.commands import TarazuCommand, add_table_arguments, naming_options, progress_bar
from lexicon_app.lexicons.services import lexicon_named
from tarazu_core.drafts import write_file
from tarazu_core.errors import TarazuError
from tarazu_core.formats.corpora.reading import CorpusOptions
from tarazu_core.formats.refusals import MEGABYTE, name_of, reopenable
from tarazu_core.formats.roundtrip.reading import open_texts
from tarazu_core.formats.roundtrip.writing import FORMATS


class Command(TarazuCommand):
    help = "Score each text of a file that has no labels, and give the file back with the scores."
    reports = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a .txt file with one text a line, or a table")
        add_method_arguments(parser)
        parser.add_argument("--language", default="", help="the texts', if not the lexicon's")
        parser.add_argument("--text-column", metavar="C")
        add_table_arguments(parser)
        parser.add_argument("-o", "--output", type=Path, help="its ending gives the format")
        parser.add_argument("--format", choices=FORMATS, help="(default: as -o ends, or else csv)")

    def run(self, *args: Any, **options: Any) -> None:
        lexicon, path, output = (
            lexicon_named(options["lexicon"]),
            options["file"],
            options["output"],
        )
        if output and output.resolve() == path.resolve():
            raise TarazuError("The result would overwrite the texts. Give it another name.")
        if output and output.suffix.lower() == ".xls":
            raise TarazuError("Tarazu reads xls but does not write it. End the name in .xlsx.")
        release = release_named(lexicon, options["release"])
        scorer = scorer_of(
            lexicon,
            chosen_options(options, lexicon, release),
            by=None,
            release=release,
            language=options["language"],
        )
        with reopenable(path) as open_file, tempfile.TemporaryFile() as out:
            with progress_bar() as progress, naming_options():
                file = open_texts(open_file, name_of(path), CorpusOptions.among(options))
                format_name = options["format"] or _format_of(output, path, file.format)
                score_file(scorer, file, format_name, out, by=None, progress=progress)
            out.seek(0)
            chunks = iter(partial(out.read, MEGABYTE), b"")
            if output:
                write_file(output, chunks)
            else:
                sys.stdout.buffer.writelines(chunks)
        read = f"Rows: {file.size:,}. The texts are from {file.column}."
        for note in (read, *idle_options(scorer.language, scorer.options)):
            self.stderr.write(note, str)


def _format_of(output: Path | None, source: Path, own: str) -> str:
    ending = output.suffix.lower() if output else ".csv"
    if output and ending == source.suffix.lower():
        return own
    return ending[1:] if ending[1:] in FORMATS else "csv"
