from django.db import migrations
from django.db.models import F, Min


def fill_in(apps, schema_editor):
    """An entry's first change replaced the score that an import had adopted, if one had."""

    def rows(model):
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    changes = rows("annotation.ScoreChange")
    adopting = list(rows("lexicon_app.Import").filter(summary__accepted__gt=0))
    rescored = {"source__in": adopting, "entry__in": changes.values("entry")}
    added = rows("lexicon_app.Suggestion").filter(**rescored, entry__source=F("source"))
    filled = rows("lexicon_app.Filling").filter(**rescored).exclude(score=None)
    adopted = dict([*added.values_list("entry", "folded"), *filled.values_list("entry", "score")])
    for entry, first in list(changes.order_by().values_list("entry").annotate(Min("id"))):
        if entry in adopted:
            changes.filter(pk=first).update(imported_before=adopted[entry])


class Migration(migrations.Migration):
    dependencies = [("annotation", "0012_imported_before")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
