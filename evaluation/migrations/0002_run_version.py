from typing import Any

from django.db import migrations, models


def withdraw_learned_figures(apps: Any, schema_editor: Any) -> None:
    """A learning's held-out figure does not describe a run with other scores or other texts."""
    runs = apps.get_model("evaluation", "Run").objects.using(schema_editor.connection.alias)
    for run in runs.filter(report__held_out__because="learned").defer("frozen"):
        held_out, used = run.report["held_out"], run.report["scores_used"]
        if used["accepted"] or run.report["n"] != held_out["n"]:
            held_out["describes_run"] = False
            run.save(update_fields=["report"])


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0001_initial")]

    operations = [
        migrations.AddField("run", "version", models.PositiveSmallIntegerField(default=1)),
        migrations.AlterField("run", "version", models.PositiveSmallIntegerField(default=2)),
        migrations.RunPython(withdraw_learned_figures, migrations.RunPython.noop),
    ]
