from typing import Any

from django.core.management.base import CommandParser

from annotation.exports.formats import FORMATS
from annotation.exports.rows import ENTRY_COLUMNS, SCORES, entry_rows, whole_lexicon
from annotation.exports.terminal import ExportCommand
from lexicon_app.lexicons.services import lexicon_named


class Command(ExportCommand):
    help = "Write a lexicon's accepted entries, or all of them with their suggestions."
    formats = FORMATS

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--scores", choices=SCORES, default=SCORES[0])

    def run(self, *args: Any, **given: Any) -> None:
        entries = whole_lexicon(lexicon_named(given["slug"]), given["scores"])
        if given["scores"] == "accepted" and not entries.exists():
            self.stderr.write("No score is accepted yet. --scores all gives every entry.")
        self.write(ENTRY_COLUMNS, entry_rows(entries, None), given)
