"""The command line: `tarazu COMMAND` and `python manage.py COMMAND`."""

import gc
import os
import sys
from textwrap import fill

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError

from tarazu_core.errors import TarazuError

HELP = {"-h", "--help"}
IF_DAMAGED = (
    "\nIf it is damaged, keep it, and restore into a new folder (TARAZU_DATA) "
    "or a new database (DATABASE_URL)."
)


def main() -> None:
    command, *options = sys.argv[1:] or ["help"]
    os.environ["DJANGO_SETTINGS_MODULE"] = "tarazu.settings"
    if command == "serve" and "--demo" in options:
        # The settings choose the data folder, and they load before any option is parsed.
        os.environ["TARAZU_DEMO"] = "1"
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8")  # a Windows pipe cannot carry Urdu otherwise
    try:
        _run(command, options)
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    except BrokenPipeError:  # whoever reads the output has seen enough, as `head` does
        os._exit(1)
    except DatabaseError as failure:
        advice = IF_DAMAGED if command == "restore" else ""
        sys.exit(f"Tarazu cannot use its database: {failure}{advice}")
    except (OSError, ImproperlyConfigured, TarazuError) as failure:
        sys.exit(f"Tarazu cannot go on: {failure}")
    gc.freeze()  # or Python would spend a tenth of a quick command sweeping up before it exits


def _run(command: str, options: list[str]) -> None:
    django.setup()
    from tarazu.database import OWN_APPS
    from tarazu.upgrading import prepare_database

    own = {name: app for name, app in sorted(get_commands().items()) if app in OWN_APPS}
    if command in {"help", *HELP} and not options:
        return _list_commands(own)
    if command in own and not HELP.intersection(options):
        prepare_database()
    execute_from_command_line(["tarazu", command, *options])


def _list_commands(apps: dict[str, str]) -> None:
    """Django's own list would bury them among its commands for developers."""
    print("Usage: tarazu COMMAND [options]\n")
    for name, app in apps.items():
        summary = load_command_class(app, name).help
        print(fill(summary, 100, initial_indent=f"  {name:<20}", subsequent_indent=" " * 22))
    print("\nTo look around, run `tarazu serve --demo`. For options, run `tarazu COMMAND --help`.")
