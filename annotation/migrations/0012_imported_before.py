from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0011_review"),
    ]

    operations = [
        migrations.AddField(
            model_name="scorechange",
            name="imported_before",
            field=models.SmallIntegerField(null=True),
        ),
    ]
