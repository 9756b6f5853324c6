from typing import Any

from django.core.management.base import CommandParser
from django.db.models import Exists, OuterRef, Q

from intake.imports.drafts import IMPORTS
from intake.imports.undo import undo_import
from lexicon_app.commands import TarazuCommand, progress_bar
from lexicon_app.lexicons.services import lexicon_named
from lexicon_app.models import Entry
from tarazu_core.errors import TarazuError

# It changed something, or it has taken words over from an import that was undone.
_IN_EFFECT = ~Q(summary__added=0, summary__updated=0) | Exists(
    Entry.objects.filter(source=OuterRef("pk"))
)


class Command(TarazuCommand):
    help = "Undo an import whose entries are untagged."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--id", type=int, help="default: the last that changed anything")

    def run(self, *args: Any, **given: Any) -> dict[str, Any]:
        imports = lexicon_named(given["slug"]).imports.exclude(summary={})
        if given["id"] is None:
            # An undo that was killed is finished, so that running it again takes no second import.
            source = imports.drafts().first() or imports.filter(_IN_EFFECT).last()
        else:
            source = imports.filter(pk=given["id"]).first()
        if source is None:
            which = "no import left to undo" if given["id"] is None else "no such import"
            raise TarazuError(f"The lexicon has {which}.")
        staying = 0
        if source.published_at:
            with progress_bar() as progress:
                staying = undo_import(source, by=None, progress=progress)
        else:
            IMPORTS.discard(source)
        return {"undone": source.name, "id": source.pk, "staying": staying}

    def describe(self, report: dict[str, Any]) -> str:
        staying = " Words that stay because another import lists them too: {staying:,}."
        told = "The import of {undone} is undone." + (staying if report["staying"] else "")
        return told.format_map(report)
