import os

import pytest

from tests.tiny_model import write_tiny_model


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    return write_tiny_model(tmp_path_factory.mktemp("model"))


@pytest.fixture(autouse=True)
def with_tiny_model(tiny_model, settings, monkeypatch):
    settings.MODEL_FOLDERS = [tiny_model]
    monkeypatch.setitem(os.environ, "TARAZU_MODELS", str(tiny_model))
