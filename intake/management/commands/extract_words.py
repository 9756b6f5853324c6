from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from intake.extraction.services import extract_words
from intake.imports.drafts import lexicon_to_fill
from intake.imports.terminal import ImportCommand, how_many
from lexicon_app.commands import naming_options, progress_bar
from tarazu_core.extraction.corpus import corpus_on_disk
from tarazu_core.formats.word_classes import TAGSETS


class Command(ImportCommand):
    help = "Add the most frequent words of a tagged or plain corpus of any size."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        super().add_arguments(parser)
        parser.add_argument("--top", type=how_many, metavar="N", help="default: every word")
        parser.add_argument("--collocations", type=how_many, default=0, metavar="N")
        parser.add_argument("--tagset", choices=list(TAGSETS), help="default: detected")
        parser.add_argument("--encoding", default="", help="such as cp1256 (default: detected)")

    def run(self, *args: Any, **given: Any) -> dict[str, Any]:
        lexicon = lexicon_to_fill(given["lexicon"], given["language"])
        files = [corpus_on_disk(path, given["encoding"]) for path in given["files"]]
        settings = {name: given[name] for name in ("top", "collocations", "tagset") if given[name]}
        with progress_bar() as progress, naming_options():
            return extract_words(lexicon, files, by=None, progress=progress, **settings).report()
