from typing import Any

from django.core.management.base import CommandParser

from intake.imports.sources import prefer
from lexicon_app.commands import TarazuCommand
from lexicon_app.lexicons.services import lexicon_named
from tarazu_core.errors import TarazuError


class Command(TarazuCommand):
    help = "Make an import's suggestions the preferred ones of its lexicon."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--id", type=int, help="default: the last that gave suggestions")

    def run(self, *args: Any, **given: Any) -> dict[str, Any]:
        imports = lexicon_named(given["slug"]).imports.ranked().order_by("id")
        source = (imports if given["id"] is None else imports.filter(pk=given["id"])).last()
        if source is None:
            raise TarazuError("The lexicon has no such import with suggestions.")
        prefer(source, by=None)
        return {"preferred": source.name, "id": source.pk}

    def describe(self, report: dict[str, Any]) -> str:
        return "The suggestions of {preferred} are now preferred.".format_map(report)
