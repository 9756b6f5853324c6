from django.db import transaction
from django.utils.translation import gettext as _

from lexicon_app.guidelines.changes import Change, Guideline, by_number, changes_between
from lexicon_app.guidelines.models import Guidelines
from lexicon_app.lexicons.models import Lexicon
from lexicon_app.people.access import require_supervisor
from lexicon_app.people.models import User
from tarazu_core.errors import Conflict


def guidelines_of(lexicon: Lexicon, version: int | None = None) -> list[Guideline]:
    """The rules in force, or those of an earlier version. Version 0 has none."""
    version = lexicon.guideline_version if version is None else version
    return lexicon.guidelines.filter(version=version).values_list("rules", flat=True).first() or []


def changes_since(lexicon: Lexicon, version: int | None) -> list[Change]:
    """For changes.html: what is new to somebody who last tagged under `version`, if they have."""
    if version is None or version >= lexicon.guideline_version:
        return []
    return changes_between(guidelines_of(lexicon, version), guidelines_of(lexicon))


@transaction.atomic
def add_guideline(lexicon: Lexicon, rule: Guideline, *, by: User) -> None:
    require_supervisor(by)
    lexicon = Lexicon.objects.locked(lexicon.pk)
    versions = lexicon.guidelines.values_list("rules", flat=True)
    number = 1 + max((each["number"] for rules in versions for each in rules), default=0)
    _publish(lexicon, [*guidelines_of(lexicon), {"number": number, **rule}], by)


@transaction.atomic
def change_guideline(
    lexicon: Lexicon, number: int, rule: Guideline | None, *, seen_version: int, by: User
) -> None:
    """Replace a rule, or with None remove it, unless it has changed since `seen_version`."""
    require_supervisor(by)
    lexicon = Lexicon.objects.locked(lexicon.pk)
    current = by_number(guidelines_of(lexicon))
    if number not in current:
        raise Conflict(_("Somebody has removed this guideline. You can add it again as a new one."))
    if by_number(guidelines_of(lexicon, seen_version)).get(number) != current[number]:
        raise Conflict(
            _("Somebody changed this guideline meanwhile. Save again to replace their version.")
        )
    changed = current | {number: {"number": number, **rule} if rule else {}}
    if changed != current:
        _publish(lexicon, [each for each in changed.values() if each], by)


def _publish(lexicon: Lexicon, rules: list[Guideline], by: User) -> None:
    lexicon.guideline_version += 1
    lexicon.save(update_fields=["guideline_version"])
    Guidelines.objects.create(
        lexicon=lexicon, version=lexicon.guideline_version, rules=rules, author=by
    )
