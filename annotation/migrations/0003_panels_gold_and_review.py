"""Panels, gold words, merging and the review queue.

Format 1's releases keep version 1. It did not record whether a suggestion was in view, so its
tags name none.
"""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.models import F, Min


def fill_imported_before(apps, schema_editor):
    """An entry's first change replaced the score that an import had adopted, if one had."""

    def rows(model):
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    changes = rows("annotation.ScoreChange")
    adopting = list(rows("lexicon_app.Import").filter(summary__accepted__gt=0))
    rescored = {"source__in": adopting, "entry__in": changes.values("entry")}
    added = rows("lexicon_app.Suggestion").filter(**rescored, entry__source=F("source"))
    filled = rows("lexicon_app.Filling").filter(**rescored).exclude(score=None)
    adopted = dict([*added.values_list("entry", "folded"), *filled.values_list("entry", "score")])
    for entry, first in list(changes.order_by().values_list("entry").annotate(Min("id"))):
        if entry in adopted:
            changes.filter(pk=first).update(imported_before=adopted[entry])


class Migration(migrations.Migration):
    # Development versions made these changes in several steps.
    replaces = [
        ("annotation", "0003_release_version"),
        ("annotation", "0004_comments_and_suggestions"),
        ("annotation", "0005_panels"),
        ("annotation", "0006_release_scoring"),
        ("annotation", "0007_gold"),
        ("annotation", "0008_released_means"),
        ("annotation", "0009_merging"),
        ("annotation", "0010_hidden_suggestions"),
        ("annotation", "0011_review"),
        ("annotation", "0012_imported_before"),
        ("annotation", "0013_fill_imported_before"),
    ]

    dependencies = [
        ("annotation", "0002_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="check_count",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="batch",
            name="hides_suggestions",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="batchevent",
            name="kind",
            field=models.CharField(
                choices=[
                    ("created", "Created"),
                    ("passed", "Passed the gate"),
                    ("single", "Accepted as single-annotated"),
                    ("failed", "Returned by the gate"),
                    ("held-rounds", "Held after three failed rounds"),
                    ("held-words", "Held: too few words are left for a fresh sample"),
                    ("held-kappa", "Held: the agreement is too close to chance (low κ)"),
                    (
                        "held-zeros",
                        "Held: the linguist gave far fewer words a polarity than the expert",
                    ),
                    ("held-checks", "Held: too few of the hidden checks have the right sign"),
                    ("held-audit", "Held: the imported scores failed their audit"),
                    ("agreed", "Accepted: the raters agree well enough"),
                    ("held-alpha", "Held: the raters agree too little (low α)"),
                    ("held-blank", "Held: the ratings are too few or too alike to give an α"),
                    ("closed-early", "Closed with the answers that it had"),
                    ("overridden", "Accepted by a supervisor"),
                    ("returned", "Returned by a supervisor"),
                    ("reassigned", "Reassigned"),
                    ("cancelled", "Cancelled"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="credit",
            name="role",
            field=models.CharField(
                choices=[("linguist", "linguist"), ("expert", "expert"), ("rater", "rater")],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="entrychange",
            name="undo",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="entrychange",
            name="kind",
            field=models.CharField(
                choices=[
                    ("added", "Added"),
                    ("corrected", "Corrected"),
                    ("retired", "Retired"),
                    ("restored", "Restored"),
                    ("merged", "Merged"),
                    ("separated", "Merge undone"),
                ],
                max_length=9,
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="gold_score",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="item",
            name="is_check",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="release",
            name="version",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="release",
            name="corrections",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="release",
            name="negation",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="release",
            name="scoring",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="release",
            name="version",
            field=models.PositiveSmallIntegerField(default=3),
        ),
        migrations.AddField(
            model_name="round",
            name="least_alpha",
            field=models.DecimalField(decimal_places=3, default=0, max_digits=4),
        ),
        migrations.AlterField(
            model_name="round",
            name="least_kappa",
            field=models.DecimalField(decimal_places=2, default=0, max_digits=3),
        ),
        migrations.AlterField(
            model_name="round",
            name="threshold",
            field=models.DecimalField(decimal_places=1, default=0, max_digits=4),
        ),
        migrations.AddField(
            model_name="round",
            name="match_rule",
            field=models.CharField(
                choices=[
                    ("exact", "the same score"),
                    ("near", "within one step, and not of opposite sign"),
                ],
                db_default="exact",
                default="exact",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="scorechange",
            name="mean",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="scorechange",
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
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="scorechange",
            name="imported_before",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="seat",
            name="role",
            field=models.CharField(
                choices=[("linguist", "linguist"), ("expert", "expert"), ("rater", "rater")],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="tag",
            name="suggestion_shown",
            field=models.SmallIntegerField(
                choices=[
                    (-2, "Very negative"),
                    (-1, "Negative"),
                    (0, "Neutral"),
                    (1, "Positive"),
                    (2, "Very positive"),
                ],
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="tag",
            name="role",
            field=models.CharField(
                choices=[("linguist", "linguist"), ("expert", "expert"), ("rater", "rater")],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="tag",
            name="is_check",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="DraftComment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("comment", models.TextField(blank=True)),
                ("request_id", models.UUIDField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draft_comments",
                        to="annotation.seat",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("seat", "request_id"), name="one_draft_per_request"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SetAside",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("aside", models.BooleanField()),
                ("reason", models.TextField(blank=True)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="set_asides",
                        to="lexicon_app.lexicon",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="GoldWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "score",
                    models.SmallIntegerField(
                        choices=[
                            (-2, "Very negative"),
                            (-1, "Negative"),
                            (0, "Neutral"),
                            (1, "Positive"),
                            (2, "Very positive"),
                        ]
                    ),
                ),
                ("note", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="gold",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="gold_words",
                        to="lexicon_app.lexicon",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Practice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("size", models.PositiveIntegerField()),
                ("passed", models.BooleanField(null=True)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="practices",
                        to="lexicon_app.lexicon",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="PracticeAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "score",
                    models.SmallIntegerField(
                        choices=[
                            (-2, "Very negative"),
                            (-1, "Negative"),
                            (0, "Neutral"),
                            (1, "Positive"),
                            (2, "Very positive"),
                        ],
                        null=True,
                    ),
                ),
                (
                    "gold_score",
                    models.SmallIntegerField(
                        choices=[
                            (-2, "Very negative"),
                            (-1, "Negative"),
                            (0, "Neutral"),
                            (1, "Positive"),
                            (2, "Very positive"),
                        ],
                        null=True,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "practice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="annotation.practice",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="practice",
            constraint=models.UniqueConstraint(
                condition=models.Q(("passed", None)),
                fields=("lexicon", "user"),
                name="one_open_practice",
            ),
        ),
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.CharField(max_length=20)),
                ("entry_id", models.BigIntegerField()),
                ("about", models.CharField(blank=True, max_length=60)),
                ("kept", models.BooleanField()),
                ("comment", models.TextField(blank=True)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dismissals",
                        to="lexicon_app.lexicon",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="RelatedWords",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(max_length=40)),
                ("pairs", models.JSONField()),
                (
                    "lexicon",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lexicon_app.lexicon",
                    ),
                ),
            ],
        ),
        migrations.RunPython(fill_imported_before, migrations.RunPython.noop),
    ]
