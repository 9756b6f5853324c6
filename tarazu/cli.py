"""The command line: `tarazu COMMAND` and `python manage.py COMMAND`."""

import gc
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError

from lexicon_app.errors import TarazuError
from tarazu.schema import OWN_APPS


def main() -> None:
    # Imports and analyses make millions of objects, which the collector would walk over and over.
    gc.set_threshold(100_000)
    command, *options = sys.argv[1:] or ["help"]
    os.environ["DJANGO_SETTINGS_MODULE"] = "tarazu.settings"
    if command == "serve" and "--demo" in options:
        # The settings choose the data folder, and they load before any option is parsed.
        os.environ["TARAZU_DEMO"] = "1"
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8")  # a Windows pipe cannot carry Urdu otherwise
    try:
        django.setup()
        if get_commands().get(command) in OWN_APPS and not {"-h", "--help"} & set(options):
            from tarazu.database import prepare_database

            prepare_database()
        execute_from_command_line(["tarazu", command, *options])
    except DatabaseError as failure:
        sys.exit(f"Tarazu cannot use its database: {failure}")
    except (OSError, ImproperlyConfigured, TarazuError) as failure:
        sys.exit(f"Tarazu cannot go on: {failure}")
