"""Lexicons get scoring rules, entries a panel's figures, and imports an order.

Format 1's imports did not record the words that they left unchanged, so `records_repeats` is
false for them.
"""

from decimal import Decimal

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from tarazu_core.languages import get_language


def renew_keys(apps, schema_editor):
    """Give each entry the match key that texts get today. No spelling changes, so none merge."""
    database = schema_editor.connection.alias
    entries = apps.get_model("lexicon_app", "Entry").objects.using(database)
    for lexicon in apps.get_model("lexicon_app", "Lexicon").objects.using(database):
        language = get_language(lexicon.language)
        changed = [
            entries.model(pk=pk, key=key, sort_key=language.sort_key(key))
            for pk, spelling, old in entries.filter(lexicon=lexicon).values_list(
                "pk", "spelling", "key"
            )
            if (key := language.key_of_canonical(spelling)) != old
        ]
        entries.bulk_update(changed, ["key", "sort_key"], batch_size=200)


def rank_newest_first(apps, schema_editor):
    """The newest suggestion counted until now, so every entry keeps the one that it showed."""
    alias = schema_editor.connection.alias
    imports = apps.get_model("lexicon_app", "Import").objects.using(alias)
    own = apps.get_model("lexicon_app", "Suggestion").objects.filter(source=models.OuterRef("pk"))
    suggesting = imports.exclude(published_at=None).filter(models.Exists(own))
    rows = suggesting.order_by("lexicon", "id").values_list("id", "lexicon", "kind", "name")
    rank, before = 0, None
    for pk, lexicon, kind, name in list(rows):
        source = lexicon, kind, name if kind == "file" else ""
        rank, before = rank + (source != before), source
        imports.filter(pk=pk).update(rank=rank)


class Migration(migrations.Migration):
    # Development versions made these changes in several steps.
    replaces = [
        ("lexicon_app", "0003_sent_form"),
        ("lexicon_app", "0004_entry_checked"),
        ("lexicon_app", "0005_password_link"),
        ("lexicon_app", "0006_negators_and_keys"),
        ("lexicon_app", "0007_drafts_and_repeats"),
        ("lexicon_app", "0008_panels"),
        ("lexicon_app", "0009_scoring_and_credits"),
        ("lexicon_app", "0010_gold"),
        ("lexicon_app", "0011_import_records_repeats"),
        ("lexicon_app", "0012_merging"),
        ("lexicon_app", "0013_sources_and_archive"),
    ]

    dependencies = [
        ("lexicon_app", "0002_job_kinds"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="checked",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="mean",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="ratings",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="sd",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="entry",
            name="origin",
            field=models.CharField(
                blank=True,
                choices=[
                    ("linguist", "the linguist's tag"),
                    ("expert", "the expert's tag"),
                    ("panel", "a panel's mean"),
                    ("ruling", "a supervisor's ruling"),
                    ("override", "accepted by a supervisor, outside the gate"),
                    ("single-annotated", "single-annotated"),
                    ("imported", "imported"),
                ],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="merged_into",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="variants",
                to="lexicon_app.entry",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("merged_into__isnull", False)),
                fields=["merged_into"],
                name="entry_variants",
            ),
        ),
        migrations.AddField(
            model_name="filling",
            name="repeats",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="import",
            name="credits",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="import",
            name="records_repeats",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="import",
            name="records_repeats",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="import",
            name="rank",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="import",
            name="chosen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lexicon",
            name="negation",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="lexicon",
            name="is_draft",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="lexicon",
            name="least_alpha",
            field=models.DecimalField(
                decimal_places=3,
                default=Decimal("0.667"),
                max_digits=4,
                validators=[
                    django.core.validators.MinValueValidator(-1),
                    django.core.validators.MaxValueValidator(1),
                ],
                verbose_name="Least α",
            ),
        ),
        migrations.AddField(
            model_name="lexicon",
            name="scoring",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="lexicon",
            name="match_rule",
            field=models.CharField(
                choices=[
                    ("exact", "the same score"),
                    ("near", "within one step, and not of opposite sign"),
                ],
                db_default="exact",
                default="exact",
                max_length=5,
                verbose_name="What counts as a match",
            ),
        ),
        migrations.AddField(
            model_name="lexicon",
            name="needs_practice",
            field=models.BooleanField(
                db_default=False,
                default=False,
                verbose_name="Ask for a passed practice before a person's first batch",
            ),
        ),
        migrations.AddField(
            model_name="lexicon",
            name="archived_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("page", models.CharField(max_length=64)),
                ("sent_at", models.DateTimeField(auto_now_add=True)),
                ("status", models.PositiveSmallIntegerField(null=True)),
                ("headers", models.JSONField(default=dict)),
                ("cookies", models.JSONField(default=list)),
                ("content", models.BinaryField(default=b"")),
            ],
        ),
        migrations.CreateModel(
            name="PasswordLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_invitation", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("used_at", models.DateTimeField(null=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="password_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.RunPython(renew_keys, migrations.RunPython.noop),
        migrations.RunPython(rank_newest_first, migrations.RunPython.noop),
    ]
