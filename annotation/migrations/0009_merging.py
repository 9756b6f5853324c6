from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0008_released_means"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrychange",
            name="undo",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="entrychange",
            name="kind",
            field=models.CharField(
                choices=[
                    ("added", "Added"),
                    ("corrected", "Corrected"),
                    ("retired", "Retired"),
                    ("restored", "Restored"),
                    ("merged", "Merged"),
                    ("separated", "Merge undone"),
                ],
                max_length=9,
            ),
        ),
        migrations.AlterField(
            model_name="release",
            name="version",
            field=models.PositiveSmallIntegerField(default=3),
        ),
    ]
