"""Where this installation keeps its state."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


def data_folder(*, demo: bool) -> Path:
    named = os.environ.get("TARAZU_DATA") or platformdirs.user_data_dir("tarazu", appauthor=False)
    folder = Path(named).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if demo:
        folder /= "demo"
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """This installation's own key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
