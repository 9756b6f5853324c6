"""The most frequent words of a corpus. It is read up to three times, and only counts are kept."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, product, repeat

from tarazu_core.errors import TarazuError
from tarazu_core.extraction.corpus import CorpusFile
from tarazu_core.extraction.examples import Examples
from tarazu_core.extraction.notation import BREAK, Notation
from tarazu_core.extraction.vocabulary import Part, Term, Vocabulary, tagset_of
from tarazu_core.formats.candidates import Candidate
from tarazu_core.languages import Language
from tarazu_core.progress import Progress, part_of, unwatched

PROPER_NOUN = "proper noun"


@dataclass
class Extraction:
    candidates: list[Candidate]
    notes: list[str]


class _Pass:
    """One reading of all the files, which reports how far it has come."""

    def __init__(self, files: Sequence[CorpusFile], progress: Progress, step: str) -> None:
        self.size, self.done = sum(file.size for file in files) or 1, 0
        self.progress, self.step = progress, step

    def blocks(self, *files: CorpusFile) -> Iterator[list[str]]:
        for file in files:
            for tokens, position in file.tokens():
                self.progress((self.done + position) / self.size, self.step)
                yield tokens
            self.done += file.size


def extract(
    files: Sequence[CorpusFile],
    language: Language,
    *,
    top: int | None = None,
    collocations: int = 0,
    tagset: str = "",
    progress: Progress = unwatched,
) -> Extraction:
    vocabulary = _count(files, language, tagset, part_of(progress, 0, 0.4))
    chosen = dict(vocabulary.counts.most_common(top))
    if not chosen:
        raise TarazuError("The corpus has only function words, numbers and punctuation.")
    pairs = _pairs(files, vocabulary, collocations, part_of(progress, 0.4, 0.7))
    phrases = {pair: (" ".join(pair), "") for pair in pairs}
    examples = _examples(files, vocabulary, chosen, phrases, part_of(progress, 0.7, 1))
    chosen |= {phrases[pair]: count for pair, count in pairs.items()}
    candidates = [
        Candidate(
            *term,
            gloss=PROPER_NOUN if vocabulary.is_name(term) else "",
            frequency=count,
            examples=examples.of[term],
        )
        for term, count in chosen.items()
    ]
    found = f"Different words found: {len(vocabulary.counts):,}."
    notes = [*vocabulary.notes, found]
    if collocations:
        notes.append(f"Collocations: {len(pairs):,}.")
    return Extraction(candidates, notes)


def _count(
    files: Sequence[CorpusFile], language: Language, tagset: str, progress: Progress
) -> Vocabulary:
    reading = _Pass(files, progress, "Counting the words")
    parts: dict[tuple[Notation, str], Part] = {}
    for file in files:
        counted: Counter[str] = Counter()
        for tokens in reading.blocks(file):
            counted.update(tokens)
        del counted[BREAK]
        kind = file.notation, tagset_of(file, counted, tagset)
        part = parts.setdefault(kind, Part(*kind))
        part.files.append(file)
        part.counted.update(counted)
    return Vocabulary(parts.values(), language)


def _pairs(
    files: Sequence[CorpusFile], vocabulary: Vocabulary, how_many: int, progress: Progress
) -> dict[tuple[str, str], int]:
    """The strongest pairs of spellings, with their counts. Names are not collocations."""
    if not how_many:
        return {}
    from tarazu_core.extraction.collocations import Pairs

    words = {term for term in vocabulary.counts if not vocabulary.is_name(term)}
    frequencies: Counter[str] = Counter()
    for term, count in vocabulary.counts.items():
        frequencies[term[0]] += count
    spellings = ["", *frequencies]
    number_of = {spelling: number for number, spelling in enumerate(spellings)}
    pairs = Pairs(list(frequencies.values()))
    reading = _Pass(files, progress, "Finding collocations")
    for part in vocabulary.parts:
        numbers = {token: number_of[term[0]] for token, term in part.terms.items() if term in words}
        for tokens in reading.blocks(*part.files):
            pairs.add(list(map(numbers.get, tokens, repeat(0))))
    strongest = pairs.strongest(how_many, vocabulary.tokens)
    return {(spellings[left], spellings[right]): count for left, right, count in strongest}


def _examples(
    files: Sequence[CorpusFile],
    vocabulary: Vocabulary,
    chosen: dict[Term, int],
    phrases: dict[tuple[str, str], Term],
    progress: Progress,
) -> Examples:
    examples, reading = Examples(), _Pass(files, progress, "Finding examples")
    for part in vocabulary.parts:
        words = {token: term for token, term in part.terms.items() if term in chosen}
        pairs = _token_pairs(phrases, part.terms)
        for tokens in reading.blocks(*part.files):
            examples.collect(tokens, tokens, part.notation, words)
            examples.collect(tokens, pairwise(tokens), part.notation, pairs)
            if all(map(examples.has_enough, chain(words.values(), pairs.values()))):
                break
    return examples


def _token_pairs(
    phrases: dict[tuple[str, str], Term], terms: dict[str, Term]
) -> dict[tuple[str, str], Term]:
    """Every way in which a file can write each phrase."""
    tokens_of = defaultdict(list)
    for token, (spelling, _pos) in terms.items() if phrases else ():
        tokens_of[spelling].append(token)
    return {
        pair: phrase
        for (first, second), phrase in phrases.items()
        for pair in product(tokens_of[first], tokens_of[second])
    }
