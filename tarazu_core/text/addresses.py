"""Addresses, whose letters are neither scored as words nor transliterated."""

import re

_LINK_OR_PATH = r"(?<![A-Za-z])(?:[A-Za-z]++://|[Ww]{3}\.|[A-Za-z]:[/\\](?=\w))[!-~]+"
_DOMAIN = r"(?:[A-Za-z0-9-]++\.)+(?:[a-z]{2,}|[A-Z]{2,})"
_EMAIL = r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}+(?<![._+-])@" + _DOMAIN
_HANDLE = r"(?<!\w)@_*+[A-Za-z0-9][A-Za-z0-9_]*"
ADDRESS = f"{_LINK_OR_PATH}|{_EMAIL}|{_HANDLE}"
has_address = re.compile(ADDRESS).search
