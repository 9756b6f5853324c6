from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0009_merging"),
    ]

    operations = [
        migrations.AddField(
            "batch", "hides_suggestions", models.BooleanField(db_default=False, default=False)
        ),
    ]
