"""A lexicon file as a list of gold words."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.gold.words import NewGold, check_count, make_gold
from annotation.rulings.corrections import add_entry
from annotation.rulings.files import entries_meant
from lexicon_app.models import Entry, Lexicon, User
from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate
from tarazu_core.formats.headings import simple_name
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.reading import read_lexicon
from tarazu_core.formats.rows import Table
from tarazu_core.formats.tables import read_table

NOTE_COLUMNS = ("note", "notes", "comment", "comments", "reason", "نوٹ", "تبصرہ")


def import_gold(
    lexicon: Lexicon, data: bytes, name: str, options: LexiconOptions, *, by: User
) -> int:
    """Words that the lexicon lacks are added. One row that cannot be used refuses the file."""
    table = read_table(data, name, options)
    reading, notes = read_lexicon(table, options), _notes(table)
    check_count(len(reading.candidates))
    if reading.rejected:
        raise _refusal(reading.rejected[0].line, reading.rejected[0].reason)
    words: dict[int, NewGold] = {}
    with transaction.atomic():
        for row in reading.candidates:
            if row.folded is None or row.unconfirmed:
                raise _refusal(row.line, _("“%s” has no settled score.") % row.word)
            pk = _entry_for(row, lexicon, by).pk
            if (
                words.setdefault(pk, NewGold(pk, row.folded, notes.get(row.line, ""))).score
                != row.folded
            ):
                raise _refusal(row.line, _("An earlier row gives “%s” another score.") % row.word)
        return make_gold(lexicon, list(words.values()), by=by)


def _notes(table: Table) -> dict[int, str]:
    """By line."""
    for at, heading in enumerate(table.header or ()):
        if simple_name(heading) in NOTE_COLUMNS:
            return {line: cells[at] for line, cells in table.rows}
    return {}


def _entry_for(row: Candidate, lexicon: Lexicon, by: User) -> Entry:
    rules = lexicon.language_rules
    spelling = rules.canonical(row.word)
    found = list(Entry.objects.published().filter(lexicon=lexicon, key=rules.key(spelling)))
    found = entries_meant(row, spelling, found)
    if len(found) > 1:
        reason = _("Several entries could be “%s”. Give its part of speech or sense.")
        raise _refusal(row.line, reason % spelling)
    if (found and found[0].retired) or (row.sense and not found):
        raise _refusal(row.line, _("“%s” is retired, or lacks this sense.") % spelling)
    return found[0] if found else add_entry(lexicon, spelling, row.pos, by=by)


def _refusal(line: int, reason: str) -> TarazuError:
    message = _("Line %(line)d: %(reason)s Nothing was saved.")
    return TarazuError(message % {"line": line, "reason": reason})
