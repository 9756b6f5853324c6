"""Tarazu as people install it. This needs a package index, so pytest runs it only when named."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.needs import ROOT
from tests.servers import Server, on_folder


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def wheel(folder):
    run("uv", "build", "--quiet", "--out-dir", folder, ROOT)  # by way of the source archive
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_demo_runs_the_main_job(source, tmp_path, monkeypatch, open_page):
    venv = tmp_path / "venv"
    run("uv", "venv", "--quiet", "--python", sys.executable, venv)
    run("uv", "pip", "install", "--quiet", "--python", venv, source(tmp_path))
    program = venv / ("Scripts" if os.name == "nt" else "bin") / "tarazu"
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
