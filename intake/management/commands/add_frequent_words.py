from typing import Any

from django.core.management.base import CommandParser

from intake.extraction.services import add_frequent_words
from intake.imports.drafts import lexicon_to_fill
from intake.imports.terminal import ImportCommand, how_many
from lexicon_app.commands import progress_bar


class Command(ImportCommand):
    help = "Add the most frequent words of the lexicon's language."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--top", type=how_many, required=True, metavar="N")

    def run(self, *args: Any, **given: Any) -> dict[str, Any]:
        lexicon = lexicon_to_fill(given["lexicon"], given["language"])
        with progress_bar() as progress:
            return add_frequent_words(lexicon, given["top"], by=None, progress=progress).report()
