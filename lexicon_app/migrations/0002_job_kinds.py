"""Jobs get a name that does not change when code moves, and rows as their arguments."""

from django.db import migrations, models

# By the name of the old function: the kind, and the arguments that are renamed.
KINDS = {
    "import_in_background": ("import", {"lexicon_id": "lexicon", "file_id": "upload"}),
    "undo_in_background": ("undo", {"import_id": "source"}),
    "frequent_in_background": ("frequent-words", {"lexicon_id": "lexicon"}),
    "extract_in_background": ("extract", {"lexicon_id": "lexicon", "file_ids": "uploads"}),
    "generation_job": ("generate", {}),
    "fetching_job": ("fetch-english", {}),
    "store_in_background": ("corpus", {}),
    "store_movie_reviews": ("movie-reviews", {}),
    "analysis_job": ("analyse", {}),
    "run_in_background": ("run", {}),
    "learning_job": ("generate", {}),
    "score_in_background": ("score-file", {}),
    "repeat_experiment": ("paper-table", {}),
}
PAGES = {
    "fetch-english": "/generate/",
    "score-file": "/evaluate/files/",
    "paper-table": "/evaluate/english-paper/",
}
GONE = 0  # no row has this id
SETTINGS = {
    "wordnet-rel": ("positive", "negative", "steps", "limit"),
    "pagerank-seed": ("positive", "negative", "alpha"),
    "pagerank-swn": ("alpha",),
    "sentiwordnet": (),
}


def generating(old):
    if "recipe" not in old:
        settings = {"corpus": old["corpus"], "entries": old["entries"]}
        page = f"/lexicons/{old['lexicon']}/learn/"
        return {"generator": "learned", "settings": settings, "slug": old["lexicon"], "page": page}
    code = old["recipe"]["generator"]
    settings = {name: old["recipe"][name] for name in SETTINGS[code]}
    return {"generator": code, "settings": settings, "slug": old["slug"], "name": old["name"]}


def convert_jobs(apps, schema_editor):
    def rows(model):
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    def find(model, column="pk", **conditions):
        return rows(model).filter(**conditions).values_list(column, flat=True).first() or GONE

    tasks = rows("django_tasks_database.DBTaskResult").filter(status="READY")
    task_of = {task.args_kwargs["args"][0]: task.pk for task in tasks}
    for job in list(rows("lexicon_app.Job")):
        job.kind, renamed = KINDS.get(job.kind.rpartition(".")[2], (job.kind, {}))
        old = job.arguments
        new = job.arguments = {renamed.get(name, name): value for name, value in old.items()}
        if job.kind == "generate":
            new = job.arguments = generating(old)
            old = {}
        if "lexicon" in old:
            new["lexicon"] = find("lexicon_app.Lexicon", slug=old["lexicon"])
        if "corpus" in old:
            new["corpus"] = find("evaluation.Corpus", slug=old["corpus"])
        if "release" in old:
            release = find("annotation.Release", lexicon=new["lexicon"], name=old["release"])
            new["release"] = release if old["release"] else None
        job.leads_to = new.pop("page", PAGES.get(job.kind, ""))
        if job.kind == "undo":
            slug = find("lexicon_app.Import", "lexicon__slug", pk=new["source"])
            job.leads_to = f"/lexicons/{slug}/import/"
        job.uploads = [new["upload"]] if "upload" in new else new.get("uploads", [])
        job.task_id = task_of.get(job.pk)
        job.save()


class Migration(migrations.Migration):
    dependencies = [
        ("lexicon_app", "0001_initial"),
        ("annotation", "0001_initial"),
        ("evaluation", "0001_initial"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
    ]

    operations = [
        migrations.RenameField("job", "work", "kind"),
        migrations.AddField("job", "uploads", models.JSONField(default=list)),
        migrations.AddField("job", "leads_to", models.TextField(blank=True)),
        migrations.AddField("job", "page", models.TextField(blank=True)),
        migrations.AddField("job", "form", models.JSONField(null=True)),
        migrations.AddField("job", "task_id", models.UUIDField(null=True)),
        migrations.RunPython(convert_jobs),
    ]
