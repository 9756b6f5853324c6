"""A lexicon file as a list of gold words."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotation.gold.words import NewGold, check_count, make_gold, refuse_hidden
from annotation.rulings.corrections import add_entries
from annotation.rulings.files import entries_meant
from lexicon_app.models import Entry, Lexicon, User
from lexicon_app.validation import check_valid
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
    namesakes = _namesakes(lexicon, reading.candidates)
    listed: dict[tuple[str, str, str], tuple[Entry, Candidate]] = {}
    for row in reading.candidates:
        if row.folded is None or row.unconfirmed:
            raise _refusal(row.line, _("“%s” has no settled score.") % row.word)
        entry = _entry_for(row, lexicon, namesakes)
        _entry, first = listed.setdefault((entry.spelling, entry.pos, entry.sense), (entry, row))
        if first.folded != row.folded:
            raise _refusal(row.line, _("An earlier row gives “%s” another score.") % row.word)
    refuse_hidden([entry.pk for entry, _row in listed.values() if entry.pk], by)
    add_entries(lexicon, [entry for entry, _row in listed.values() if not entry.pk], by=by)
    words = [NewGold(e.pk, row.folded, notes.get(row.line, "")) for e, row in listed.values()]
    return make_gold(lexicon, words, by=by)


def _notes(table: Table) -> dict[int, str]:
    """By line."""
    for at, heading in enumerate(table.header or ()):
        if simple_name(heading) in NOTE_COLUMNS:
            return {line: cells[at] for line, cells in table.rows}
    return {}


def _namesakes(lexicon: Lexicon, rows: Sequence[Candidate]) -> dict[str, list[Entry]]:
    """The entries that have the rows' match keys, by key."""
    rules, found = lexicon.language_rules, defaultdict(list)
    keys = {rules.key(row.word) for row in rows}
    entries = Entry.objects.published().filter(lexicon=lexicon, key__in=keys)
    for entry in entries.select_related("merged_into"):
        found[entry.key].append(entry)
    return found


def _entry_for(row: Candidate, lexicon: Lexicon, namesakes: dict[str, list[Entry]]) -> Entry:
    """For a word that the lexicon lacks, an unsaved entry, which joins the `namesakes`."""
    new = Entry(lexicon=lexicon, pos=row.pos)
    new.spell(row.word)
    found = entries_meant(row, new.spelling, namesakes[new.key])
    if len(found) > 1:
        reason = _("Several entries could be “%s”. Give its part of speech or sense.")
        raise _refusal(row.line, reason % new)
    if (found and found[0].retired) or (row.sense and not found):
        raise _refusal(row.line, _("“%s” is retired, or lacks this sense.") % new)
    if found:
        return found[0]
    check_valid(new, exclude=["lexicon", "score"])  # these would take a query for each word
    namesakes[new.key].append(new)
    return new


def _refusal(line: int, reason: str) -> TarazuError:
    message = _("Line %(line)d: %(reason)s Nothing was saved.")
    return TarazuError(message % {"line": line, "reason": reason})
