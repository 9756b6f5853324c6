import hashlib
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from tarazu_core.english import loading, resources
from tarazu_core.english.movie_reviews import read_movie_reviews
from tarazu_core.english.resources import RESOURCES, WORDNET, MissingResources
from tests.mini_wordnet import REVIEWS


class Collection(SimpleHTTPRequestHandler):
    """Serves a folder, also as a proxy. It falls silent once in the file `stalls_on`."""

    def translate_path(self, path):
        self.server.asked.append(path)
        return super().translate_path(urlsplit(path).path)

    def copyfile(self, source, output):
        if source.name.endswith(self.server.stalls_on):
            self.server.stalls_on = ()
            output.write(source.read(100))
            self.rfile.read()  # until the client gives up
        else:
            super().copyfile(source, output)


@pytest.fixture
def collection(no_english, tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Collection, directory=tmp_path))
    server.asked, server.stalls_on, server.url = [], (), f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    monkeypatch.setenv("TARAZU_NLTK_INDEX", f"{server.url}/index.xml")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def mirror(collection, tmp_path, mini_english_folder):
    """NLTK's collection in miniature."""
    packages = []
    for each in RESOURCES:
        source = mini_english_folder / each.folder
        shutil.make_archive(tmp_path / each.package, "zip", source, each.package)
        archive = (tmp_path / f"{each.package}.zip").read_bytes()
        packages.append(
            f'<package id="{each.package}" url="{collection.url}/{each.package}.zip" '
            f'size="{len(archive)}" unzip="{int(each.folder != "corpora")}" '
            f'sha256_checksum="{hashlib.sha256(archive).hexdigest()}"/>'
        )
    index = f"<nltk_data><packages>{''.join(packages)}</packages></nltk_data>"
    (tmp_path / "index.xml").write_text(index)
    return tmp_path


def test_the_first_use_fetches_what_it_needs_and_no_more(mirror):
    reviews = read_movie_reviews()
    assert [review.text for review in reviews] == REVIEWS["neg"] + REVIEWS["pos"]
    assert [review.label for review in reviews] == ["negative"] * 2 + ["positive"] * 3
    assert set(RESOURCES) - set(resources.missing()) == {resources.MOVIE_REVIEWS}


def test_one_button_fetches_everything(mirror, supervisor, client_of, run_jobs):
    client = client_of(supervisor)
    assert "/generate/resources/" in client.get("/generate/").text
    assert resources.missing() == list(RESOURCES)
    client.post("/generate/resources/")
    assert run_jobs().result_url == "/generate/"
    assert resources.missing() == []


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


@pytest.mark.parametrize("name", ["index.xml", "wordnet.zip"])
def test_a_stalled_download_is_given_up_and_the_next_one_works(
    mirror, collection, name, monkeypatch
):
    collection.stalls_on = name
    with monkeypatch.context() as patch, pytest.raises(MissingResources, match="timed out"):
        patch.setattr(resources, "TIMEOUT_SECONDS", 0.2)
        resources.require([WORDNET])
    resources.require([WORDNET])
    assert WORDNET not in resources.missing()


def test_the_download_goes_through_the_proxy_that_the_environment_names(
    mirror, collection, monkeypatch
):
    monkeypatch.setenv("http_proxy", collection.url)
    monkeypatch.setenv("no_proxy", "")
    resources.require([WORDNET])
    # Only a proxy is asked for whole addresses.
    assert collection.asked == [f"{collection.url}/index.xml", f"{collection.url}/wordnet.zip"]


def test_the_index_is_built_once_and_again_when_its_file_is_damaged(
    mini_english, tmp_path, monkeypatch
):
    wordnet, builds = loading.Indexes(None).wordnet, []
    monkeypatch.setattr(loading, "parse_wordnet", lambda read: builds.append(1) or wordnet)
    for _ in range(2):
        assert loading.Indexes(tmp_path).wordnet.synsets("bank") == wordnet.synsets("bank")
    assert len(builds) == 1
    (file,) = tmp_path.rglob("*.npz")
    file.write_bytes(file.read_bytes()[:500])
    assert loading.Indexes(tmp_path).wordnet.definitions == wordnet.definitions
    assert len(builds) == 2


def test_a_half_made_copy_counts_as_missing_and_is_replaced(no_english, mirror):
    (no_english / "corpora" / "wordnet").mkdir(parents=True)
    (no_english / "corpora" / "sentiwordnet.zip").write_bytes(b"PK cut short")
    assert resources.missing() == list(RESOURCES)
    resources.require(RESOURCES)
    assert resources.missing() == []
