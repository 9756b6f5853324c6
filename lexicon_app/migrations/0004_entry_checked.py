from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lexicon_app", "0003_sent_form")]

    operations = [
        migrations.AddField(
            "entry", "checked", models.BooleanField(db_default=False, default=False)
        ),
    ]
