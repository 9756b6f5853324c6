"""What the export commands share."""

import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lexicon_app.commands import TarazuCommand
from tarazu_core.drafts import write_file


class ExportCommand(TarazuCommand):
    reports = False
    formats: Collection[str]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument(
            "--format", choices=list(self.formats), help="default: by the file's ending, else csv"
        )
        parser.add_argument("-o", "--output", type=Path, help="default: standard output")

    def format_of(self, given: dict[str, Any]) -> str:
        ending = given["output"].suffix.lower().lstrip(".") if given["output"] else ""
        ending = "yaml" if ending == "yml" else ending
        return given["format"] or (ending if ending in self.formats else "csv")

    def write(self, chunks: Iterable[bytes], path: Path | None) -> None:
        if path is None:
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
            return
        write_file(path, chunks)
