from django.db import migrations


def add_option(apps, schema_editor):
    """Runs with the same choices are found by their settings, so all need the same fields."""
    runs = apps.get_model("evaluation", "Run").objects.using(schema_editor.connection.alias)
    for pk, settings in list(runs.values_list("pk", "settings")):
        runs.filter(pk=pk).update(settings={"forms": False} | settings)


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0002_run_version")]

    operations = [migrations.RunPython(add_option, migrations.RunPython.noop)]
