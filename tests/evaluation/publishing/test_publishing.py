import json
from io import BytesIO
from statistics import mean
from zipfile import ZipFile

import frictionless
import pytest
import yaml
from django.core.management import CommandError, call_command
from django.urls import reverse

from annotation.models import Tag
from evaluation.publishing.services import credits_of, publish
from intake.imports.store import store_import
from tarazu_core.credits import SENTIWORDNET, WORDNET, keeps_terms
from tarazu_core.formats.candidates import Candidate
from tests.evaluation.samples import run_of
from tests.lab import add_raters, finish, one_batch, one_panel, play_round, wrong


def accept(lexicon, scores, kind="file"):
    words = [Candidate(word, raw=s, scaled=s, folded=s) for word, s in scores.items()]
    store_import(lexicon, words, by=None, name=kind, kind=kind, accept=True)


def test_a_release_is_a_valid_package_with_its_ratings_and_evaluations(
    lexicon, entries, corpus, linguist, expert, supervisor, api_of, tmp_path
):
    batch = one_batch(lexicon, linguist, expert)
    play_round(batch, wrong)
    play_round(batch)
    raters = add_raters(3)
    panel = one_panel(lexicon, raters, 10)
    for rater in raters:
        finish(
            panel,
            rater,
            lambda pk, odd=rater == raters[0]: 1 if odd and pk % 5 == 4 else pk % 5 - 2,
        )
    Tag.objects.update(comment="a private remark")
    accept(lexicon, {"=)": 1, 'a "b"; c': 0, "بری": -1})
    run = run_of(lexicon, corpus)

    api, asked = api_of(supervisor), {"name": "1.0", "licence": "CC BY 4.0", "runs": [run.pk]}
    url = reverse("api-releases", args=[lexicon.slug])
    made = api.post(url, asked, format="json").json()
    assert api.post(url, asked, format="json").status_code in (400, 409)
    assert api.get(url).json()["results"] == [made]
    archive = ZipFile(BytesIO(api.get(made["download"]).getvalue()))
    archive.extractall(tmp_path)
    report = frictionless.validate(tmp_path / "datapackage.json")
    assert report.valid, report.flatten(["message"])

    files = {name: archive.read(name).decode() for name in archive.namelist()}
    rows, ratings = (
        list(map(json.loads, files[name].splitlines()))
        for name in ("entries.jsonl", "ratings.jsonl")
    )
    assert "=)" in [row["word"] for row in rows]
    pooled = [row for row in rows if row["origin"] == "panel"]
    assert len(pooled) == 10
    for row in pooled:
        assert row["mean"] == mean(r["score"] for r in ratings if r["word"] == row["word"])
    assert [r["role"] for r in ratings].count("linguist") == 40
    assert {r["rater"] for r in ratings} == {f"rater-{n}" for n in range(1, 6)}
    assert not any(private in "".join(files.values()) for private in ("remark", "rater0"))

    card = yaml.safe_load(files["README.md"].split("---")[1])
    assert (card["license"], card["language"]) == ("cc-by-4.0", ["ur"])
    about = json.loads(files["datapackage.json"])["tarazu"]
    assert "نہیں" in about["negation"]["negators"]
    # The run had suggestions too. Of the corpus's words, the release has only بری.
    assert about["evaluations"][0]["accuracy"] == pytest.approx(2 / 6)
    assert "| 33.3% |" in files["README.md"]


def test_a_licence_cannot_drop_a_sources_terms_unknowingly(
    lexicon, supervisor, client_of, tmp_path
):
    accept(lexicon, {"اچھا": 1}, kind="wordfreq")
    (tmp_path / "list.csv").write_text("word,score\nبرا,-2\n", "utf-8")
    about = {"credit": "A. Compiler", "licence": "MIT"}
    call_command("import_lexicon", tmp_path / "list.csv", lexicon=lexicon.slug, **about)
    client, url = client_of(supervisor), reverse("releases", args=[lexicon.slug])
    form = {"name": "1.0", "licence": "CC0 1.0"}
    assert "wordfreq (CC BY-SA 4.0), list.csv (MIT)" in client.post(url, form).text
    with pytest.raises(CommandError, match="wordfreq"):
        call_command("release", lexicon.slug, **form, output=tmp_path / "a.zip")
    form["licence"] = "CC BY-SA 4.0"
    with pytest.raises(CommandError, match="cannot be written"):
        call_command("release", lexicon.slug, **form, output=tmp_path / "no" / "a.zip")
    assert not lexicon.releases.exists()

    call_command("release", lexicon.slug, **form, output=tmp_path / "a.zip")
    knowing = publish(lexicon, "2", licence="CC0 1.0", keep_source_licences=True, by=None)
    for name in ("README.md", "data-statement.html"):
        same, freer = (
            ZipFile(file).read(name).decode()
            for file in (tmp_path / "a.zip", BytesIO(knowing.archive()))
        )
        assert "Robyn Speer" in same and "A. Compiler" in same
        assert "stays under that licence" in freer and "stays under" not in same

    accept(lexicon, {"fine": 1}, kind="sentiwordnet")
    assert credits_of(lexicon)[-2:] == [WORDNET, SENTIWORDNET]


@pytest.mark.parametrize(
    ("source", "kept_by", "not_kept_by"),
    [
        ("CC BY-SA 3.0", ["cc-by-sa-4.0"], ["CC BY 4.0", "CC BY-NC-SA 4.0", "MIT", "CC BY-SA 2.0"]),
        ("CC BY-NC 4.0", ["CC BY-NC-SA 4.0"], ["CC BY-SA 4.0"]),
        ("CC BY 4.0", ["MIT"], ["CC0", "Public domain"]),
        ("research only", ["Research only"], ["CC BY 4.0"]),
        ("صرف تحقیق", ["صرف تحقیق"], ["آزاد"]),
    ],
)
def test_which_licences_keep_a_sources_terms(source, kept_by, not_kept_by):
    assert [each for each in kept_by + not_kept_by if keeps_terms(each, source)] == kept_by


def test_the_quanteda_dictionary_holds_words_and_no_stray_pattern(lexicon, tmp_path):
    accept(lexicon, {"no": -1, "null": 0, "1e3": 1, "happ*": 2, ":*": 1, "*": 1, "why?": -1})
    call_command("export_lexicon", lexicon.slug, output=tmp_path / "words.yml")
    text = (tmp_path / "words.yml").read_text("utf-8")
    expected = {"negative": ["no"], "neutral": ["null"], "positive": ["1e3", "happ*"]}
    assert yaml.safe_load(text) == expected
    assert '"1e3"' in text
