"""What an import would do: which words are new, repeated, or already in the lexicon."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tarazu_core.formats.candidates import Candidate, Rejection
from tarazu_core.languages import Language

LONGEST_SPELLING = 200
LONGEST_SENSE = 100
LONGEST_TYPED = 5 * LONGEST_SPELLING  # before spaces and marks are taken out

Identity = tuple[str, str, str]  # canonical spelling, part of speech, sense


@dataclass
class Words:
    """The candidates, each entry once."""

    distinct: dict[Identity, Candidate] = field(default_factory=dict)
    duplicates: int = 0
    corrected: int = 0
    rejected: list[Rejection] = field(default_factory=list)
    conflicts: dict[Identity, dict[str, Any]] = field(default_factory=dict)
    typed_as: dict[Identity, set[str]] = field(default_factory=dict)  # of repeated words only

    def add(self, spelling: str, candidate: Candidate) -> None:
        identity = (spelling, candidate.pos, candidate.sense)
        first = self.distinct.setdefault(identity, candidate)
        if first is not candidate:
            self._repeat(identity, first, candidate)

    def _repeat(self, identity: Identity, first: Candidate, later: Candidate) -> None:
        """The first score counts. Two ways to type a word add up their frequencies."""
        self.duplicates += 1
        if None not in (first.raw, later.raw) and first.raw != later.raw:
            conflict = self.conflicts.setdefault(
                identity,
                {
                    "word": identity[0],
                    "pos": first.pos,
                    "lines": [first.line],
                    "scores": [first.raw],
                },
            )
            conflict["lines"].append(later.line)
            conflict["scores"].append(later.raw)
        frequency = later.frequency if first.frequency is None else first.frequency
        typed = self.typed_as.setdefault(identity, {first.word})
        if first.frequency and later.frequency and later.word not in typed:
            frequency = first.frequency + later.frequency
        typed.add(later.word)
        self.distinct[identity] = replace(
            later if first.raw is None and later.raw is not None else first,
            frequency=frequency,
            gloss=first.gloss or later.gloss,
            examples=first.examples or later.examples,
        )


def gather(
    candidates: Iterable[Candidate],
    language: Language,
    corrections: Mapping[Identity, Identity] | None = None,
) -> Words:
    words = Words()
    for candidate in candidates:
        typed = candidate.word[:LONGEST_TYPED]
        spelling = language.canonical(typed) if len(typed) < LONGEST_TYPED else typed
        if fault := spelling_fault(spelling, candidate.sense):
            words.rejected.append(Rejection(candidate.line, fault, [typed]))
        elif corrections and (now := corrections.get((spelling, candidate.pos, candidate.sense))):
            words.corrected += 1
            words.add(now[0], replace(candidate, pos=now[1]))
        else:
            words.add(spelling, candidate)
    return words


def spelling_fault(spelling: str, sense: str = "") -> str:
    if not spelling:
        return "There is no word."
    if len(spelling) > LONGEST_SPELLING:
        return f"The word is longer than {LONGEST_SPELLING} characters."
    if len(sense) > LONGEST_SENSE:
        return f"The sense is longer than {LONGEST_SENSE} characters."
    if "\ufffd" in spelling:
        return "Letters of the word were lost (\ufffd) before the file was saved."
    return ""


class Present(NamedTuple):
    """An entry that the lexicon already has."""

    id: int
    spelling: str
    pos: str
    sense: str
    gloss: str
    frequency: int | None
    synonyms: Any
    examples: Any
    score: int | None
    retired: bool
    tagged: bool
    shown: float | None  # the `scaled` of the suggestion that it shows
    raw: (
        float | None
    )  # of its suggestion from an earlier copy of this file, or run of this generator
    scaled: float | None
    folded: int | None


@dataclass
class Changes:
    new: list[tuple[str, Candidate]] = field(default_factory=list)
    suggestions: list[tuple[int, Candidate]] = field(default_factory=list)
    # Each older entry that is listed, the blanks to fill in, and the names of the values repeated.
    fillings: list[tuple[int, dict[str, Any], str]] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)


def compare(
    words: Sequence[tuple[Identity, Candidate]], present: Iterable[Present], *, accept: bool
) -> Changes:
    """`words` holds all candidates of each of its spellings, and `present` all their entries."""
    entries: dict[tuple[str, str], dict[str, Present]] = {}
    for entry in present:
        entries.setdefault((entry.spelling, entry.sense), {})[entry.pos] = entry
    brought: dict[tuple[str, str], list[str]] = {}
    for (spelling, pos, sense), _ in words if entries else ():
        brought.setdefault((spelling, sense), []).append(pos)

    changes = Changes()
    for (spelling, pos, sense), candidate in words:
        by_pos = entries.get((spelling, sense))
        matches = _matches(pos, by_pos, brought[spelling, sense]) if by_pos else []
        if matches:
            changed = [
                _update(entry, candidate, changes, accept, len(matches)) for entry in matches
            ]
            changes.counts["updated" if any(changed) else "unchanged"] += 1
        else:
            changes.new.append((spelling, candidate))
    changes.counts["added"] = len(changes.new)
    if accept:
        changes.counts["accepted"] += sum(new.adoptable is not None for _, new in changes.new)
    return changes


def _matches(pos: str, by_pos: dict[str, Present], brought: list[str]) -> list[Present]:
    """The entries that a row speaks of, given the classes that its file has for the word."""
    if pos in by_pos:
        return [by_pos[pos]]
    if brought == [""]:  # it speaks of the word in every class
        return list(by_pos.values())
    bare = by_pos.get("")
    if bare and "" not in brought and not bare.tagged and bare.score is None:
        return [by_pos.pop("")]  # the first class claims it
    return []


def _update(entry: Present, candidate: Candidate, changes: Changes, accept: bool, of: int) -> bool:
    if entry.retired:
        changes.counts["retired"] += 1
        return False
    offered = {
        "pos": candidate.pos,
        "gloss": candidate.gloss,
        "frequency": candidate.frequency if of == 1 else None,
        "synonyms": candidate.synonyms or None,
        "examples": candidate.examples or None,
        "score": candidate.adoptable if accept and not entry.tagged else None,
    }
    given = {name: value for name, value in offered.items() if value not in (None, "")}
    filling = {name: value for name, value in given.items() if getattr(entry, name) in (None, "")}
    repeats = [name for name, value in given.items() if getattr(entry, name) == value]
    changes.counts["accepted"] += "score" in filling
    is_news = False
    if candidate.raw is not None:
        if accept and "score" not in filling and not candidate.unconfirmed:
            changes.counts["kept"] += 1
        if is_news := (candidate.raw, candidate.scaled, candidate.folded) != entry[-3:]:
            changes.suggestions.append((entry.id, candidate))
            changes.counts["replaced"] += entry.shown not in (None, candidate.scaled)
        else:
            repeats.append("suggestion")
    if filling or repeats or not is_news:  # else the suggestion shows that it was listed
        changes.fillings.append((entry.id, filling, " ".join(repeats)))
    return (is_news and (entry.raw is not None or candidate.scaled != entry.shown)) or bool(filling)
