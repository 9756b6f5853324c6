"""WordNet as lists and arrays. A synset is a number: its place in these lists.

NLTK's reader makes an object of every synset, which is too slow for work on all of them.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POINTERS = {
    "@": "hypernym",
    "~": "hyponym",  # which among verbs is called a troponym
    "!": "antonym",
    "%m": "meronym",
    "%p": "meronym",
    "%s": "meronym",
}
RELATIONS = ("hypernym", "hyponym", "antonym", "meronym")
_QUOTED = re.compile(r'"([^"]*)"')
_POSITION_MARK = re.compile(r"\([a-z]+\)")  # galore(ip)


@dataclass
class WordNet:
    senses: list[str]  # the public name of each synset, such as "01123148-a"
    names: list[str]  # its words as WordNet writes them: "good full well_thought_of"
    definitions: list[str]
    examples: list[str]  # a line for each
    links: np.ndarray  # rows of source, target, and place in RELATIONS
    lemmas: dict[str, dict[str, int]]  # letter, then lemma in lower case, to its row
    lemma_starts: np.ndarray  # where each row begins in `lemma_synsets`
    lemma_synsets: np.ndarray  # the most frequent sense first
    lemma_counts: np.ndarray  # how often each row occurs in WordNet's tagged texts
    exceptions: dict[str, dict[str, list[str]]]  # letter, then irregular form, to its lemmas

    def __len__(self) -> int:
        return len(self.senses)

    def words(self, synset: int) -> list[str]:
        return [name.replace("_", " ") for name in self.names[synset].split()]

    def synsets(self, lemma: str, letters: Iterable[str] = PARTS_OF_SPEECH) -> list[int]:
        found = []
        for letter in letters:
            if (row := self.lemmas[letter].get(lemma)) is not None:
                start, end = self.lemma_starts[row : row + 2].tolist()
                found += self.lemma_synsets[start:end].tolist()
        return found

    def related(self, *relations: str) -> csr_array:
        """Synset × synset: 1 where the row points to the column by one of these relations."""
        wanted = np.isin(self.links[:, 2], [RELATIONS.index(name) for name in relations])
        return link_matrix(self.links[wanted, 0], self.links[wanted, 1], len(self))


def link_matrix(sources: np.ndarray, targets: np.ndarray, size: int) -> csr_array:
    """A square matrix with 1 for each pair, however often the pair is given."""
    links = csr_array((np.ones(len(sources), bool), (sources, targets)), shape=(size, size))
    return links.astype(np.int32)


def sense_name(offset: str, letter: str) -> str:
    """Satellite adjectives count as adjectives, as they do in SentiWordNet."""
    return f"{offset}-{'a' if letter == 's' else letter}"


def parse_wordnet(read: Callable[[str], str]) -> WordNet:
    """Build the index from WordNet's database files, which `read` gives by name."""
    lines = [line for name in _FILES.values() for line in _records(read(f"data.{name}"))]
    senses = [sense_name(line[:8], line[12]) for line in lines]
    number = {sense: synset for synset, sense in enumerate(senses)}

    names, definitions, examples = [], [], []
    links: list[int] = []
    for synset, line in enumerate(lines):
        head, _, gloss = line.partition("|")
        fields = head.split()
        words_end = 4 + 2 * int(fields[3], 16)
        names.append(_POSITION_MARK.sub("", " ".join(fields[4:words_end:2])))
        definitions.append(_QUOTED.sub("", gloss).strip().strip("; "))
        examples.append("\n".join(_QUOTED.findall(gloss)))
        for at in range(words_end + 1, words_end + 1 + 4 * int(fields[words_end]), 4):
            if relation := _POINTERS.get(fields[at]):
                target = number[sense_name(fields[at + 1], fields[at + 2])]
                links += synset, target, RELATIONS.index(relation)

    lemmas, starts, synsets = _parse_lemmas(read, number)
    counts = np.zeros(len(starts) - 1, np.int32)
    for (lemma, sense), count in parse_sense_counts(read("index.sense")).items():
        counts[lemmas[sense[-1]][lemma]] += count
    return WordNet(
        senses=senses,
        names=names,
        definitions=definitions,
        examples=examples,
        links=np.array(links, np.int32).reshape(-1, 3),
        lemmas=lemmas,
        lemma_starts=np.array(starts, np.int32),
        lemma_synsets=np.array(synsets, np.int32),
        lemma_counts=counts,
        exceptions={letter: _exceptions(read(f"{name}.exc")) for letter, name in _FILES.items()},
    )


def parse_sense_counts(text: str) -> dict[tuple[str, str], int]:
    """From `index.sense`: how often each lemma had each sense in WordNet's tagged texts."""
    counts = {}
    for line in _records(text):
        if not line.endswith(" 0"):
            key, offset, _, count = line.split()
            lemma, _, kind = key.partition("%")
            counts[lemma.replace("_", " "), sense_name(offset, " nvars"[int(kind[0])])] = int(count)
    return counts


def _parse_lemmas(
    read: Callable[[str], str], number: dict[str, int]
) -> tuple[dict[str, dict[str, int]], list[int], list[int]]:
    lemmas: dict[str, dict[str, int]] = {letter: {} for letter in _FILES}
    starts = [0]
    synsets: list[int] = []
    for letter, name in _FILES.items():
        for line in _records(read(f"index.{name}")):
            lemma, _, count, *rest = line.split()
            lemmas[letter][lemma.replace("_", " ")] = len(starts) - 1
            synsets += [number[sense_name(offset, letter)] for offset in rest[-int(count) :]]
            starts.append(len(synsets))
    return lemmas, starts, synsets


def _exceptions(text: str) -> dict[str, list[str]]:
    rows = ([word.replace("_", " ") for word in line.split()] for line in _records(text))
    return {form: lemmas for form, *lemmas in rows}


def _records(text: str) -> Iterator[str]:
    """The lines of a file without its licence, which is indented."""
    return (line for line in text.splitlines() if line and not line.startswith(" "))
