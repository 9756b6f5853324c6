from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.models import Tag
from lexicon_app.commands import TarazuCommand, progress_bar
from lexicon_app.models import ApiToken, Lexicon, User
from tarazu.backups.archive import restore_backup
from tarazu_core.errors import TarazuError


class Command(TarazuCommand):
    help = "Bring a backup back, into SQLite or PostgreSQL. Stop servers and workers first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace",
            action="store_true",
            help="replace the work that is here, after saving it in the data folder",
        )
        parser.add_argument(
            "--revoke-tokens", action="store_true", help="bring back no API token at all"
        )

    def run(
        self, *, file: Path, replace: bool, revoke_tokens: bool, **options: Any
    ) -> dict[str, Any]:
        if not file.is_file():
            raise TarazuError(f"There is no file {file}.")
        with progress_bar() as progress:
            before = restore_backup(
                file, replace=replace, revoke_tokens=revoke_tokens, progress=progress
            )
        return {
            "people": User.objects.count(),
            "lexicons": Lexicon.objects.count(),
            "tags": Tag.given.count(),
            "tokens": ApiToken.objects.count(),
            "safety_copy": before and str(before),
        }

    def describe(self, report: dict[str, Any]) -> str:
        restored = (
            "Restored. People: {people}. Lexicons: {lexicons}. Tags: {tags:,}. "
            "API tokens: {tokens}."
        )
        replaced = "\nWhat was here before is in {safety_copy}" if report["safety_copy"] else ""
        return (restored + replaced).format(**report)
