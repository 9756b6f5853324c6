from django.db import migrations, models

from tarazu_core.languages import get_language


def renew_keys(apps, schema_editor):
    """Give each entry the match key that texts get today. No spelling changes, so none merge."""
    database = schema_editor.connection.alias
    entries = apps.get_model("lexicon_app", "Entry").objects.using(database)
    for lexicon in apps.get_model("lexicon_app", "Lexicon").objects.using(database):
        language = get_language(lexicon.language)
        changed = [
            entries.model(pk=pk, key=key, sort_key=language.sort_key(key))
            for pk, spelling, old in entries.filter(lexicon=lexicon).values_list(
                "pk", "spelling", "key"
            )
            if (key := language.key_of_canonical(spelling)) != old
        ]
        entries.bulk_update(changed, ["key", "sort_key"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("lexicon_app", "0005_password_link")]

    operations = [
        migrations.AddField("lexicon", "negation", models.JSONField(blank=True, null=True)),
        migrations.RunPython(renew_keys, migrations.RunPython.noop),
    ]
