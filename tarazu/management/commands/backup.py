import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection

from lexicon_app.commands import TarazuCommand, progress_bar
from tarazu.backups.archive import backup_name, holds_work, save_backup
from tarazu_core.errors import TarazuError


class Command(TarazuCommand):
    help = "Write everything to one file, while people work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", help="a file or a folder; default: a dated file here"
        )
        parser.add_argument("-o", "--output", help="the same as FILE")
        parser.add_argument("--replace", action="store_true", help="overwrite an existing file")

    def run(
        self, *, file: str | None, output: str | None, replace: bool, **options: Any
    ) -> dict[str, Any]:
        if not holds_work():  # as when a scheduler runs it without the lab's settings
            raise TarazuError(
                f"The database {connection.settings_dict['NAME']} holds nothing to back up. "
                "Set TARAZU_DATA or DATABASE_URL as they are for the server."
            )
        named = file or output or "."
        path = Path(named).resolve()
        if path.is_dir() or named.endswith(("/", os.sep)):
            path /= backup_name()
        if not path.parent.is_dir():
            raise TarazuError(f"There is no folder {path.parent}.")
        if path.exists() and not replace:
            raise TarazuError(f"{path} exists. Choose another name, or add --replace.")
        with progress_bar() as progress:
            save_backup(path, progress)
        return {"file": str(path), "bytes": path.stat().st_size}

    def describe(self, report: dict[str, Any]) -> str:
        return f"Wrote {report['file']} ({report['bytes'] / 1e6:.1f} MB)."
