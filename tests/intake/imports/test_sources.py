from importlib import import_module
from io import StringIO
from random import Random
from types import SimpleNamespace

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from annotation.batches.making import make_batches
from intake.imports.sources import prefer, sources_of
from intake.imports.store import store_import
from intake.imports.undo import undo_import
from lexicon_app.models import Import
from tarazu_core.formats.candidates import Candidate
from tests.files import bring, command_report


def give(lexicon, name, kind="file", **scores):
    words = [Candidate(word, raw=n, scaled=n, folded=n) for word, n in scores.items()]
    return store_import(lexicon, words, by=None, name=name, kind=kind)


def shown(lexicon):
    return dict(lexicon.entries.with_suggestion(hint="folded").values_list("spelling", "hint"))


def order(lexicon):
    return [source[0].name for source in sources_of(lexicon)]


def test_a_file_stays_preferred_until_the_supervisor_says_otherwise(
    lexicon, supervisor, client_of, api_of
):
    curated = give(lexicon, "ours.csv", a=2, b=-1)
    machine = give(lexicon, "Machine", "learned", a=-2, c=1)
    assert shown(lexicon) == {"a": 2, "b": -1, "c": 1}
    export = StringIO()
    call_command("export_lexicon", lexicon.slug, "--scores", "all", stdout=export)
    assert ",-2," not in export.getvalue()
    assert [each.report()["outranked_by"] for each in (curated, machine)] == [None, "ours.csv"]
    assert machine.report()["notes"] == []
    client = client_of(supervisor)
    assert "stays the preferred" in client.get(machine.get_absolute_url()).text

    page = client.post(reverse("prefer-import", args=[machine.pk]), follow=True)
    assert "Prefer this" in page.text
    give(lexicon, "other.csv", a=0, b=0, d=1)
    assert shown(lexicon) == {"a": -2, "b": -1, "c": 1, "d": 1}
    reply = api_of(supervisor).post(reverse("api-prefer-import", args=[curated.pk])).json()
    assert [source["name"] for source in reply] == ["ours.csv", "Machine", "other.csv"]
    assert command_report("prefer_import", lexicon.slug)["preferred"] == "other.csv"
    assert shown(lexicon) == {"a": 0, "b": 0, "c": 1, "d": 1}


def test_the_newest_generator_leads_the_others_and_a_file_leads_them_all(lexicon):
    give(lexicon, "one", "one", a=1)
    give(lexicon, "two", "two", a=2)
    assert shown(lexicon) == {"a": 2}
    give(lexicon, "ours.csv", b=1)
    give(lexicon, "one again", "one", a=-1, b=-1)
    assert (order(lexicon), shown(lexicon)) == (["ours.csv", "one again", "two"], {"a": -1, "b": 1})


def test_a_mended_copy_takes_its_files_place_under_any_name(lexicon):
    scores = dict.fromkeys("abcdefghij", 1)
    give(lexicon, "ours.csv", **scores)
    give(lexicon, "theirs.csv", **dict.fromkeys(scores, -1))
    give(lexicon, "ours.csv", a=2)
    mended = give(lexicon, "ours (1).xlsx", **scores | {"a": 2, "b": 0})
    assert order(lexicon) == ["ours (1).xlsx", "theirs.csv"]
    assert (shown(lexicon), mended.summary["updated"]) == (scores | {"a": 2, "b": 0}, 1)


def test_a_positive_and_a_negative_list_are_one_source(lexicon):
    bring(lexicon, "good\nodd\n", "good.txt", polarity="positive")
    bring(lexicon, "bad\nodd\n", "bad.txt", polarity="negative")
    bring(lexicon, "bad\n", "theirs.txt", polarity="positive")
    assert order(lexicon) == ["bad.txt", "theirs.txt"]
    assert shown(lexicon) == {"good": 1, "bad": -1, "odd": -1}


def test_undo_falls_back_in_the_lexicon_and_in_its_open_batches(lexicon, linguist):
    give(lexicon, "Machine", "learned", a=-2)
    curated = give(lexicon, "ours.csv", a=2)
    [batch] = make_batches(lexicon, linguists=[linguist], expert=None, by=None)
    assert batch.items.get().suggestion.folded == 2
    undo_import(curated, by=None)
    assert (shown(lexicon), batch.items.get().suggestion.folded) == ({"a": -2}, -2)


def test_each_word_shows_the_newest_score_of_its_best_source_whatever_was_done(lexicon):
    random, given = Random(3), {}
    store_import(lexicon, map(Candidate, "abc"), by=None, name="words", kind="file")
    for _ in range(50):
        if given and random.random() < 0.3:
            undo_import(undone := random.choice(list(given)), by=None)
            del given[undone]
        elif given and random.random() < 0.3:
            prefer(random.choice(list(given)), by=None)
        else:
            scores = {word: random.choice([1, 2]) for word in random.sample("abc", 2)}
            name = random.choice("xyz")
            given[give(lexicon, name, "file" if name == "x" else name, **scores)] = scores
        expected = dict.fromkeys("abc")
        for name in reversed(order(lexicon)):
            for source, scores in given.items():
                expected |= scores if source.name == name else {}
        assert shown(lexicon) == expected


def test_the_upgrade_keeps_the_newest_suggestion_of_every_word(lexicon):
    for name, scores in ("x", {"a": 1, "b": 1}), ("y", {"a": 2, "b": 2}), ("x", {"b": -1}):
        give(lexicon, name, **scores)
    Import.objects.update(rank=0)
    migration = import_module("lexicon_app.migrations.0003_scoring_and_sources")
    migration.rank_newest_first(apps, SimpleNamespace(connection=connection))
    assert (shown(lexicon), order(lexicon)) == ({"a": 2, "b": -1}, ["x", "y", "x"])
