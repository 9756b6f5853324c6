"""Format 1 did not record whether a suggestion was in view, so its tags name none."""

import django.db.models.deletion
from django.db import migrations, models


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
    ]
