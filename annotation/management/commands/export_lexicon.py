from typing import Any

from django.core.management.base import CommandParser

from annotation.exports.formats import FORMATS, entry_chunks
from annotation.exports.rows import SCORES, entry_rows, whole_lexicon
from annotation.exports.terminal import ExportCommand
from lexicon_app.lexicons.services import lexicon_named


class Command(ExportCommand):
    help = "Write a lexicon's accepted entries, or all of them with their suggestions."
    formats = FORMATS

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--scores", choices=SCORES, default=SCORES[0])

    def run(self, *args: Any, **given: Any) -> None:
        lexicon = lexicon_named(given["slug"])
        entries = whole_lexicon(lexicon, given["scores"], None)
        if given["scores"] == "accepted" and not entries.exists():
            self.stderr.write("No score is accepted yet. --scores all gives every entry.")
        chunks = entry_chunks(lexicon, entry_rows(entries), self.format_of(given))
        self.write(chunks, given["output"])
