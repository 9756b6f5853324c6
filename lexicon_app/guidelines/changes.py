"""What changed between two versions of the guidelines."""

from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

Guideline = dict[str, Any]  # as in lexicons/default_guidelines.py
_NO_GUIDELINE: Guideline = {"text": "", "translation": "", "examples": []}


class Piece(NamedTuple):
    status: Literal["kept", "removed", "added"]
    content: Any


class Change(NamedTuple):
    number: int
    status: Literal["added", "removed", "edited"]
    text: list[Piece]  # runs of words
    translation: list[Piece]
    examples: list[Piece]  # only those that came or went


def by_number(rules: list[Guideline]) -> dict[int, Guideline]:
    return {rule["number"]: rule for rule in rules}


def changes_between(old_rules: list[Guideline], new_rules: list[Guideline]) -> list[Change]:
    old, new = by_number(old_rules), by_number(new_rules)
    return [
        _change(number, old.get(number, _NO_GUIDELINE), new.get(number, _NO_GUIDELINE))
        for number in sorted(old | new)
        if old.get(number) != new.get(number)
    ]


def _change(number: int, old: Guideline, new: Guideline) -> Change:
    return Change(
        number,
        "added" if old is _NO_GUIDELINE else "removed" if new is _NO_GUIDELINE else "edited",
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
