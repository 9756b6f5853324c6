from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0009_scoring_and_credits"),
    ]

    operations = [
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
    ]
