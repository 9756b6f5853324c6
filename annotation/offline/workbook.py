"""A person's words as a workbook to fill in."""

import io
import secrets
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from annotation.models import Batch, Flag
from annotation.offline.references import Reference
from annotation.tagging.work import describe_work, own_items
from lexicon_app.guidelines.services import guidelines_of
from lexicon_app.models import PartOfSpeech, Score, User
from tarazu_core.errors import Conflict
from tarazu_core.formats.writing import add_sheet, write_row

# The names stay in English: the upload finds its sheet and columns by them.
WORDS_SHEET = "Words"
_ALWAYS = ("word", "pos", "score", "flag", "comment", "proposed spelling", "proposed pos")
_WIDTHS = {"word": 24, "score": 9, "flag": 22, "comment": 36, "gloss": 40}


def workbook_for(batch: Batch, user: User) -> bytes:
    import xlsxwriter

    items = list(own_items(batch, user))
    if not batch.takes_tags_from(user):
        raise Conflict(_("This batch takes no answers from you now."))
    download = secrets.token_hex(4)
    rows = [
        _row(word, Reference(batch.pk, batch.round, user.pk, item.pk, download, word["request_id"]))
        for item, word in zip(items, describe_work(batch, user, items), strict=True)
    ]
    names = [
        name
        for name in rows[0]
        if name in _ALWAYS or any(row[name] not in (None, "") for row in rows)
    ]
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        _write_words(book, names, rows)
        _write_help(book, batch)
    return file.getvalue()


def _row(word: dict[str, Any], reference: Reference) -> dict[str, Any]:
    expert = word.get("expert") or {}
    return {
        "word": word["word"],
        "pos": word["pos"],
        "gloss": Truncator(word["gloss"]).chars(5000),  # a cell cannot hold any length
        "suggestion": word.get("suggestion"),
        "expert's answer": expert.get("flag") or expert.get("score"),
        "expert's comment": expert.get("comment"),
        "score": word["score"],
        "flag": word["flag"],
        "comment": word["comment"],
        "contest": ("yes" if word["contests"] else "no") if expert else "",
        "proposed spelling": word["proposed_spelling"],
        "proposed pos": word["proposed_pos"],
        "reference": str(reference),
    }


def _write_words(book: Any, names: list[str], rows: list[dict[str, Any]]) -> None:
    sheet = add_sheet(book, names, WORDS_SHEET)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(rows), len(names) - 1)  # so that sorting moves whole rows
    sheet.set_default_row(28)
    text = {"num_format": "@", "valign": "vcenter"}  # a comment such as -ve is not a formula
    styles = {
        "word": text | {"font_size": 16, "align": "center"},
        "score": {"num_format": "0", "bg_color": "#FFF8E1", "align": "center", "valign": "vcenter"},
        "reference": text | {"font_color": "#767676", "font_size": 8},
    }
    menus = {
        "score": Score.values,
        "flag": Flag.values,
        "contest": ["yes", "no"],
        "proposed pos": [pos for pos in PartOfSpeech.values if pos],
    }
    for column, name in enumerate(names):
        style = book.add_format(styles.get(name, text))
        sheet.set_column(column, column, _WIDTHS.get(name, 18), style)
        if name in menus:
            menu = {"validate": "list", "source": menus[name]}
            sheet.data_validation(1, column, len(rows), column, menu)
    for number, row in enumerate(rows, 1):
        write_row(sheet, number, [row[name] for name in names])


def _write_help(book: Any, batch: Batch) -> None:
    sheet = add_sheet(book, [f"{batch.lexicon}: {batch}"], "Guidelines")
    sheet.set_column(0, 0, 110, book.add_format({"text_wrap": True}))
    lines = [
        _("Give each word a score or a flag, save the file, and upload it on the batch's page."),
        _("You may sort the rows and upload as often as you like. Keep the reference column."),
        _("A contest needs a reason. Give it in the comment."),
        ", ".join(f"{score.value}: {score.label}" for score in Score),
        ", ".join(f"{flag.value}: {flag.label}" for flag in Flag),
    ]
    for rule in guidelines_of(batch.lexicon):
        examples = (
            f"{each['word']} ({each['gloss']}) {each['score']}" for each in rule["examples"]
        )
        lines += ["", f"{rule['number']}. {rule['text']}", rule["translation"], *examples]
    for number, line in enumerate(lines, 1):
        write_row(sheet, number, [line])
