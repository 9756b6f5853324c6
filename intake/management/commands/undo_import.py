from typing import Any

from django.core.management.base import CommandParser

from intake.undoing.services import undo_import
from lexicon_app.commands import TarazuCommand, progress_bar
from lexicon_app.lexicons.services import lexicon_named
from tarazu_core.errors import TarazuError


class Command(TarazuCommand):
    help = "Undo an import whose entries are untagged."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--id", type=int, help="default: the last that changed anything")

    def run(self, *args: Any, **given: Any) -> dict[str, Any]:
        imports = lexicon_named(given["slug"]).imports.exclude(published_at=None)
        if given["id"] is None:
            source = imports.exclude(summary__added=0, summary__updated=0).last()
        else:
            source = imports.filter(pk=given["id"]).first()
        if source is None:
            which = "no import left to undo" if given["id"] is None else "no such import"
            raise TarazuError(f"The lexicon has {which}.")
        with progress_bar() as progress:
            undo_import(source, by=None, progress=progress)
        return {"undone": source.name, "id": source.pk}

    def describe(self, report: dict[str, Any]) -> str:
        return f"The import of {report['undone']} is undone."
