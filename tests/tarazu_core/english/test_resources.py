import hashlib
import shutil
import subprocess
import sys
import threading
import zipfile

import pytest

from tarazu_core.english import loading, resources
from tarazu_core.english.cache import kept
from tarazu_core.english.movie_reviews import read_movie_reviews
from tarazu_core.english.resources import RESOURCES, WORDNET, MissingResources
from tarazu_core.english.wordnet import WordNet
from tests.mini_wordnet import REVIEWS
from tests.needs import ROOT


@pytest.fixture
def mirror(no_english, mini_english_folder, monkeypatch):
    """NLTK's collection in miniature. Its downloader takes local files only from its own folder."""
    folder = no_english / "mirror"
    packages = []
    for each in RESOURCES:
        source = mini_english_folder / each.folder
        shutil.make_archive(folder / each.package, "zip", source, each.package)
        archive = folder / f"{each.package}.zip"
        with zipfile.ZipFile(archive) as opened:
            unzipped = sum(member.file_size for member in opened.infolist())
        packages.append(
            f'<package id="{each.package}" url="{archive.as_uri()}" subdir="{each.folder}" '
            f'size="{archive.stat().st_size}" unzipped_size="{unzipped}" unzip="0" '
            f'sha256_checksum="{hashlib.sha256(archive.read_bytes()).hexdigest()}"/>'
        )
    index = folder / "index.xml"
    index.write_text(f"<nltk_data><packages>{''.join(packages)}</packages></nltk_data>")
    monkeypatch.setenv("TARAZU_NLTK_INDEX", index.as_uri())
    return folder


def test_the_first_use_fetches_what_it_needs_and_no_more(mirror):
    reviews = read_movie_reviews()
    assert [review.text for review in reviews] == REVIEWS["neg"] + REVIEWS["pos"]
    assert [review.label for review in reviews] == ["negative"] * 2 + ["positive"] * 3
    assert set(RESOURCES) - set(resources.missing()) == {resources.MOVIE_REVIEWS}


def test_one_button_fetches_everything(mirror, supervisor, client_of, run_jobs):
    client = client_of(supervisor)
    assert "corpora/wordnet.zip" in client.get("/generate/").text
    client.post("/generate/resources/")
    assert run_jobs().result_url == "/generate/"
    assert "Fetch the resources" not in client.get("/generate/").text


def test_without_the_collection_the_message_says_what_to_put_where(no_english):
    with pytest.raises(MissingResources) as refusal:
        resources.require([WORDNET, resources.SPLITTER])
    assert "corpora/wordnet.zip, tokenizers/punkt_tab.zip" in str(refusal.value)
    assert str(no_english) in str(refusal.value)


@pytest.mark.parametrize("name", ["index.xml", "wordnet.zip"])
def test_a_garbled_download_is_reported_and_not_used(mirror, name):
    (mirror / name).write_text("<html>Sign in to use this network")
    with pytest.raises(MissingResources, match="fetched: WordNet"):
        resources.require([WORDNET])
    assert WORDNET in resources.missing()


def test_a_download_that_never_answers_is_given_up(no_english, monkeypatch):
    over = threading.Event()
    silence = iter(lambda: over.wait(), True)
    monkeypatch.setattr("nltk.downloader.Downloader.incr_download", lambda *_: silence)
    monkeypatch.setattr(resources, "PATIENCE", 0.05)
    with pytest.raises(MissingResources, match="no answer within"):
        resources.require([WORDNET])
    over.set()


def test_the_index_is_built_once_and_again_when_its_file_is_damaged(
    mini_english, settings, tmp_path
):
    wordnet, builds = loading.wordnet(), []
    settings.CACHE_DIR = tmp_path

    def load():
        return kept(WordNet, [WORDNET], lambda: builds.append(1) or wordnet)

    load()
    assert load().synsets("bank") == wordnet.synsets("bank")
    assert len(builds) == 1
    (file,) = tmp_path.rglob("*.npz")
    file.write_bytes(file.read_bytes()[:500])
    assert load().definitions == wordnet.definitions
    assert len(builds) == 2


def test_nltk_is_imported_without_scikit_learn_which_still_works_afterwards():
    script = (
        "import sys; from tarazu_core.english.nltk_import import import_nltk; import_nltk(); "
        "assert not {'sklearn', 'scipy.stats'} & set(sys.modules); "
        "from importlib.util import find_spec; assert find_spec('sklearn')"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_a_half_made_copy_counts_as_missing(no_english):
    (no_english / "corpora" / "wordnet").mkdir(parents=True)
    (no_english / "corpora" / "sentiwordnet.zip").write_bytes(b"PK cut short")
    assert resources.missing() == list(RESOURCES)
