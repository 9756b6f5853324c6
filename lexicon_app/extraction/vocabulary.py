"""From counted tokens to counted entries."""

import re
from collections import Counter
from dataclasses import dataclass, field

from lexicon_app.errors import TarazuError
from lexicon_app.extraction.content import content_test
from lexicon_app.extraction.corpus import CorpusFile
from lexicon_app.extraction.notation import BREAK, PLAIN
from lexicon_app.formats.word_classes import TAGSETS, likeliest_tagset, read_pos
from lexicon_app.languages import Language

Term = tuple[str, str]  # canonical spelling, part of speech

_EDGES = re.compile(r"^[.,;:!?\"“”‘()\[\]،؛۔؟]+|[,;:!?\"“”()\[\]،؛۔؟]+$")


@dataclass
class Vocabulary:
    language: Language
    counts: Counter[Term] = field(default_factory=Counter)
    as_names: Counter[Term] = field(default_factory=Counter)
    terms: list[dict[str, Term]] = field(default_factory=list)  # of each file's tokens
    notes: list[str] = field(default_factory=list)
    tokens: int = 0

    def add(self, file: CorpusFile, counted: Counter[str], tagset: str = "") -> None:
        del counted[BREAK]
        if not counted:
            raise TarazuError(f"{file.name} holds no words.")
        self.tokens += counted.total()
        if file.notation is PLAIN:
            terms, described = (
                self._plain(file, counted),
                "plain text, less function words and numbers",
            )
        else:
            terms, tagset = self._tagged(file, counted, tagset)
            described = f"{file.notation.name}, {TAGSETS[tagset].title} tags"
        self.notes.append(f"{file.name}: {counted.total():,} tokens; {described}; {file.encoding}.")
        for token, term in terms.items():
            self.counts[term] += counted[token]
        self.terms.append(terms)

    def _plain(self, file: CorpusFile, counted: Counter[str]) -> dict[str, Term]:
        words = [token for token in counted if token.isalpha()]
        tags = sum(counted[word] for word in words if word[1:].isupper() and read_pos(word))
        if tags > sum(counted[word] for word in words) / 10:
            raise TarazuError(
                f"{file.name} has tags, but not as CoNLL-U, word/TAG, word<TAG>, or a word, a tab "
                "and a tag on each line."
            )
        is_content = content_test((word for word, _ in counted.most_common(500)), self.language)
        spellings = ((token, self.language.canonical(token)) for token in counted)
        return {token: (spelling, "") for token, spelling in spellings if is_content(spelling)}

    def _tagged(
        self, file: CorpusFile, counted: Counter[str], tagset: str
    ) -> tuple[dict[str, Term], str]:
        tags: Counter[str] = Counter()
        for token, count in counted.items():
            tags[file.notation.parts(token)[1].upper()] += count
        tagset = tagset or likeliest_tagset(tags)
        classes = self._classes(file, tags, tagset)
        names, terms = TAGSETS[tagset].name.split(), {}
        for token, count in counted.items():
            word, tag = file.notation.parts(token)
            if pos := classes.get(tag.upper()):
                spelling = self.language.canonical(_EDGES.sub("", word))
                if any(map(str.isalpha, spelling)):
                    terms[token] = (spelling, pos)
                    if tag.upper() in names:
                        self.as_names[spelling, pos] += count
        return terms, tagset

    def _classes(self, file: CorpusFile, tags: Counter[str], tagset: str) -> dict[str, str | None]:
        known = TAGSETS[tagset].classes
        classes = {tag: known.get(tag, read_pos(tag) if tag else None) for tag in tags}
        unknown = Counter({tag: count for tag, count in tags.items() if classes[tag] is None})
        listed = ", ".join(tag[:12] or "(no tag)" for tag, _ in unknown.most_common(8))
        if unknown.total() > tags.total() / 2:
            raise TarazuError(
                f"{file.name}: most tags ({listed}) are in none of the tagsets that Tarazu knows: "
                f"{', '.join(each.title for each in TAGSETS.values())}."
            )
        if unknown:
            self.notes.append(
                f"{file.name}: tokens left out for an unknown tag: {unknown.total():,} ({listed})."
            )
        return classes

    def merge_capitals(self) -> None:
        """`Good` at the start of a sentence is `good`. Names stay as they are."""
        merged = {}
        for term, count in list(self.counts.items()):
            lower = (term[0].lower(), term[1])
            if lower != term and lower in self.counts and not self.is_name(term):
                merged[term] = lower
                self.counts[lower] += count
                del self.counts[term]
        for terms in self.terms if merged else ():
            terms.update({token: merged[term] for token, term in terms.items() if term in merged})

    def is_name(self, term: Term) -> bool:
        return 2 * self.as_names[term] > self.counts[term]
