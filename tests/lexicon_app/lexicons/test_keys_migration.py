"""The migration from the match keys of format 1 to today's."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Entry


def test_old_keys_are_renewed_and_no_entries_merge(db):
    old_keys = {"de": {"Maße": "maße", "Masse": "masse", "schön": "schon"}, "tr": {"ILIK": "ilik"}}
    for code, keys in old_keys.items():
        lexicon = create_lexicon(code, code, by=None)
        for spelling, key in keys.items():
            Entry.objects.create(lexicon=lexicon, spelling=spelling, key=key, sort_key=key.encode())

    migration = import_module("lexicon_app.migrations.0003_scoring_and_sources")
    migration.renew_keys(apps, SimpleNamespace(connection=connection))
    renewed = dict(Entry.objects.values_list("spelling", "key"))
    assert renewed == {"Maße": "masse", "Masse": "masse", "schön": "schön", "ILIK": "ılık"}
