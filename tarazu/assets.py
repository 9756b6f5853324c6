"""Where the templates and static files are, and the version in the static files' addresses."""

from hashlib import sha256
from pathlib import Path

import django_htmx

# The wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def static_version() -> str:
    """It changes with any of Tarazu's own files or htmx's, so that browsers may keep those."""
    digest = sha256()
    for folder in ASSETS, Path(django_htmx.__file__).parent:
        for path in sorted((folder / "static").rglob("*")):
            if path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()[:8]
