from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def note_suggestions_shown(apps: Any, schema_editor: Any) -> None:
    """Round 1 opened on the view that shows the suggestion. Later rounds opened on the list."""
    items = apps.get_model("annotation", "Item").objects.filter(
        batch=models.OuterRef("batch"), entry=models.OuterRef("entry")
    )
    tags = apps.get_model("annotation", "Tag").objects.using(schema_editor.connection.alias)
    shown = models.Subquery(items.order_by().values("suggestion__folded")[:1])
    tags.filter(role="linguist", round=1).update(suggestion_shown=shown)


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0003_release_version"),
        ("lexicon_app", "0004_entry_checked"),
    ]

    operations = [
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
        migrations.RunPython(note_suggestions_shown, migrations.RunPython.noop),
    ]
