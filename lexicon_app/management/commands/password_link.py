from argparse import ArgumentParser
from typing import Any

from lexicon_app.commands import TarazuCommand
from lexicon_app.people.links import address
from lexicon_app.people.services import make_password_link, person_named


class Command(TarazuCommand):
    help = "Print a new link to set a password, for a supervisor who has forgotten theirs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the user name")

    def run(self, *, name: str, **options: Any) -> dict[str, Any]:
        return {"link": address() + make_password_link(person_named(name), by=None)}
