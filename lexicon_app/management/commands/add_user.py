from argparse import ArgumentParser
from typing import Any

from lexicon_app.commands import TarazuCommand
from lexicon_app.people.links import address
from lexicon_app.people.models import Role
from lexicon_app.people.services import add_person, issue_token, make_password_link


class Command(TarazuCommand):
    help = "Add a person, and print their API token and a link to set a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the user name")
        parser.add_argument("--role", required=True, type=str.lower, choices=Role.values)
        parser.add_argument("--full-name", default="")

    def run(self, *, name: str, role: str, full_name: str, **options: Any) -> dict[str, Any]:
        person = add_person(name, role, full_name=full_name, by=None)
        path = make_password_link(person, by=None, is_invitation=True)
        return {"token": issue_token(person), "link": address() + path}
