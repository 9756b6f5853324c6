"""What some tests need from outside the checkout. They skip without it, except in CI."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def shared_data(name):
    path = ROOT.parent / "shared" / "data" / name
    if not (ROOT.parent / "shared").exists():
        pytest.skip("there is no ../shared")  # even in CI, which cannot install it
    if not path.exists():
        missing(f"../shared/data/{name} is not here")
    return path
