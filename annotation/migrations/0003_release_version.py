from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0002_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="release",
            name="version",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
