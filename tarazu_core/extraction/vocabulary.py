"""From counted tokens to counted entries."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tarazu_core.errors import TarazuError
from tarazu_core.extraction.content import content_test
from tarazu_core.extraction.corpus import CorpusFile
from tarazu_core.extraction.notation import PLAIN, Notation
from tarazu_core.formats.word_classes import TAGSETS, likeliest_tagset, read_pos
from tarazu_core.languages import Language

Term = tuple[str, str]  # canonical spelling, part of speech

_EDGES = re.compile(r"^[.,;:!?\"“”‘()\[\]،؛۔؟]+|[,;:!?\"“”()\[\]،؛۔؟]+$")


@dataclass
class Part:
    """The files with one notation and tagset. Counts for each file would grow with the corpus."""

    notation: Notation
    tagset: str
    files: list[CorpusFile] = field(default_factory=list)
    counted: Counter[str] = field(default_factory=Counter)
    terms: dict[str, Term] = field(default_factory=dict)  # of the tokens that are kept

    def __str__(self) -> str:
        first, *others = self.files
        return f"{first.name} and {len(others):,} more" if others else first.name


def tagset_of(file: CorpusFile, counted: Counter[str], given: str = "") -> str:
    """The tagset of a file with these tokens, or "" for plain text. Unknown tags are refused."""
    if not counted:
        raise TarazuError(f"{file.name} holds no words.")
    if file.notation is PLAIN:
        _check_is_untagged(file, counted)
        return ""
    tags = _tags(file.notation, counted)
    tagset = given or likeliest_tagset(tags)
    unknown = _unknown(tags, tagset)
    if unknown.total() > tags.total() / 2:
        raise TarazuError(
            f"{file.name}: most tags ({_listed(unknown)}) are in none of the tagsets that "
            f"Tarazu knows: {', '.join(each.title for each in TAGSETS.values())}."
        )
    return tagset


def _check_is_untagged(file: CorpusFile, counted: Counter[str]) -> None:
    words = [token for token in counted if token.isalpha()]
    tags = sum(counted[word] for word in words if word[1:].isupper() and read_pos(word))
    if tags > sum(counted[word] for word in words) / 10:
        raise TarazuError(
            f"{file.name} has tags, but not as CoNLL-U, word/TAG, word<TAG>, or a word, a "
            "tab and a tag on each line."
        )


def _tags(notation: Notation, counted: Counter[str]) -> Counter[str]:
    tags: Counter[str] = Counter()
    for token, count in counted.items():
        tags[notation.parts(token)[1].upper()] += count
    return tags


def _classes(tags: Iterable[str], tagset: str) -> dict[str, str | None]:
    known = TAGSETS[tagset].classes
    return {tag: known.get(tag, read_pos(tag) if tag else None) for tag in tags}


def _unknown(tags: Counter[str], tagset: str) -> Counter[str]:
    return Counter({tag: tags[tag] for tag, pos in _classes(tags, tagset).items() if pos is None})


def _listed(tags: Counter[str]) -> str:
    return ", ".join(tag[:12] or "(no tag)" for tag, _ in tags.most_common(8))


class Vocabulary:
    def __init__(self, parts: Iterable[Part], language: Language) -> None:
        self.parts, self.language = list(parts), language
        self.counts: Counter[Term] = Counter()
        self.as_names: Counter[Term] = Counter()
        self.notes: list[str] = []
        self.tokens = sum(part.counted.total() for part in self.parts)
        for part in self.parts:
            self._add(part)
        self._merge_capitals()

    def _add(self, part: Part) -> None:
        if part.tagset:
            described = f"{part.notation.name}, {TAGSETS[part.tagset].title} tags"
        else:
            described = "plain text, less function words and numbers"
        encodings = ", ".join(sorted({file.encoding for file in part.files}))
        count = part.counted.total()
        tokens = "1 token" if count == 1 else f"{count:,} tokens"
        self.notes.append(f"{part}: {tokens}; {described}; {encodings}.")
        part.terms = self._tagged(part) if part.tagset else self._plain(part.counted)
        for token, term in part.terms.items():
            self.counts[term] += part.counted[token]

    def _plain(self, counted: Counter[str]) -> dict[str, Term]:
        is_content = content_test((word for word, _ in counted.most_common(500)), self.language)
        spellings = ((token, self.language.canonical(token)) for token in counted)
        return {token: (spelling, "") for token, spelling in spellings if is_content(spelling)}

    def _tagged(self, part: Part) -> dict[str, Term]:
        tags = _tags(part.notation, part.counted)
        if unknown := _unknown(tags, part.tagset):
            left_out = f"{unknown.total():,} ({_listed(unknown)})"
            self.notes.append(f"{part}: tokens left out for an unknown tag: {left_out}.")
        classes, names, terms = _classes(tags, part.tagset), TAGSETS[part.tagset].name.split(), {}
        for token, count in part.counted.items():
            word, tag = part.notation.parts(token)
            if pos := classes[tag.upper()]:
                spelling = self.language.canonical(_EDGES.sub("", word))
                if any(map(str.isalpha, spelling)):
                    terms[token] = (spelling, pos)
                    if tag.upper() in names:
                        self.as_names[spelling, pos] += count
        return terms

    def _merge_capitals(self) -> None:
        """`Good` at the start of a sentence is `good`. Names stay as they are."""
        merged = {}
        for term, count in list(self.counts.items()):
            lower = (term[0].lower(), term[1])
            if lower != term and lower in self.counts and not self.is_name(term):
                merged[term] = lower
                self.counts[lower] += count
                del self.counts[term]
        for part in self.parts if merged else ():
            part.terms = {token: merged.get(term, term) for token, term in part.terms.items()}

    def is_name(self, term: Term) -> bool:
        return 2 * self.as_names[term] > self.counts[term]
