"""The data that English needs from NLTK's collection: finding it, and fetching what is missing."""

import os
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, TypeVar
from zipfile import BadZipFile

from tarazu_core.english.nltk_import import import_nltk
from tarazu_core.errors import TarazuError
from tarazu_core.progress import Progress, unwatched

T = TypeVar("T")

# Seconds of silence after which we give up. NLTK itself would wait two minutes.
PATIENCE = 8.0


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
        try:
            package = import_nltk().data.find(f"{self.folder}/{self.package}/")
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


def loaded_once(load: Callable[[], T]) -> Callable[[], T]:
    """Hold what was loaded for as long as NLTK looks for its data in the same places."""
    remembered = lru_cache(maxsize=1)(lambda places: load())
    return wraps(load)(lambda: remembered(tuple(import_nltk().data.path)))


def missing(resources: Sequence[Resource] = RESOURCES) -> list[Resource]:
    return [resource for resource in resources if resource.find() is None]


def require(resources: Sequence[Resource], progress: Progress = unwatched) -> None:
    """Make sure that NLTK can find these, and fetch the ones that it cannot."""
    wanted = missing(resources)
    if not wanted:
        return
    problem = _download(wanted, progress)
    if still_missing := missing(wanted):
        raise MissingResources(_advice(still_missing, problem))


def download_folder() -> str:
    """The first place where NLTK looks: NLTK_DATA if it is set, else the user's nltk_data."""
    return import_nltk().data.path[0]


def _download(resources: Sequence[Resource], progress: Progress) -> str:
    """Run NLTK's downloader. Answers with what went wrong, if anything did."""
    import_nltk()
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    downloader = Downloader(os.environ.get("TARAZU_NLTK_INDEX"), download_folder())
    step = "Fetching the English resources"
    progress(0, step)
    try:
        for message in _impatiently(downloader.incr_download([r.package for r in resources])):
            if isinstance(message, ErrorMessage):
                return str(message.message)
            if isinstance(message, ProgressMessage):
                progress(min(message.progress / 100, 1), step)
    except queue.Empty:
        return f"no answer within {PATIENCE:g} seconds"
    except (OSError, ValueError, SyntaxError) as error:  # SyntaxError: the index is not XML
        return str(error)
    return f"NLTK does not accept the copy in {download_folder()}"


def _impatiently(messages: Iterator[T]) -> Iterator[T]:
    """The same messages, but `queue.Empty` is raised when one is long in coming."""
    arrived: queue.Queue[T | Exception | None] = queue.Queue()

    def fetch_next() -> None:
        try:
            arrived.put(next(messages, None))
        except Exception as error:
            arrived.put(error)

    while True:
        threading.Thread(target=fetch_next, daemon=True).start()
        message = arrived.get(timeout=PATIENCE)
        if message is None:
            return
        if isinstance(message, Exception):
            raise message
        yield message


def _advice(resources: Sequence[Resource], problem: str) -> str:
    titles = ", ".join(resource.title for resource in resources)
    archives = ", ".join(resource.archive for resource in resources)
    return (
        f"These English resources are missing and could not be fetched: {titles}. Copy "
        f"{archives} from NLTK's data collection (https://www.nltk.org/nltk_data/) into "
        f"{download_folder()}, or set NLTK_DATA to a folder that has them. NLTK ignores a "
        f"folder that other accounts can write to. The download said: {problem}"
    )
