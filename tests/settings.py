"""The real settings, on a throw-away data folder and database."""

import atexit
import os
import shutil
import tempfile

os.environ["TARAZU_DATA"] = tempfile.mkdtemp(prefix="tarazu-tests-")
atexit.register(shutil.rmtree, os.environ["TARAZU_DATA"], ignore_errors=True)
os.environ["TARAZU_NLTK_INDEX"] = "file:///nowhere/index.xml"  # tests never download
os.environ["TARAZU_MODELS"] = "/nowhere"
for name in ("DATABASE_URL", "TARAZU_DEMO", "TARAZU_PUBLIC_URL"):
    os.environ.pop(name, None)
if "TARAZU_TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TARAZU_TEST_DATABASE_URL"]

from tarazu.settings import *  # noqa: E402, F403
from tarazu.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production, so that threads and server processes can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
WHITENOISE_AUTOREFRESH = True  # no scan of the static files for each test client
