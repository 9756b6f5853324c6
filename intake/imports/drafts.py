"""An unpublished import: a lexicon has one at a time, and a new lexicon appears only with it."""

import time
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from annotation.models import DraftComment, EntryChange, Item, Ruling, Tag
from lexicon_app.bulk import chunks
from lexicon_app.drafts import Drafts, delete_in_steps
from lexicon_app.lexicons.services import create_lexicon, free_slug
from lexicon_app.models import Entry, Filling, Import, Lexicon, Suggestion, User
from lexicon_app.validation import check_valid
from tarazu_core.errors import TarazuError
from tarazu_core.languages import get_language
from tarazu_core.progress import Progress

LONGEST_SILENCE = timedelta(seconds=20)  # of an import that another is waiting for


def _named_by(model: type[Tag | Ruling | Item | EntryChange | DraftComment]) -> Q:
    return Q(Exists(model.objects.filter(entry=OuterRef("pk"))))


# Conditions on entries.
TAGGED = _named_by(Tag) | _named_by(Ruling)
CORRECTED = _named_by(EntryChange)
COMMENTED = _named_by(DraftComment)
WORKED_ON = TAGGED | CORRECTED | COMMENTED | _named_by(Item)


def lexicon_to_fill(slug: str, language: str, *, usual: str = "ur", name: str = "") -> Lexicon:
    """The lexicon `slug`, or an unsaved one that is created when its first import is published.

    A new one is in `language`, or else in the `usual` one. With no slug, its name will give it one.
    """
    lexicon = Lexicon.objects.filter(slug=slug).first()
    if lexicon is None:
        lexicon = Lexicon(slug=slug, name=name or slug)
        lexicon.language = get_language(language or usual).code
        check_valid(lexicon, exclude=[] if slug else ["slug"])
    elif lexicon.archived_at:
        lexicon.refuse_if_archived()
    elif language and lexicon.language != get_language(language).code:
        message = _("“%(lexicon)s” is in %(its)s, and cannot take words in %(other)s.")
        its, other = get_language(lexicon.language), get_language(language)
        raise TarazuError(message % {"lexicon": lexicon, "its": its, "other": other})
    return lexicon


def is_importing(lexicon: Lexicon) -> bool:
    return IMPORTS.rows.filter(lexicon=lexicon).exists()


def wait_for_other_import(lexicon: Lexicon, progress: Progress) -> None:
    IMPORTS.discard_dead(LONGEST_SILENCE, lexicon=lexicon)
    while is_importing(lexicon):
        progress(0, _("Waiting for another import into this lexicon"))
        time.sleep(0.25)
        IMPORTS.discard_dead(LONGEST_SILENCE, lexicon=lexicon)


def begin_import(lexicon: Lexicon, progress: Progress, *, by: User | None, **fields: Any) -> Import:
    if lexicon.pk is None:
        IMPORTS.discard_dead()
        with transaction.atomic():
            draft = create_lexicon(lexicon.name, lexicon.language, by=by, slug=uuid4().hex)
            Lexicon.objects.filter(pk=draft.pk).update(is_draft=True)
            return Import.objects.create(lexicon=draft, by=by, **fields)
    while True:
        wait_for_other_import(lexicon, progress)
        try:
            with transaction.atomic():
                Lexicon.with_drafts.select_for_update(no_key=True).filter(pk=lexicon.pk).first()
                lexicon.refuse_if_archived()
                return Import.objects.create(lexicon=lexicon, by=by, **fields)
        except IntegrityError:
            if not is_importing(lexicon):
                raise


def publish_lexicon(draft: Lexicon, slug: str) -> None:
    draft.slug, draft.is_draft = slug or free_slug(draft.name), False
    draft.save(update_fields=["slug", "is_draft"])


def _delete(source: Import) -> None:
    # A word that got a ruling at the moment of the undo stays.
    Entry.objects.filter(WORKED_ON, source=source).update(source=None)
    Item.dealt.filter(suggestion__source=source).update(suggestion=None)
    for said in Filling, Suggestion:  # of its words, by an import that only suggests
        others = said.objects.filter(entry__source=source).exclude(source=source)
        for some in chunks(list(others.values_list("id", flat=True))):
            said.objects.filter(pk__in=some).delete()
    for model in Filling, Suggestion, Entry:
        delete_in_steps(model, "source_id", source.pk)
    with transaction.atomic():
        Import.objects.filter(pk=source.pk).delete()
        Lexicon.with_drafts.filter(pk=source.lexicon_id, is_draft=True).delete()


IMPORTS = Drafts(Import.objects.drafts(), _delete)
