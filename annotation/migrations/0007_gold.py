import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0006_release_scoring"),
        ("lexicon_app", "0010_gold"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="check_count",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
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
            model_name="tag",
            name="is_check",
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
    ]
