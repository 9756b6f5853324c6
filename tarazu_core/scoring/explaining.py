"""A text word by word, with what each word added."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from tarazu_core.scoring.lookup import ScoredEntries
from tarazu_core.scoring.matching import Matches
from tarazu_core.scoring.scoring import word_values
from tarazu_core.text.analysis import Analysis, Term


class Member(NamedTuple):
    id: int
    word: str
    pos: str
    sense: str
    score: float
    accepted: bool


@dataclass
class Piece:
    """A word, a punctuation mark, or the several words of one entry."""

    term: Term
    entries: list[Member] = field(default_factory=list)
    score: float = 0  # the mean of the entries'
    weight: int = 0
    adds: float = 0

    @property
    def shade(self) -> int:
        """The colour of the nearest whole score that has the sign of what it adds."""
        size = min(2, max(1, round(abs(self.score))))
        return int(np.sign(self.adds)) * size

    def summary(self) -> dict[str, Any]:
        entries = [entry._asdict() for entry in self.entries]
        about = {
            name: getattr(self.term, name) for name in ("word", "lemma", "tag", "pos", "sense")
        }
        return about | {"score": self.score, "adds": self.adds, "entries": entries}


class Explainer:
    """`scored` holds just the entries of `matches`."""

    def __init__(
        self, analysis: Analysis, matches: Matches, scored: ScoredEntries, method: str
    ) -> None:
        self.analysis, self.matches, self.scored = analysis, matches, scored
        self.means = matches.group_means(scored.scores)
        self.values = word_values(matches, scored.scores, method)
        self.first_members = np.searchsorted(matches.member_group, np.arange(len(self.means) + 1))

    def length(self, text: int) -> int:
        return int(self.analysis.first_tokens[text + 1] - self.analysis.first_tokens[text])

    def pieces(self, text: int, limit: int | None = None) -> list[Piece]:
        """The text's pieces, or those that begin within its first `limit` tokens."""
        matches, terms = self.matches, self.analysis.terms_of(text)
        offset = int(self.analysis.first_tokens[text])
        first, last = np.searchsorted(matches.text, np.array([text, text + 1], matches.text.dtype))
        spans = matches.start, matches.start_letter, matches.end, matches.end_letter
        pieces: list[Piece] = []
        stop, done = min(len(terms), limit or len(terms)), (0, 0)  # a token, and a letter of it
        for match in range(first, last):
            start, start_letter, end, end_letter = (int(each[match]) for each in spans)
            start, end = start - offset, end - offset - 1
            if start >= stop:
                break
            pieces += map(Piece, _between(terms, done, (start, start_letter)))
            done = (end, end_letter) if 0 < end_letter < len(terms[end].word) else (end + 1, 0)
            pieces.append(self._matched(match, _between(terms, (start, start_letter), done)))
        return [*pieces, *map(Piece, _between(terms, done, (stop, 0)))]

    def _matched(self, match: int, terms: list[Term]) -> Piece:
        group, weight = self.matches.group[match], int(self.matches.weight[match])
        start, end = self.first_members[group : group + 2]
        entries = [self._member(entry) for entry in self.matches.member_entry[start:end].tolist()]
        phrase = "".join(term.word if term.joined else f" {term.word}" for term in terms).strip()
        term = terms[0] if len(terms) == 1 else Term(phrase, phrase, joined=terms[0].joined)
        adds = float(self.values[group]) * weight + 0.0
        return Piece(
            term._replace(lemma=term.lemma or phrase),
            entries,
            float(self.means[group]),
            weight,
            adds,
        )

    def _member(self, at: int) -> Member:
        listing, scores, accepted = self.scored
        about = listing.ids[at], listing.spellings[at], listing.pos[at], listing.senses[at]
        return Member(*about, float(scores[at]), bool(accepted[at]))


def _between(terms: list[Term], start: tuple[int, int], end: tuple[int, int]) -> list[Term]:
    """The terms from one token and letter up to another. Those at the edges may be cut."""
    found = []
    for at in range(start[0], end[0] + (end[1] > 0)):
        term = terms[at]
        low = start[1] if at == start[0] else 0
        word = term.word[low : end[1] if at == end[0] else None]
        if word == term.word:
            found.append(term)
        elif word:
            found.append(Term(word, word, joined=term.joined or low > 0))
    return found


def matched_words(matches: Matches, scored: ScoredEntries, method: str) -> Callable[[int], str]:
    """For a spreadsheet: a function that lists the words of a text that add anything."""
    members = defaultdict(list)
    for group, at in zip(matches.member_group.tolist(), matches.member_entry.tolist(), strict=True):
        members[group].append(scored.listing.spellings[at])
    spellings = {group: "/".join(dict.fromkeys(each)) for group, each in members.items()}
    added = word_values(matches, scored.scores, method)[matches.group] * matches.weight
    counting = np.flatnonzero(added)
    starts = np.searchsorted(matches.text[counting], np.arange(len(matches.words) + 1))

    def words(text: int) -> str:
        own = counting[starts[text] : starts[text + 1]]
        pairs = zip(matches.group[own].tolist(), added[own].tolist(), strict=True)
        return " | ".join(f"{spellings[group]} ({adds:+.3g})" for group, adds in pairs)

    return words
