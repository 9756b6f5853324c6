"""What people stored with format 1 opens whole, and their work goes on."""

import json
import sqlite3
from contextlib import closing, contextmanager
from zipfile import ZipFile

import pandas as pd
import psycopg
import pytest

from tarazu import load
from tests.servers import Server, on_folder, tarazu, wait_for
from tests.tarazu.format1.frozen import ARCHIVE, BATCHES, LAB, TRUTH, assert_as_it_was
from tests.tarazu.format1.visitor import PASSWORD, Visitor, figures_in, text_of

OUTBOX = [json.loads(text) for key, text in sorted(LAB["browser"].items()) if ":answer:" in key]
WRITTEN = {
    "/lexicons/urdu/guidelines/": ["An invented guideline.", "اصول"],
    "/words/1/": ["Ruled 1"],
    "/words/13/": ["A slip", "On reflection"],
    "/words/161/": ["Ruled 2"],
    f"/batches/{BATCHES['overridden']}/": ["Why accept"],
    f"/batches/{BATCHES['cancelled']}/": ["Why cancel"],
    f"/batches/{BATCHES['handed over']}/": ["Why linguist", "tagger", "newcomer"],
    "/people/": ["leaver"],
}


@contextmanager
def opened(environment):
    """The server, and its people with their old tokens."""
    with Server(environment) as server:
        yield server, {name: Visitor(server.url, token) for name, token in LAB["tokens"].items()}


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
@pytest.mark.parametrize("source", ["in place", "backup"])
def test_the_lab_opens_as_it_was_and_its_work_is_finished(source, database, tmp_path, request):
    ARCHIVE.extractall(tmp_path)
    environment = on_folder(tmp_path / ("data" if source == "in place" else "empty"))
    if database == "PostgreSQL":
        environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    if source == "backup":
        restore = tarazu(environment, "restore", tmp_path / "backup.zip")
        assert restore.returncode == 0, restore.stderr
    elif database == "PostgreSQL":
        with psycopg.connect(environment["DATABASE_URL"]) as old:
            old.execute(ARCHIVE.read("postgresql.sql"))

    with opened(environment) as (_, people):
        lead = people["lead"]
        lead.fill("/sign-in/", username="lead", password=PASSWORD)
        find_everything_as_it_was(people)
        find_the_ignored_rulings_honoured(lead)
        find_no_suggestion_called_confirmed(people["tagger"], lead)
        finish_jobs(lead, retry=source == "backup")
        hand_in_the_sheet_and_the_outbox(people["tagger"])
        finish_batches(people)
    if source == "in place":
        [safety_copy] = (tmp_path / "data" / "backups").iterdir()
        assert contents(safety_copy, tmp_path) == contents(tmp_path / "backup.zip", tmp_path)


def test_the_library_loads_an_old_release(tmp_path):
    number = [path for _, path in LAB["replies"]].index("/releases/1/download/")
    entries = load(ARCHIVE.extract(f"replies/{number}", tmp_path), language="ur").entries
    number = [path for _, path in LAB["replies"]].index("/releases/1/download/?format=csv")
    table = pd.read_csv(ARCHIVE.open(f"replies/{number}"))
    assert entries[["word", "score"]].values.tolist() == table[["word", "score"]].values.tolist()


def contents(backup, folder):
    """Its migrations and its tags, which format 1 needs if the lab goes back to it."""
    with ZipFile(backup) as archive:
        path = archive.extract("tarazu.sqlite3", folder / backup.stem)
    queries = ("SELECT app, name FROM django_migrations", "SELECT * FROM annotation_tag")
    with closing(sqlite3.connect(path)) as database:
        return [set(database.execute(query)) for query in queries]


def find_everything_as_it_was(people):
    for number, (name, path) in enumerate(LAB["replies"]):
        assert_as_it_was(path, people[name].send(path), ARCHIVE.read(f"replies/{number}"))
    for path, figures in LAB["figures"].items():
        assert set(figures) - set(figures_in(people["lead"].send(path))) == set(), path
    for path, remarks in WRITTEN.items():
        page = text_of(people["lead"].send(path))
        assert [remark for remark in remarks if remark not in page] == [], path
    with pytest.raises(AssertionError, match="401"):
        people["leaver"].api("batches/")


def find_the_ignored_rulings_honoured(lead):
    """Format 1 gave both words their suggestions: −2 and +1."""
    rows = lead.send("/api/v1/lexicons/persian/export/?scores=all&format=jsonl").splitlines()
    found = {row["word"]: (row["score"], row["status"]) for row in map(json.loads, rows)}
    assert found[LAB["rulings"]["no score"]] == (None, "unscored")
    assert found[LAB["rulings"]["ruled +2 in a cancelled batch"]] == (2, "accepted")


