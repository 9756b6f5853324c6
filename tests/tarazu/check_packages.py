"""Tarazu as people install it. This needs a package index, so pytest runs it only when named."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache

import pandas as pd
import pytest
from playwright.sync_api import expect

from tarazu_core.formats.writing import unguard
from tests.needs import ROOT, shared_data
from tests.servers import Server, on_folder


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def wheel(folder):
    run("uv", "build", "--quiet", "--out-dir", folder, ROOT)  # by way of the source archive
    return next(folder.glob("*.whl"))


@cache
def installed(base):
    """The `tarazu` program of an environment that holds nothing else."""
    folder = base / "installed"
    run("uv", "venv", "--quiet", "--python", sys.executable, folder / "venv")
    run("uv", "pip", "install", "--quiet", "--python", folder / "venv", wheel(folder))
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "tarazu"


def test_the_readmes_three_lines_give_a_runs_labels_on_the_uci_set(
    tmp_path, tmp_path_factory, monkeypatch
):
    texts = shared_data("urdu/corpora/uci-roman-urdu.csv")
    words = shared_data("urdu/lexicons/afinn-ur.json")
    program = installed(tmp_path_factory.getbasetemp())
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    environment = on_folder(tmp_path / "data")
    for command in (
        ["import_lexicon", words, "--lexicon", "urdu", "--accept"],
        ["import_corpus", texts, "--corpus", "uci", "--language", "ur-Latn"],
        ["release", "urdu", "--name", "1.0", "--licence", "ODbL", "-o", "urdu-1.0.zip"],
        ["evaluate", "--lexicon", "urdu", "--corpus", "uci", "-o", "run.csv"],
    ):
        printed = subprocess.check_output([program, *command, "--json"], env=environment)
    shutil.rmtree(tmp_path / "data")

    lines = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    assert len(list(filter(None, lines.splitlines()))) == 3
    df = pd.read_csv("run.csv", keep_default_na=False)
    df.assign(text=df.text.map(unguard)).to_json("texts.json")
    script = (
        f"import pandas; df = pandas.read_json('texts.json')\n{lines}scores.to_csv('scores.csv')"
    )
    run(program.with_name("python"), "-c", script, env=environment)
    labels = pd.read_csv("scores.csv").label
    assert labels.tolist() == df.predicted.tolist()
    assert (labels == df.label).mean() == pytest.approx(json.loads(printed)["accuracy"], abs=1e-12)
    assert not (tmp_path / "data").exists()


def test_installing_from_git_gives_the_files_of_the_wheel(tmp_path):
    def files(source, folder):
        run("uv", "pip", "install", "--quiet", "--no-deps", "--target", folder, source)
        return {
            path.relative_to(folder)
            for path in folder.glob("*/**/*.*")
            if "dist-info" not in str(path)
        }

    from_git = files(f"git+{ROOT.as_uri()}", tmp_path / "git")
    assert from_git == files(wheel(tmp_path), tmp_path / "wheel")
    assert any(path.name == "weights.npz" for path in from_git)


def test_the_installed_demo_runs_the_main_job(tmp_path, tmp_path_factory, monkeypatch, open_page):
    program = installed(tmp_path_factory.getbasetemp())
    monkeypatch.setattr("tests.servers.PROGRAM", [program])
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)

    with Server(on_folder(tmp_path / "data"), "--demo") as server:
        page, failures = open_page(server.url), []
        page.on("response", lambda reply: reply.status >= 400 and failures.append(reply.url))
        page.goto("/")
        page.get_by_role("button", name="linguist").click()
        page.goto("/batches/1/tag/")
        for _ in range(4):
            page.keyboard.press("d")
        expect(page.locator("#outbox")).to_have_text("Saved")
        assert page.evaluate(
            "document.fonts.ready.then(all => [...all].some(font => font.status == 'loaded'))"
        )
        page.get_by_role("button", name="Submit").first.click()
        expect(page.get_by_text("Submitted. Thank you.")).to_be_visible()

        page.get_by_role("button", name="supervisor").click()
        page.wait_for_load_state()
        assert len(page.request.get("/api/v1/batches/1/rounds/").json()["results"]) == 1
        assert page.request.get("/api/v1/lexicons/demo/export/").text().count("\n") > 100
        page.goto("/api/v1/docs/")
        expect(page.get_by_text("Tarazu API")).to_be_visible()
        assert failures == []

    # The transliterator's fitted weights are the one data file inside a package.
    environment = on_folder(tmp_path / "data")
    urdu = subprocess.check_output([program, "transliterate"], input=b"acha\n", env=environment)
    assert urdu.decode().strip() == "اچھا"
