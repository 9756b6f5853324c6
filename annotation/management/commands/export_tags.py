from typing import Any

from annotation.exports.formats import TABLES
from annotation.exports.rows import TAG_COLUMNS, tag_rows
from annotation.exports.terminal import ExportCommand
from lexicon_app.lexicons.services import lexicon_named


class Command(ExportCommand):
    help = "Write every tag of a lexicon."
    formats = TABLES

    def run(self, *args: Any, **given: Any) -> None:
        rows = tag_rows(lexicon_named(given["slug"]), None)
        self.write(TABLES[self.format_of(given)](TAG_COLUMNS, rows), given["output"])
