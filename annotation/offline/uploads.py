"""A filled-in sheet as answers, under the rules of the tagging screen."""

import re
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.batches.access import own_seat
from annotation.models import LONGEST_COMMENT, Batch, Flag, Tag
from annotation.offline.references import Reference, read_reference
from annotation.offline.workbook import WORDS_SHEET
from annotation.tagging.comments import check_reason, draft_comments, join_comments
from annotation.tagging.saving import NewTag, Status, save_tags
from annotation.tagging.work import describe_work, own_items
from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import Score, User
from tarazu_core.errors import TarazuError
from tarazu_core.formats.headings import simple_name
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.tables import Table, read_table
from tarazu_core.formats.values import plain, read_number
from tarazu_core.formats.word_classes import read_pos

_SAID = ("score", "flag", "comment", "proposed_spelling", "proposed_pos", "contests")
_NOTHING = dict(zip(_SAID, (None, "", "", "", "", False), strict=True))

_TEXTS = {"comment": LONGEST_COMMENT, "proposed_spelling": LONGEST_SPELLING}
_YES, _NO = ("yes", "y", "true", "1", "x", "ہاں"), ("no", "n", "false", "0", "نہیں", "")
_MARKS_FOR_LETTERS = re.compile(r"(?<![\w?!])\?\?|\?\w")  # not how a question ends

Cells = dict[str, str]


@dataclass
class Outcome:
    saved: int = 0
    unchanged: int = 0
    empty: int = 0
    problems: list[dict[str, Any]] = field(default_factory=list)
    is_outdated: bool = False  # some rows were late, so correcting this sheet cannot help

    def refuse(self, line: int, word: str, reason: str) -> None:
        self.problems.append({"line": line, "word": word, "reason": reason})


def upload_answers(batch: Batch, data: bytes, name: str, *, by: User) -> Outcome:
    """Save the rows that can be saved, and say of each other row why it was not."""
    table = _table(data, name)
    rows = _rows(table)
    _check_owner(batch, by, rows)
    with transaction.atomic():
        batch = Batch.objects.locked(batch.pk)
        upload = _Upload(batch, by, rows, may_lack_letters=_may_lack_letters(table))
        answers = upload.answers()
        receipts = save_tags(batch.pk, [answer for *_row, answer in answers], by=by)
    outcome = upload.outcome
    for (line, word, _answer), receipt in zip(answers, receipts, strict=True):
        if receipt.status is Status.STALE:
            outcome.refuse(line, word, receipt.detail)
            outcome.is_outdated = True
        else:
            outcome.saved += 1
    outcome.problems.sort(key=lambda problem: problem["line"])
    return outcome


def _table(data: bytes, name: str) -> Table:
    try:
        return read_table(data, name, usual_sheet=WORDS_SHEET)
    except TarazuError as cause:
        message = _("This file cannot be read. Upload the sheet that you downloaded here, as xlsx.")
        is_for_imports = isinstance(cause, Unsettled)  # it asks for an option that a sheet lacks
        raise TarazuError(message if is_for_imports else f"{message} ({cause})") from cause


def _may_lack_letters(table: Table) -> bool:
    """Whether the file may be in an encoding that writes “?” for the letters that it lacks."""
    if not table.encoding:
        return False
    is_ascii = all(cell.isascii() for _line, cells in table.rows for cell in cells)
    return is_ascii or not table.encoding.lower().startswith("utf")


def _rows(table: Table) -> dict[int, Cells]:
    names = [simple_name(heading) for heading in table.header or ()]
    for needed in ("word", "score", "reference"):
        if names.count(needed) != 1:
            raise TarazuError(
                _("The sheet needs one column “%s”. Upload the file that you downloaded here.")
                % needed
            )
    return {line: dict(zip(names, cells, strict=False)) for line, cells in table.rows}


def _check_owner(batch: Batch, by: User, rows: dict[int, Cells]) -> None:
    for reference in filter(None, (read_reference(row["reference"]) for row in rows.values())):
        if reference.batch != batch.pk:
            raise TarazuError(_("This sheet is for another batch. Nothing was saved."))
        if reference.person != by.pk:
            raise TarazuError(_("This sheet was made for somebody else. Nothing was saved."))


