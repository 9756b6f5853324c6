from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0006_negators_and_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="filling",
            name="repeats",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="lexicon",
            name="is_draft",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
