"""Importing this sets Tarazu up on SQLite, in a data folder that is deleted at exit."""

import atexit
import os
import shutil
import tempfile

import django

os.environ["TARAZU_DATA"] = tempfile.mkdtemp(prefix="tarazu-benchmark-")
atexit.register(shutil.rmtree, os.environ["TARAZU_DATA"], ignore_errors=True)
os.environ["DJANGO_SETTINGS_MODULE"] = "tarazu.settings"
for name in ("DATABASE_URL", "TARAZU_DEMO", "TARAZU_PUBLIC_URL"):
    os.environ.pop(name, None)
os.environ.pop(
    "PYTHONDONTWRITEBYTECODE", None
)  # an installed program does not compile at each start
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in the main thread
django.setup()

from tarazu.upgrading import prepare_database  # noqa: E402

prepare_database()