def find_no_suggestion_called_confirmed(tagger, lead):
    """Format 1 did not record whether the word or the list was on the screen."""
    own = [each for each in tagger.api("batches/")["results"] if each["linguist"] == "tagger"]
    words = [word for batch in own for word in tagger.words_in(batch["id"])]
    suggested = [w for w in words if w["score"] is not None and w["suggestion"] is not None]
    assert suggested
    assert not any(word["saw_suggestion"] for word in suggested)
    assert "simply confirmed" not in text_of(lead.send("/lexicons/urdu/overruled/"))


def finish_jobs(lead, retry):
    """They were waiting. A backup brings them back as cancelled."""
    ended = {}
    for name, job in LAB["jobs"].items():
        if retry:
            assert lead.api(f"jobs/{job}/")["state"] == "cancelled"
            lead.fill(f"/jobs/{job}/", "/retry/")
            job = lead.at.split("/")[-2]
        ended[name] = lead.end_of(job)
    assert len(lead.api("lexicons/later/entries/")["results"]) == 1 + 150 + 12
    assert ended["scoring"]["result_url"].startswith("/evaluate/files/")
    assert lead.send("/evaluate/files/2/") == lead.send("/evaluate/files/1/")


def hand_in_the_sheet_and_the_outbox(tagger):
    sheet = ("sheet.xlsx", ARCHIVE.read("sheet.xlsx"))
    outcome = tagger.upload(f"batches/{BATCHES['sheet']}/sheet/", file=sheet)
    assert (outcome["saved"], outcome["problems"]) == (12, [])
    for word in tagger.words_in(BATCHES["sheet"]):
        assert (word["score"], word["comment"]) == (TRUTH[word["word"]], "کاغذ پر")
    sent = tagger.api(f"batches/{BATCHES['outbox']}/tags/", [each["answer"] for each in OUTBOX])
    assert [receipt["status"] for receipt in sent["results"]] == ["saved"] * 3


def finish_batches(people):
    lead, expected = people["lead"], {}
    lead.fill(f"/batches/{BATCHES['held']}/", decision="accept", reason="Close enough")
    for name in ("returned", "one side in", "sheet", "outbox", "open audit", "handed over, open"):
        batch = lead.api(f"batches/{BATCHES[name]}/")
        sides = [batch["linguist"], None if name == "one side in" else batch["expert"]]
        for person in (people[side] for side in sides if side):
            words = person.words_in(batch["id"])
            expected |= {word["id"]: TRUTH[word["word"]] for word in words}
            left = [word["id"] for word in words if word["score"] != expected[word["id"]]]
            if left:
                answers = [{"entry": pk, "score": expected[pk], "contests": False} for pk in left]
                person.api(f"batches/{batch['id']}/tags/", answers)
            person.api(f"batches/{batch['id']}/submit/", {"round": batch["round"]})

    states = {batch["id"]: batch["state"] for batch in lead.api("batches/")["results"]}
    assert states.pop(BATCHES["cancelled"]) == "cancelled"
    assert list(states.values()) == ["accepted"] * 14
    entries = [lead.api(f"lexicons/{slug}/entries/")["results"] for slug in ("urdu", "german")]
    scores = {entry["id"]: entry["score"] for some in entries for entry in some}
    assert {pk: scores[pk] for pk in expected} == expected
    assert len(expected) == 4 * 12 + 4 + 8


def test_a_browser_sends_the_answers_that_waited_in_it(tmp_path, open_page):
    ARCHIVE.extractall(tmp_path)
    with opened(on_folder(tmp_path / "data")) as (server, people):
        stored = [{"name": key, "value": text} for key, text in LAB["browser"].items()]
        state = {"cookies": [], "origins": [{"origin": server.url, "localStorage": stored}]}
        page = open_page(server.url, storage_state=state)
        page.goto(f"/batches/{BATCHES['outbox']}/tag/")
        page.locator("[name=username]").fill("tagger")
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.locator("#word").wait_for()

        def answered():
            words = people["tagger"].words_in(BATCHES["outbox"])
            return {word["id"]: word["score"] for word in words if word["score"] is not None}

        wait_for(lambda: len(answered()) == 3)
        assert answered() == {each["answer"]["entry"]: each["answer"]["score"] for each in OUTBOX}
