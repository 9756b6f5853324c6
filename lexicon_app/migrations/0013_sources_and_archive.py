from typing import Any

from django.db import migrations, models


def rank_newest_first(apps: Any, schema_editor: Any) -> None:
    """The newest suggestion counted until now, so every entry keeps the one that it showed."""
    alias = schema_editor.connection.alias
    imports = apps.get_model("lexicon_app", "Import").objects.using(alias)
    own = apps.get_model("lexicon_app", "Suggestion").objects.filter(source=models.OuterRef("pk"))
    suggesting = imports.exclude(published_at=None).filter(models.Exists(own))
    rows = suggesting.order_by("lexicon", "id").values_list("id", "lexicon", "kind", "name")
    rank, before = 0, None
    for pk, lexicon, kind, name in list(rows):
        source = lexicon, kind, name if kind == "file" else ""
        rank, before = rank + (source != before), source
        imports.filter(pk=pk).update(rank=rank)


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0012_merging"),
    ]

    operations = [
        migrations.AddField("import", "rank", models.PositiveIntegerField(default=0)),
        migrations.AddField("import", "chosen", models.BooleanField(default=False)),
        migrations.AddField("lexicon", "archived_at", models.DateTimeField(blank=True, null=True)),
        migrations.RunPython(rank_newest_first, migrations.RunPython.noop),
    ]
