from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from evaluation.publishing.services import publish
from lexicon_app.commands import TarazuCommand
from lexicon_app.lexicons.services import lexicon_named
from tarazu_core.drafts import write_file


class Command(TarazuCommand):
    help = "Make a release of a lexicon's accepted entries, and write its zip."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("slug")
        add("--name", required=True, help="a version number, such as 1.0")
        add("--licence", required=True, metavar="TEXT", help='such as "CC BY 4.0"')
        add("--notes", default="", metavar="TEXT")
        add("--run", type=int, action="append", default=[], dest="runs", help="one to report")
        add("--keep-source-licences", action="store_true", help="if yours allows more than theirs")
        add("-o", "--output", type=Path, required=True, metavar="FILE")

    def run(self, *args: Any, **given: Any) -> dict[str, Any]:
        lexicon, output = lexicon_named(given["slug"]), given["output"]
        names = ("name", "licence", "notes", "runs", "keep_source_licences")

        def archive() -> Iterator[bytes]:
            yield publish(lexicon, **{name: given[name] for name in names}, by=None).archive()

        # The file is opened first, so that a wrong path does not use up the release's name.
        write_file(output, archive())
        release = lexicon.releases.get(name=given["name"].strip())
        about = {name: getattr(release, name) for name in ("id", "name", "size", "checksum")}
        return about | {"file": str(output)}

    def describe(self, report: dict[str, Any]) -> str:
        return f"Release {report['name']} is in {report['file']}. Entries: {report['size']:,}."
