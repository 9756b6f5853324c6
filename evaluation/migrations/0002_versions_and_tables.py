"""Runs get a version, which is 1 for format 1's, and the paper's tables are stored."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def withdraw_learned_figures(apps, schema_editor):
    """A learning's held-out figure does not describe a run with other scores or other texts."""
    runs = apps.get_model("evaluation", "Run").objects.using(schema_editor.connection.alias)
    for run in runs.filter(report__held_out__because="learned").defer("frozen"):
        held_out, used = run.report["held_out"], run.report["scores_used"]
        if used["accepted"] or run.report["n"] != held_out["n"]:
            held_out["describes_run"] = False
            run.save(update_fields=["report"])


def add_forms_option(apps, schema_editor):
    """Runs with the same choices are found by their settings, so all need the same fields."""
    runs = apps.get_model("evaluation", "Run").objects.using(schema_editor.connection.alias)
    for pk, chosen in list(runs.values_list("pk", "settings")):
        runs.filter(pk=pk).update(settings={"forms": False} | chosen)


class Migration(migrations.Migration):
    # Development versions made these changes in several steps.
    replaces = [
        ("evaluation", "0002_run_version"),
        ("evaluation", "0003_forms_option"),
        ("evaluation", "0004_corpus_touched_at"),
        ("evaluation", "0005_scored_file_column"),
        ("evaluation", "0006_tables"),
    ]

    dependencies = [
        ("evaluation", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="corpus",
            name="touched_at",
            field=models.DateTimeField(auto_now=True),
        ),
        migrations.AlterField(
            model_name="review",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reviews",
                to="evaluation.corpus",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="version",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="run",
            name="version",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="scoredfile",
            name="column",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.CreateModel(
            name="Tables",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("figures", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tables",
                "ordering": ["-id"],
            },
        ),
        migrations.RunPython(withdraw_learned_figures, migrations.RunPython.noop),
        migrations.RunPython(add_forms_option, migrations.RunPython.noop),
    ]
