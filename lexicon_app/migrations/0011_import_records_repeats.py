"""The imports that are already stored did not record the words that they left unchanged."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0010_gold"),
    ]

    operations = [
        migrations.AddField("import", "records_repeats", models.BooleanField(default=False)),
        migrations.AlterField("import", "records_repeats", models.BooleanField(default=True)),
    ]
