"""What changed between two versions of the guidelines."""

from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

Rule = dict[str, Any]  # as in lexicons/default_guidelines.py
_NO_RULE: Rule = {"text": "", "translation": "", "examples": []}


class Piece(NamedTuple):
    fate: Literal["kept", "removed", "added"]
    content: Any


class Change(NamedTuple):
    number: int
    fate: Literal["added", "removed", "edited"]
    text: list[Piece]  # runs of words
    translation: list[Piece]
    examples: list[Piece]  # only those that came or went


def by_number(rules: list[Rule]) -> dict[int, Rule]:
    return {rule["number"]: rule for rule in rules}


def changes_between(old_rules: list[Rule], new_rules: list[Rule]) -> list[Change]:
    old, new = by_number(old_rules), by_number(new_rules)
    return [
        _change(number, old.get(number, _NO_RULE), new.get(number, _NO_RULE))
        for number in sorted(old | new)
        if old.get(number) != new.get(number)
    ]


def _change(number: int, old: Rule, new: Rule) -> Change:
    return Change(
        number,
        "added" if old is _NO_RULE else "removed" if new is _NO_RULE else "edited",
        _word_changes(old["text"], new["text"]),
        _word_changes(old["translation"], new["translation"]),
        [Piece("removed", each) for each in old["examples"] if each not in new["examples"]]
        + [Piece("added", each) for each in new["examples"] if each not in old["examples"]],
    )


def _word_changes(old_text: str, new_text: str) -> list[Piece]:
    old, new = old_text.split(), new_text.split()
    pieces = []
    for action, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if start < end:
            pieces.append(
                Piece("kept" if action == "equal" else "removed", " ".join(old[start:end]))
            )
        if action in ("insert", "replace"):
            pieces.append(Piece("added", " ".join(new[new_start:new_end])))
    return pieces
