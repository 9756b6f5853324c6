"""A copy of the format 1 lab, given a few more cases, goes through the migration to seats."""

from datetime import UTC, datetime

import pytest
from django.db.migrations.executor import MigrationExecutor

from annotation.models import Batch, Item, Round, Tag
from lexicon_app.models import Entry
from tarazu.backups.copying import opened
from tests.tarazu.format1.frozen import ARCHIVE, BATCHES, LAB

pytestmark = pytest.mark.one_database  # the copy is a SQLite file, whatever the tests' database

LONG_AGO = datetime(2001, 1, 1, tzinfo=UTC)


def add_cases(old):
    """Returns the ids of two words that were ruled +2 in a cancelled batch, and tagged later."""
    tags = old("annotation.Tag").filter(batch=BATCHES["handed over"], side="linguist")
    sample = old("annotation.Round").get(batch=BATCHES["handed over"]).sample
    newcomer = old("lexicon_app.User").get(username="newcomer")
    tags.filter(entry=sample[0]).update(author=newcomer)

    ids = []
    for origin in ("linguist", "expert"):
        entry = old("lexicon_app.Entry").filter(origin=origin, score__lt=2).first()
        place = {"entry": entry, "batch_id": BATCHES["cancelled"]}
        ruling = old("annotation.Ruling").create(score=2, by=newcomer, **place)
        old("annotation.Ruling").filter(pk=ruling.pk).update(at=LONG_AGO)
        old("annotation.Item").create(ruling=ruling, is_open=False, **place)
        ids.append(entry.pk)
    return ids


def test_seats_credit_and_checked_scores_are_worked_out_from_format_1(tmp_path, db):
    ARCHIVE.extract("data/tarazu.sqlite3", tmp_path)
    with opened(tmp_path / "data/tarazu.sqlite3") as database:
        executor, alias = MigrationExecutor(database), database.alias
        apps = executor.loader.project_state(("annotation", "0001_initial")).apps
        by_linguist, by_expert = add_cases(lambda name: apps.get_model(name).objects.using(alias))
        executor.migrate(executor.loader.graph.leaf_nodes())

        batch = Batch.objects.using(alias).get(pk=BATCHES["handed over, open"])
        assert [
            (seat.user.username, seat.role, seat.ended, seat.current_tags.count())
            for seat in batch.seats.filter(role="linguist")
        ] == [("tagger", "linguist", True, 0), ("newcomer", "linguist", False, 4)]
        authors = Tag.objects.using(alias).filter(batch=batch).values_list("author__username")
        assert set(authors) == {("tagger",)}

        judged = Round.objects.using(alias).get(batch=BATCHES["handed over"])
        size = judged.sample_size
        assert set(judged.credits.values_list("user__username", "role", "words")) == {
            ("tagger", "linguist", size - 1),
            ("newcomer", "linguist", 1),
            ("checker", "expert", size),
        }
        for each in Round.objects.using(alias).judged():
            credited = each.credits.filter(role="expert").values_list("words", "matches")
            assert (list(credited), each.report["version"]) == (
                [(each.sample_size, each.matches)],
                1,
            )

        entries = Entry.objects.using(alias).values_list("score", "origin", "checked")
        rulings = LAB["rulings"]
        assert entries.get(spelling=rulings["no score"]) == (None, "", True)
        assert entries.get(spelling=rulings["ruled +2 in a cancelled batch"]) == (2, "ruling", True)
        assert entries.get(pk=by_linguist) == (2, "ruling", True)
        assert Item.objects.using(alias).filter(entry=by_linguist, awaits_ruling=True).count() == 1
        assert entries.get(pk=by_expert)[1:] == ("expert", True)
        assert not entries.filter(origin__in=["expert", "ruling"], checked=False)
        assert not entries.filter(origin__in=["linguist", "imported"], checked=True)
