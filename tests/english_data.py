"""Fixtures that decide which English resources NLTK finds, here and in child processes."""

import shutil

import pytest

from tests.mini_wordnet import nltk_data_files
from tests.needs import shared_data


def _use(folder, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(folder)])
    monkeypatch.setenv("TARAZU_NLTK_INDEX", (folder / "no-index.xml").as_uri())  # never online
    monkeypatch.setenv("NLTK_DATA", str(folder))
    return folder


def _private(folder):
    """NLTK refuses data that other accounts can write to."""
    for path in folder, *folder.rglob("*"):
        path.chmod(0o700)
    return folder


@pytest.fixture(scope="session")
def mini_english_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mini_nltk_data")
    for name, text in nltk_data_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return _private(folder)


@pytest.fixture(scope="session")
def real_english_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real") / "nltk_data"
    return _private(shutil.copytree(shared_data("nltk_data"), folder))


@pytest.fixture
def mini_english(mini_english_folder, monkeypatch):
    return _use(mini_english_folder, monkeypatch)


@pytest.fixture
def real_english(real_english_folder, monkeypatch):
    return _use(real_english_folder, monkeypatch)


@pytest.fixture
def no_english(tmp_path, monkeypatch):
    (tmp_path / "nltk_data").mkdir()
    return _use(_private(tmp_path / "nltk_data"), monkeypatch)
