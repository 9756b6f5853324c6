"""Format 1's two sides become seats, and its scores learn whether they were checked."""

from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Max, Q

ROLES = [("linguist", "linguist"), ("expert", "expert")]


def fill_seats(apps: Apps, database: str) -> None:
    Batch, Seat, Item, Tag = tables(apps, database, "Batch", "Seat", "Item", "Tag")
    Batch.filter(size__lt=F("round") * F("sample_size")).update(draws_again=True)
    for seat in Seat.select_related("batch"):
        seat.ended = seat.user_id != getattr(seat.batch, f"{seat.role}_id")
        seat.submitted = getattr(seat.batch, f"{seat.role}_submitted")
        seat.save()
        if not seat.ended:
            current = Item.filter(batch=seat.batch_id).values(f"{seat.role}_tag")
            Tag.filter(pk__in=current).update(current_in=seat)


def credit_authors(apps: Apps, database: str) -> None:
    """A sampled word counts for whoever had given its latest tag when the round was judged."""
    Round, Tag, Credit = tables(apps, database, "Round", "Tag", "Credit")
    for pk in list(Round.exclude(judged_at=None).values_list("id", flat=True)):
        judged = Round.get(pk=pk)
        is_match = {word["id"]: word["match"] for word in judged.report["words"]}
        tags = Tag.filter(batch=judged.batch_id, applied=True, round__lte=judged.number)
        rows = tags.order_by("id").values_list("entry", "role", "author")
        author_of = {(entry, role): author for entry, role, author in rows if entry in is_match}
        matches = defaultdict(list)
        for (entry, role), author in author_of.items():
            matches[author, role].append(is_match[entry])
        for (author, role), own in matches.items():
            Credit.create(round=judged, user_id=author, role=role, words=len(own), matches=sum(own))
        Round.filter(pk=pk).update(report=judged.report | {"version": 1})


def mark_checked_scores(apps: Apps, database: str) -> None:
    (ScoreChange,) = tables(apps, database, "ScoreChange")
    latest = ScoreChange.order_by().values("entry").annotate(last=Max("id")).values("last")
    standing = Q(score=F("entry__score")) | Q(score=None, entry__score=None)
    checked = Q(ruling__isnull=False) | Q(tag__role="expert")
    entries = ScoreChange.filter(standing, checked, pk__in=latest).values("entry")
    entry_table(apps, database).filter(pk__in=entries).update(checked=True)


def count_rulings_of_cancelled_batches(apps: Apps, database: str) -> None:
    """Format 1 dropped them. Each now stands, unless a later checked score has replaced it."""
    Item, ScoreChange = tables(apps, database, "Item", "ScoreChange")
    dropped = Item.filter(batch__state="cancelled", ruling__isnull=False).select_related("ruling")
    for ruling in [item.ruling for item in dropped.order_by("ruling")]:
        changes = ScoreChange.filter(entry=ruling.entry_id)
        later_tag = Q(tag__role="expert", tag__at__gt=ruling.at)
        later = changes.filter(Q(ruling__gt=ruling.pk) | later_tag)
        if later.exists():
            continue
        last = changes.order_by("id").last()
        if last and not last.ruling_id and last.at > ruling.at and last.score != ruling.score:
            Item.filter(batch=last.batch_id, entry=ruling.entry_id).update(awaits_ruling=True)
        entry_table(apps, database).filter(pk=ruling.entry_id).update(
            score=ruling.score, origin="" if ruling.score is None else "ruling", checked=True
        )
        ScoreChange.create(
            entry_id=ruling.entry_id,
            score=ruling.score,
            origin="ruling",
            batch_id=ruling.batch_id,
            ruling=ruling,
        )


def tables(apps: Apps, database: str, *names: str) -> list[Any]:
    return [apps.get_model("annotation", name).objects.using(database) for name in names]


def entry_table(apps: Apps, database: str) -> Any:
    return apps.get_model("lexicon_app", "Entry").objects.using(database)


def convert(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    connection = schema_editor.connection
    for step in fill_seats, credit_authors, mark_checked_scores, count_rulings_of_cancelled_batches:
        step(apps, connection.alias)
    if connection.vendor == "postgresql":  # it alters no table that has checks pending
        connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("annotation", "0001_initial"), ("lexicon_app", "0003_scoring_and_sources")]

    operations = [
        migrations.RemoveConstraint("assignment", "one_side_each"),
        migrations.RenameModel("Assignment", "Seat"),
        migrations.RenameField("seat", "side", "role"),
        migrations.RenameField("tag", "side", "role"),
        migrations.AlterModelOptions("seat", {"ordering": ["-role", "id"]}),
        migrations.AlterField(
            "seat", "batch", models.ForeignKey("annotation.batch", models.CASCADE, "seats")
        ),
        migrations.AddField("seat", "submitted", models.BooleanField(default=False)),
        migrations.AddField("seat", "ended", models.BooleanField(default=False)),
        migrations.AddConstraint(
            "seat", models.UniqueConstraint(fields=["batch", "user"], name="one_seat_each")
        ),
        migrations.AddField("batch", "protocol", models.CharField(max_length=8, default="gate")),
        migrations.AddField("batch", "draws_again", models.BooleanField(default=False)),
        migrations.AddField(
            "tag",
            "current_in",
            models.ForeignKey(
                "annotation.seat", models.PROTECT, "current_tags", null=True, db_index=False
            ),
        ),
        migrations.CreateModel(
            "Credit",
            [
                (
                    "id",
                    models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False),
                ),
                ("round", models.ForeignKey("annotation.round", models.CASCADE, "credits")),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")),
                ("role", models.CharField(max_length=8, choices=ROLES)),
                ("words", models.PositiveIntegerField()),
                ("matches", models.PositiveIntegerField()),
            ],
            {"ordering": ["-role", "-words", "user_id"]},
        ),
        migrations.RunPython(convert),
        migrations.AddConstraint(
            "tag",
            models.UniqueConstraint(
                fields=["current_in", "entry"],
                condition=Q(current_in__isnull=False),
                name="one_current_tag",
            ),
        ),
        migrations.RemoveConstraint("batch", "two_different_people"),
        *(
            migrations.RemoveField(model, field.format(role))
            for role in ("linguist", "expert")
            for model, field in [
                ("batch", "{}"),
                ("batch", "{}_submitted"),
                ("item", "{}_tag"),
                ("round", "{}"),
            ]
        ),
    ]
