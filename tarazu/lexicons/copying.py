"""A copy is a new lexicon with one import. Nobody has tagged or ruled on anything in it."""

from collections.abc import Iterator
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.blindness import has_hidden_entries
from evaluation.publishing.services import credits_of
from evaluation.runs.own_way import own_options
from intake.imports.drafts import lexicon_to_fill
from intake.imports.store import store_import
from lexicon_app.guidelines.services import guidelines_of
from lexicon_app.jobs.services import is_small, run_or_queue
from lexicon_app.lexicons.forms import SettingsForm
from lexicon_app.lexicons.models import variant_spellings
from lexicon_app.models import Job, Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict
from tarazu_core.formats.candidates import Candidate
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.options import USUAL

_SETTINGS = {*SettingsForm.Meta.fields, "negation"} - {"name"}


def start_copying(lexicon: Lexicon, name: str, *, accept: bool, by: User) -> Lexicon | Job:
    _check_may_copy(lexicon, by)
    return run_or_queue(
        copy_lexicon,
        now=is_small(rows=lexicon.entries.count()),
        title=_("Copying %s") % lexicon,
        by=by,
        lexicon=lexicon,
        name=name,
        accept=accept,
    )


def copy_lexicon(
    lexicon: Lexicon, name: str, *, accept: bool, by: User | None, progress: Progress = unwatched
) -> Lexicon:
    """Accepted scores become suggestions, or with `accept` are adopted as imported."""
    from evaluation.runs.familiarity import COPY, texts_met_by

    _check_may_copy(lexicon, by)
    options = own_options(lexicon)
    copy = store_import(
        lexicon_to_fill("", lexicon.language, name=name),
        _words(lexicon),
        by=by,
        name=_("A copy of %s") % lexicon,
        kind=COPY,
        settings={"from": lexicon.slug, "accept": accept, **texts_met_by(lexicon)},
        accept=accept,
        credits=credits_of(lexicon),
        progress=progress,
    ).lexicon
    for setting in _SETTINGS:
        setattr(copy, setting, getattr(lexicon, setting))
    copy.scoring = None if options == USUAL else options.as_json()
    rules = guidelines_of(lexicon)
    copy.guideline_version = 1 if rules else 0
    with transaction.atomic():
        copy.save(update_fields=[*_SETTINGS, "scoring", "guideline_version"])
        copy.guidelines.all().delete()
        if rules:
            copy.guidelines.create(version=1, rules=rules, author=by)
    return copy


def _check_may_copy(lexicon: Lexicon, by: User | None) -> None:
    require_supervisor(by)
    if by and has_hidden_entries(by, lexicon):
        raise Conflict(
            _("You are tagging some of its words blind. Copy it when you have finished.")
        )


def _words(lexicon: Lexicon) -> Iterator[Candidate]:
    """A merged spelling becomes a word of its own, with the score of the word that it counts as."""
    suggested = ("raw", "scaled", "folded", "note")
    entries = lexicon.entries.with_suggestion(**{name: name for name in suggested})
    described = ("pos", "sense", "gloss", "frequency", "examples", "synonyms")
    variants, accepted_in = variant_spellings(), _("Accepted in %s") % lexicon
    for row in entries.order_by("id").values("id", "spelling", "score", *described, *suggested):
        known = {name: row[name] for name in (*described, *suggested) if row[name] is not None}
        word = Candidate(row["spelling"], **known, unconfirmed=row["score"] is None)
        if row["score"] is not None:
            word.raw = word.scaled = word.folded = row["score"]
            word.note = accepted_in
        yield word
        for spelling in variants.get(row["id"], ()):
            yield replace(word, word=spelling, frequency=None)
