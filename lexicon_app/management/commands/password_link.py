from argparse import ArgumentParser
from typing import Any

from lexicon_app.commands import TarazuCommand
from lexicon_app.people.links import password_link
from lexicon_app.people.services import person_named


class Command(TarazuCommand):
    help = "Print a new link to set a password, for a supervisor who has forgotten theirs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the user name")

    def run(self, *, name: str, **options: Any) -> dict[str, Any]:
        return {"link": password_link(person_named(name))}
