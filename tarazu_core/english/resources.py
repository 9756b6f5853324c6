"""The data that English needs from NLTK's collection: finding it, and fetching what is missing."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import build_opener
from xml.etree import ElementTree
from zipfile import BadZipFile

from tarazu_core.errors import TarazuError
from tarazu_core.progress import Progress, part_of, unwatched
from tarazu_core.side_process import in_side_process

TIMEOUT_SECONDS = 8.0  # a download that is silent for this long is given up
_FETCHING = "Fetching the English resources"


class MissingResources(TarazuError):
    """Some English data is not on this machine and could not be fetched."""


@dataclass(frozen=True)
class Resource:
    title: str
    folder: str
    package: str
    main_file: str

    @property
    def archive(self) -> str:
        return f"{self.folder}/{self.package}.zip"

    def find(self) -> Any:
        """NLTK's pointer to the package, zipped or not, or None."""
        import nltk  # slow, so not at start-up

        try:
            package = nltk.data.find(f"{self.folder}/{self.package}/")
            package.join(self.main_file)  # which a half-made copy may lack
        except (LookupError, OSError, BadZipFile):
            return None
        return package

    def read(self, name: str = "") -> str:
        with self.find().join(name or self.main_file).open() as file:
            return file.read().decode()

    def size(self) -> int:
        """Tells one edition from another without reading it."""
        return self.find().join(self.main_file).file_size()


WORDNET = Resource("WordNet 3.0", "corpora", "wordnet", "data.noun")
SENTIWORDNET = Resource("SentiWordNet 3.0", "corpora", "sentiwordnet", "SentiWordNet_3.0.0.txt")
STOP_WORDS = Resource("Stop words", "corpora", "stopwords", "english")
SPLITTER = Resource("Sentence splitter", "tokenizers", "punkt_tab", "english/ortho_context.tab")
TAGGER = Resource(
    "Part-of-speech tagger",
    "taggers",
    "averaged_perceptron_tagger_eng",
    "averaged_perceptron_tagger_eng.weights.json",
)
MOVIE_REVIEWS = Resource("Movie reviews", "corpora", "movie_reviews", "README")
FOR_ANALYSIS = (WORDNET, STOP_WORDS, SPLITTER, TAGGER)
RESOURCES = (*FOR_ANALYSIS, SENTIWORDNET, MOVIE_REVIEWS)


@in_side_process
def missing(resources: Sequence[Resource] = RESOURCES) -> list[Resource]:
    return [resource for resource in resources if resource.find() is None]


def require(resources: Sequence[Resource], progress: Progress = unwatched) -> None:
    """Make sure that NLTK can find these, and fetch the ones that it cannot."""
    wanted = missing(resources)
    if not wanted:
        return
    try:
        _download(wanted, progress)
        problem = f"NLTK does not accept the copy in {download_folder()}"
    except (OSError, ValueError, HTTPException, ElementTree.ParseError) as error:
        problem = str(error)
    if still_missing := missing(wanted):
        raise MissingResources(_advice(still_missing, problem))


@in_side_process
def download_folder() -> str:
    """The first place where NLTK looks: NLTK_DATA if it is set, else the user's nltk_data."""
    import nltk

    return nltk.data.path[0]


def _download(resources: Sequence[Resource], progress: Progress) -> None:
    """NLTK's own downloader refuses proxies, and a stall leaves a lock that fails the retries."""
    from nltk.downloader import Downloader

    progress(0, _FETCHING)
    index_url = os.environ.get("TARAZU_NLTK_INDEX") or Downloader.DEFAULT_URL
    with build_opener().open(index_url, timeout=TIMEOUT_SECONDS) as answer:
        listed = {each.get("id"): each.attrib for each in ElementTree.parse(answer).iter("package")}
    for done, resource in enumerate(resources):
        package = listed.get(resource.package, {})
        if urlsplit(package.get("url", "")).scheme not in ("https", urlsplit(index_url).scheme):
            raise ValueError(f"the index gives no usable address for {resource.package}")
        share = part_of(progress, done / len(resources), (done + 1) / len(resources))
        _install(resource, _fetch(package, share), unzip=package.get("unzip") == "1")


def _fetch(package: dict[str, str], progress: Progress) -> bytes:
    data, size = bytearray(), int(package.get("size", 0))
    with build_opener().open(package["url"], timeout=TIMEOUT_SECONDS) as answer:
        while len(data) < size and (block := answer.read(2**16)):
            data += block
            progress(min(len(data) / size, 1), _FETCHING)
    algorithm = "sha256" if "sha256_checksum" in package else "md5"
    checksum = package.get("sha256_checksum", package.get("checksum"))
    if hashlib.new(algorithm, data).hexdigest() != checksum:
        raise ValueError(f"{package['id']}.zip arrived damaged or incomplete")
    return bytes(data)


def _install(resource: Resource, archive: bytes, *, unzip: bool) -> None:
    """Only whole copies appear, and other accounts cannot write to them, as NLTK demands."""
    root = Path(download_folder())
    folder, unzipped = root / resource.folder, root / resource.folder / resource.package
    for each in root, folder:
        each.mkdir(0o755, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        draft = Path(scratch, f"{resource.package}.zip")
        draft.write_bytes(archive)
        if unzip or unzipped.exists():  # a half-made copy would hide the archive
            shutil.unpack_archive(draft, scratch)
        for path in Path(scratch).rglob("*"):
            path.chmod(0o755 if path.is_dir() else 0o644)
        if unzipped.exists():
            shutil.rmtree(unzipped)
        for path in list(Path(scratch).iterdir()):
            path.replace(folder / path.name)


def _advice(resources: Sequence[Resource], problem: str) -> str:
    titles = ", ".join(resource.title for resource in resources)
    archives = ", ".join(resource.archive for resource in resources)
    return (
        f"These English resources are missing and could not be fetched: {titles}. Copy "
        f"{archives} from NLTK's data collection (https://www.nltk.org/nltk_data/) into "
        f"{download_folder()}, or set NLTK_DATA to a folder that has them. NLTK ignores a "
        f"folder that other accounts can write to. Behind a proxy, set HTTPS_PROXY to its address. "
        f"The download said: {problem}"
    )