class _Upload:
    def __init__(
        self, batch: Batch, by: User, rows: dict[int, Cells], *, may_lack_letters: bool
    ) -> None:
        self.batch, self.rows, self.outcome = batch, rows, Outcome()
        self.may_lack_letters = may_lack_letters
        self.language = batch.lexicon.language_rules
        items = list(own_items(batch, by))
        self.work = {word["id"]: word for word in describe_work(batch, by, items)}
        self.entry_of = {item.pk: item.entry_id for item in items}
        own = Tag.given.filter(batch=batch, role=own_seat(batch, by).role)
        self.earlier = {tag.pop("request_id"): tag for tag in own.values("request_id", *_SAID)}
        self.drafts = draft_comments(own_seat(batch, by))
        self.seen: set[int] = set()

    def answers(self) -> list[tuple[int, str, NewTag]]:
        answers = []
        for line, cells in self.rows.items():
            try:
                if answer := self._answer(cells):
                    answers.append((line, cells["word"], answer))
            except TarazuError as refusal:
                self.outcome.refuse(line, cells["word"], str(refusal))
        return answers

    def _answer(self, cells: Cells) -> NewTag | None:
        reference, word = self._word(cells)
        current = {name: word[name] for name in _SAID}
        said = _said(cells, current)
        downloaded = self.earlier.get(reference.replaces)
        for name in _TEXTS:
            said[name] = self._whole(said[name], current[name], (downloaded or current)[name])
        draft = self.drafts.get(word["id"], "")
        if _same(said, _NOTHING) or _same(said, _NOTHING | {"comment": draft}):
            self.outcome.empty += 1
            return None
        if reference.replaces is None:  # the sheet may be older than the draft
            said["comment"] = join_comments(draft, said["comment"])
        is_from_this_sheet = reference.gave(word["request_id"])
        # A row left as it was downloaded must not undo what was tagged on screen since.
        started_from = None if is_from_this_sheet else downloaded
        if _same(said, current) or (started_from and _same(said, started_from)):
            self.outcome.unchanged += 1
            return None
        if (said["score"] is None) == (not said["flag"]):
            raise TarazuError(_("Give either a score or a flag."))
        if reference.edition != "T":
            check_reason(said["contests"], said["comment"])
        return NewTag(
            word["id"],
            **said,
            request_id=reference.new_request_id(),
            round=reference.round,
            replaces=word["request_id"] if is_from_this_sheet else reference.replaces,
        )

    def _whole(self, text: str, *stored: str) -> str:
        """The cell's text, or the stored text if saving the file turned its letters into “?”."""
        for original in stored:
            if _is_copy(text, original):
                return original
        if self.may_lack_letters and _MARKS_FOR_LETTERS.search(text):
            raise TarazuError(_("The letters were lost when the file was saved. Save it as xlsx."))
        return text

    def _word(self, cells: Cells) -> tuple[Reference, dict[str, Any]]:
        reference = read_reference(cells["reference"])
        if reference is None:
            raise TarazuError(_("The row's reference is missing or was changed."))
        entry = reference.item if reference.edition == "T" else self.entry_of.get(reference.item)
        word = self.work.get(entry)
        if word is None:
            self.outcome.is_outdated = True
            raise TarazuError(_("The word is not among yours in this round."))
        if cells["word"].count("?") > word["word"].count("?"):
            raise TarazuError(_("The letters were lost when the file was saved. Save it as xlsx."))
        # Sorting one column alone would give each answer to another word.
        is_other_class = cells.get("pos") and read_pos(cells["pos"]) != word["pos"]
        if self.language.key(cells["word"]) != self.language.key(word["word"]) or is_other_class:
            raise TarazuError(
                _("This row is for “%s”. Its word or part of speech was changed or moved.")
                % word["word"]
            )
        if word["id"] in self.seen:
            raise TarazuError(_("An earlier row has this word too."))
        self.seen.add(word["id"])
        return reference, word


def _said(cells: Cells, current: dict[str, Any]) -> dict[str, Any]:
    """The row's answer. A column that was deleted says nothing, and so erases nothing."""
    said: dict[str, Any] = current | {"score": _score(cells["score"])}
    said["flag"] = _flag(cells.get("flag", "" if cells["score"] else current["flag"]))
    for name, longest in _TEXTS.items():
        said[name] = cells.get(name.replace("_", " "), current[name])
        if len(said[name]) > longest:
            raise TarazuError(_("A text is longer than %d characters.") % longest)
    if (pos := cells.get("proposed pos")) is not None:
        said["proposed_pos"] = read_pos(pos) or ""
        if pos and not said["proposed_pos"]:
            raise TarazuError(_("“%s” is not a part of speech.") % pos[:40])
    if "contest" in cells:
        if plain(cells["contest"]) not in _YES + _NO:
            raise TarazuError(_("The column “contest” takes yes or no."))
        said["contests"] = plain(cells["contest"]) in _YES
    return said


def _is_copy(text: str, original: str) -> bool:
    """Whether `text` is `original`, but for spacing and a “?” in place of letters beyond ASCII."""
    text, original = " ".join(text.split()), " ".join(original.split())
    return len(text) == len(original) and all(
        ours == theirs or (ours == "?" and not theirs.isascii())
        for ours, theirs in zip(text, original, strict=True)
    )


def _same(said: dict[str, Any], other: dict[str, Any]) -> bool:
    """Spreadsheets trim texts and change their line ends."""
    return all(str(said[name]).split() == str(other[name]).split() for name in _SAID)


def _score(cell: str) -> int | None:
    if not cell:
        return None
    number = read_number(cell)
    if number is None or number not in Score.values:
        raise TarazuError(_("“%s” is not a score from −2 to +2.") % cell[:40])
    return int(number)


def _flag(cell: str) -> str:
    typed = simple_name(cell)
    for flag in Flag:
        if typed in (simple_name(flag.value), simple_name(str(flag.label))):
            return flag.value
    if cell:
        names = {"cell": cell[:40], "flags": ", ".join(Flag.values)}
        raise TarazuError(_("“%(cell)s” is not one of the flags: %(flags)s.") % names)
    return ""
