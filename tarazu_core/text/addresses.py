"""Addresses, whose letters are neither scored as words nor transliterated."""

import re

_LINK_OR_PATH = r"(?<![A-Za-z])(?:[A-Za-z]++://|[Ww]{3}\.|[A-Za-z]:[/\\](?=\w))[!-~]+"
_EMAIL = r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]+)+"
_HANDLE = "@_*+[A-Za-z0-9][A-Za-z0-9_]*"
ADDRESS = f"{_LINK_OR_PATH}|{_EMAIL}|{_HANDLE}"
has_address = re.compile(ADDRESS).search
