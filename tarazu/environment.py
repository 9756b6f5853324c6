"""Reads the settings that come from the environment, and says what is wrong with a bad one."""

import os
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from tarazu.sqlite.base import TIMEOUT_SECONDS


def public_url(value: str) -> str:
    """The address as browsers send it in their Origin header."""
    if not value:
        return ""
    try:
        parts = urlsplit(value.strip().lower().rstrip("/"))
        usual_port = parts.port == {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path or parts.query or parts.fragment or parts.username):
            host = parts.netloc.rpartition(":")[0] if usual_port else parts.netloc
            return f"{parts.scheme}://{host}"
    except (KeyError, ValueError):
        pass
    raise ImproperlyConfigured(
        "TARAZU_PUBLIC_URL must look like https://tarazu.example.edu, with no path after the name."
    )


def proxy_address(value: str) -> str:
    try:
        return value if value in ("", "*") else str(ip_address(value))
    except ValueError:
        raise ImproperlyConfigured("TARAZU_PROXY must be one IP address, or *.") from None


def model_folders(value: str) -> list[Path]:
    return [Path(each).expanduser().resolve() for each in value.split(os.pathsep) if each]


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured("TARAZU_TIME_ZONE must look like Asia/Karachi.") from None


def database_at(url: str) -> dict[str, Any]:
    try:
        found: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        found = {"ENGINE": None}
    if found["ENGINE"] == "django.db.backends.sqlite3":
        return sqlite_at(found["NAME"])
    if found["ENGINE"] != "django.db.backends.postgresql":
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name, "
            "with any punctuation in the password percent-encoded."
        )
    options = {"connect_timeout": 10} | found.get("OPTIONS", {})
    return found | {"OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def sqlite_at(path: Path | str) -> dict[str, Any]:
    pragmas = (
        "journal_mode = WAL",
        "synchronous = FULL",
        "fullfsync = ON",  # macOS would otherwise leave a confirmed answer in the disk's cache
        f"journal_size_limit = {2**25}",
    )
    return {
        "ENGINE": "tarazu.sqlite",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in pragmas),
            "timeout": TIMEOUT_SECONDS,
        },
    }
