import uuid
from decimal import Decimal

import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Lexicon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=60, unique=True, verbose_name="Short name")),
                ("name", models.CharField(max_length=120, verbose_name="Name")),
                ("language", models.CharField(max_length=10, verbose_name="Language")),
                ("dictionaries", models.JSONField(blank=True, default=list)),
                (
                    "threshold",
                    models.DecimalField(
                        decimal_places=1,
                        default=Decimal("75"),
                        max_digits=4,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Agreement needed (%)",
                    ),
                ),
                (
                    "sample_share",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Expert's sample (%)",
                    ),
                ),
                (
                    "least_kappa",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("0.4"),
                        max_digits=3,
                        validators=[
                            django.core.validators.MinValueValidator(-1),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Least κ",
                    ),
                ),
                ("guideline_version", models.PositiveIntegerField(default=0)),
                ("entries_version", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=60,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="User name",
                    ),
                ),
                (
                    "full_name",
                    models.CharField(blank=True, max_length=120, verbose_name="Full name"),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("linguist", "Linguist"),
                            ("expert", "Expert"),
                            ("supervisor", "Supervisor"),
                        ],
                        default="linguist",
                        max_length=10,
                        verbose_name="Role",
                    ),
                ),
                ("is_active", models.BooleanField(default=True)),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("ur", "اردو")],
                        default="en",
                        max_length=5,
                        verbose_name="Language of the pages",
                    ),
                ),
                ("public_id", models.UUIDField(default=uuid.uuid4, editable=False)),
            ],
            options={
                "verbose_name": "person",
                "verbose_name_plural": "people",
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("username"),
                        name="one_person_per_name",
                        violation_error_message="Somebody already has that user name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("start", models.CharField(max_length=6)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("kind", models.CharField(max_length=30)),
                ("settings", models.JSONField(default=dict)),
                ("summary", models.JSONField(default=dict)),
                ("details", models.JSONField(default=dict)),
                ("touched_at", models.DateTimeField(auto_now=True)),
                ("published_at", models.DateTimeField(null=True)),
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
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="imports",
                        to="lexicon_app.lexicon",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.TextField()),
                ("work", models.CharField(max_length=200)),
                ("arguments", models.JSONField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=9,
                    ),
                ),
                ("done", models.FloatField(default=0)),
                ("message", models.TextField(blank=True)),
                ("result_url", models.TextField(blank=True)),
                ("stop_asked", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("alive_at", models.DateTimeField(null=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Guidelines",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("rules", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guidelines",
                        to="lexicon_app.lexicon",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("spelling", models.CharField(max_length=200, verbose_name="Spelling")),
                ("key", models.TextField()),
                ("sort_key", models.BinaryField()),
                (
                    "pos",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("noun", "noun"),
                            ("verb", "verb"),
                            ("adjective", "adjective"),
                            ("adverb", "adverb"),
                            ("", "not given"),
                        ],
                        max_length=9,
                        verbose_name="Part of speech",
                    ),
                ),
                ("sense", models.CharField(blank=True, db_default="", default="", max_length=100)),
                ("gloss", models.TextField(blank=True, db_default="", default="")),
                ("synonyms", models.JSONField(blank=True, null=True)),
                ("examples", models.JSONField(blank=True, null=True)),
                ("frequency", models.BigIntegerField(blank=True, null=True)),
                (
                    "score",
                    models.SmallIntegerField(
                        blank=True,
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
                    "origin",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("linguist", "the linguist's tag"),
                            ("expert", "the expert's tag"),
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
                ("retired", models.BooleanField(db_default=False, default=False)),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="lexicon_app.import",
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="lexicon_app.lexicon",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="StoredFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("size", models.BigIntegerField(default=0)),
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
        ),
        migrations.CreateModel(
            name="FilePart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.BinaryField()),
                (
                    "file",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="lexicon_app.storedfile",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("raw", models.FloatField()),
                ("scaled", models.FloatField()),
                ("folded", models.SmallIntegerField()),
                ("note", models.TextField(db_default="", default="")),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="lexicon_app.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Filling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pos", models.CharField(blank=True, max_length=9)),
                ("gloss", models.TextField(blank=True)),
                ("synonyms", models.JSONField(null=True)),
                ("examples", models.JSONField(null=True)),
                ("frequency", models.BigIntegerField(null=True)),
                ("score", models.SmallIntegerField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fillings",
                        to="lexicon_app.entry",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fillings",
                        to="lexicon_app.import",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entry", "source"), name="one_filling_per_import"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="import",
            constraint=models.UniqueConstraint(
                condition=models.Q(("published_at", None)),
                fields=("lexicon",),
                name="one_import_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="guidelines",
            constraint=models.UniqueConstraint(
                fields=("lexicon", "version"), name="one_text_per_version"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["lexicon", "key"], name="entry_by_key"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["lexicon", "sort_key"], name="entry_in_order"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["lexicon", "origin", "score", "pos", "retired", "source"],
                name="entry_census",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("lexicon", "spelling", "pos", "sense"),
                name="entry_identity",
                violation_error_message="The lexicon already has this spelling with this part of speech.",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("origin", ""), ("score", None)),
                    models.Q(("score__range", (-2, 2)), models.Q(("origin", ""), _negated=True)),
                    _connector="OR",
                ),
                name="a_score_has_an_origin",
            ),
        ),
        migrations.AddConstraint(
            model_name="suggestion",
            constraint=models.UniqueConstraint(
                fields=("entry", "source"), name="one_suggestion_per_import"
            ),
        ),
    ]
