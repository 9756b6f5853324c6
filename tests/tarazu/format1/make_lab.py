"""How `lab.zip` was made. It is a record: the lab is frozen, and is never made again.

    python -m tests.tarazu.format1.make_lab CHECKOUT

CHECKOUT is commit de2dd28, with its own `.venv`. The words are invented and the raters simulated.
"""

import io
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing, contextmanager
from itertools import product
from pathlib import Path
from random import Random

import openpyxl
import psutil
import psycopg
from playwright.sync_api import sync_playwright

from tests.postgres import Postgres
from tests.servers import free_port, wait_for
from tests.tarazu.format1.visitor import PASSWORD, Visitor, figures_in

CHECKOUT, FOLDER = Path(sys.argv[1]), Path(tempfile.mkdtemp())
PROGRAM = [CHECKOUT / ".venv/bin/python", CHECKOUT / "manage.py"]
ENVIRONMENT = {"PATH": os.environ["PATH"], "TARAZU_DATA": str(FOLDER / "data")}
DATABASE = FOLDER / "data/tarazu.sqlite3"
ROLES = {"lead": "supervisor", "checker": "expert", "tagger": "linguist"}
ROLES |= {"newcomer": "linguist", "leaver": "linguist"}

random = Random(1)
URDU = random.sample(["".join(parts) + "وژ" for parts in product("بپجچسشفکگلم", repeat=3)], 150)
PERSIAN = ["ژكيل", "ژمی‌پوف", "ژوۀ", "ژَلُپ", *(f"ژ{a}{b}ه" for a, b in product("بپجچ", "سشف"))]
GERMAN = ["Flöß", "flöß", "Zwürk", "blarg*", "🙂", ":-)", "gnäh lupf"]
GERMAN += [
    f"{a}{b}lich" for a, b in product(("Kn", "pl", "schw", "tr"), ("öf", "urz", "ämp", "oß"))
]
TRUTH = {word: number % 5 - 2 for number, word in enumerate(URDU + PERSIAN + GERMAN)}
people, batches, files = {}, {}, {}


def run(*arguments, **environment):
    command = [*PROGRAM, *map(str, arguments), "--json"]
    return json.loads(subprocess.check_output(command, env=ENVIRONMENT | environment))


def table(*rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def written(name, content):
    (FOLDER / name).write_bytes(content)
    return FOLDER / name


def entries(slug):
    return {e["word"]: e["id"] for e in people["lead"].api(f"lexicons/{slug}/entries/")["results"]}


def new_batch(name, slug, words, linguist="tagger", expert="checker"):
    ids = entries(slug)
    asked = {"linguist": linguist, "share": 25, "entries": [ids[w] for w in words if w in ids]}
    asked |= {"expert": expert} if expert else {}
    [made] = people["lead"].api(f"lexicons/{slug}/batches/", asked)["batches"]
    batches[name] = made["id"]
    return made["id"]


def tag(name, batch, wrong=(), flagged=(), leave=0):
    answers = []
    for word in people[name].words_in(batch)[leave:]:
        score = TRUTH.get(word["word"], 0)
        given = {"score": (score + 3) % 5 - 2, "comment": "رائے"} if word["id"] in wrong else {}
        if word["id"] in flagged:
            given = {"flag": "not-a-word", "proposed_spelling": word["word"] + "ا"}
        answers.append({"entry": word["id"]} | (given or {"score": score}))
    people[name].api(f"batches/{batch}/tags/", answers)


def submit(name, batch):
    number = people[name].api(f"batches/{batch}/")["round"]
    people[name].api(f"batches/{batch}/submit/", {"round": number})


def play(batch, misses, flags=0):
    sample = [word["id"] for word in people["checker"].words_in(batch)]
    rest = [word["id"] for word in people["tagger"].words_in(batch) if word["id"] not in sample]
    tag("checker", batch)
    tag("tagger", batch, wrong=sample[:misses], flagged=rest[:flags])
    submit("checker", batch)
    submit("tagger", batch)


def decide(batch, decision, **more):
    people["lead"].fill(f"/batches/{batch}/", decision=decision, reason=f"Why {decision}", **more)


def rule(slug, verdict):
    """On the first word that waits. Returns the word."""
    lead = people["lead"]
    word = re.search(
        r'name="spelling" value="(.*?)"', lead.send(f"/lexicons/{slug}/rulings/").decode()
    )
    lead.fill(f"/lexicons/{slug}/rulings/", verdict=verdict, comment=f"Ruled {verdict}")
    return word[1]


def release(slug, name):
    people["lead"].fill(
        f"/lexicons/{slug}/releases/", name=name, licence="CC0 1.0", notes="Simulated"
    )


def import_words():
    rows = [
        (word, ("noun", "adjective", "verb")[n % 3], 900 - n, f"gloss {n}")
        for n, word in enumerate(URDU)
    ]
    listed = table(("word", "pos", "frequency", "gloss"), *rows[:126], ("", "noun", 1, "no word"))
    run("import_lexicon", written("list.csv", listed), "--lexicon", "urdu")
    for name, words, options in (
        ("adopted", URDU[126:142], ["--accept"]),
        ("suggested", URDU[142:], []),
    ):
        scores = written(
            f"{name}.csv", table(("word", "score"), *((w, TRUTH[w] * 2) for w in words))
        )
        run("import_lexicon", scores, "--lexicon", "urdu", "--scale=-4:4", *options)
    run(
        "import_lexicon",
        written("mistake.csv", table(["word"], ["ژژب"], ["ژژپ"])),
        "--lexicon",
        "urdu",
    )
    run("undo_import", "urdu")
    for slug, code, words in (("persian", "fa", PERSIAN), ("german", "de", GERMAN)):
        scores = written(f"{slug}.csv", table(("word", "score"), *((w, TRUTH[w]) for w in words)))
        run("import_lexicon", scores, "--lexicon", slug, "--language", code)
    run("import_lexicon", written("later.csv", table(["word"], ["ژژت"])), "--lexicon", "later")


def tag_urdu():
    lead, dozens = people["lead"], (URDU[start : start + 12] for start in range(0, 120, 12))
    play(new_batch("passed", "urdu", next(dozens)), misses=0, flags=4)
    rule("urdu", "1"), rule("urdu", "none"), rule("urdu", "retire")
    release("urdu", "1.0")
    lead.fill("/lexicons/urdu/guidelines/edit/", text="An invented guideline.", translation="اصول")
    revised = new_batch("revised", "urdu", next(dozens))
    play(revised, misses=2), play(revised, misses=0)
    play(new_batch("returned", "urdu", next(dozens)), misses=2)
    disputed = [w for w in people["tagger"].words_in(batches["returned"]) if w["comment"]]
    contest = {"entry": disputed[0]["id"], "score": 2, "contests": True}
    people["tagger"].api(f"batches/{batches['returned']}/tags/", [contest | {"comment": "اعتراض"}])
    for name in ("held", "overridden"):
        batch = new_batch(name, "urdu", next(dozens))
        play(batch, misses=3), play(batch, misses=2), play(batch, misses=2)
    decide(batches["overridden"], "accept")
    single = new_batch("single", "urdu", next(dozens), "leaver", expert=None)
    tag("leaver", single), submit("leaver", single)
    half = new_batch("one side in", "urdu", next(dozens))
    tag("checker", half), submit("checker", half), tag("tagger", half, leave=5)
    new_batch("sheet", "urdu", next(dozens)), new_batch("outbox", "urdu", next(dozens))
    lead.fill("/lexicons/urdu/batches/audit/", top=8, share=50, expert=2)
    batches["audit"] = audit = int(lead.at.split("/")[-2])
    tag("checker", audit), submit("checker", audit)
    lead.fill("/lexicons/urdu/batches/audit/", share=50, expert=2)
    batches["open audit"] = int(lead.at.split("/")[-2])
    first = entries("urdu")[URDU[12]]
    lead.fill(
        f"/words/{first}/",
        action="correct",
        **{"correct-spelling": URDU[12] + "ی", "correct-reason": "A slip"},
    )
    lead.fill(
        f"/words/{first}/", action="rule", **{"rule-score": 2, "rule-comment": "On reflection"}
    )
    release("urdu", "2.0")
    lead.fill("/people/5/", "/remove/")


def tag_persian_and_german():
    """Returns the two words whose rulings format 1 did not honour everywhere."""
    play(new_batch("persian", "persian", PERSIAN[:8]), misses=0, flags=1)
    no_score = rule("persian", "none")
    play(new_batch("cancelled", "persian", PERSIAN[8:]), misses=2, flags=1)
    in_cancelled = rule("persian", "2")
    decide(batches["cancelled"], "cancel")
    release("persian", "1.0")
    for name, words in (("handed over", GERMAN[:8]), ("handed over, open", GERMAN[8:16])):
        tag("tagger", new_batch(name, "german", words), leave=0 if name == "handed over" else 4)
        decide(batches[name], "linguist", person=4)
    tag("checker", batches["handed over"])
    submit("checker", batches["handed over"]), submit("newcomer", batches["handed over"])
    release("german", "1.0")
    return {"no score": no_score, "ruled +2 in a cancelled batch": in_cancelled}


def evaluate():
    lead, rows = people["lead"], []
    for _ in range(90):
        words = random.sample(URDU[:24] + URDU[126:], 6)
        total = sum(map(TRUTH.get, words)) + random.randint(-2, 2)
        rows.append(
            (" ".join(words), "positive" if total > 0 else "negative" if total else "neutral")
        )
    run(
        "import_corpus",
        written("reviews.csv", table(("text", "label"), *rows)),
        "--corpus",
        "reviews",
        "--language",
        "ur",
    )
    roman = table(("text", "label"), ("zhub plof", "positive"), ("plof gnak", "negative"))
    run("import_corpus", written("roman.csv", roman), "--corpus", "roman", "--language", "ur-Latn")
    lead.api("corpora/roman/corrections/", {"roman": "zhub", "urdu": URDU[4]})
    run("generate_lexicon", "learned", "--lexicon", "learned", "--corpus", "reviews")
    for slug, corpus, *options in (
        ("urdu", "reviews", "tpw-tnw"),
        ("urdu", "reviews", "sum", "--release", "1.0", "--sample", 40, "--seed", 1),
        ("urdu", "roman", "sum"),
        ("learned", "reviews", "sum", "--count-once", "--fitted-threshold"),
    ):
        run("evaluate", "--lexicon", slug, "--corpus", corpus, "--method", *options)
    files["comments.txt"] = "\n".join(text for text, _ in rows[:5]).encode()
    return re.search(
        r"/evaluate/files/\d+/",
        lead.end_of(score_file())["result_url"] + lead.send("/evaluate/files/").decode(),
    )[0]


def score_file():
    lead = people["lead"]
    lead.fill("/evaluate/files/", file=("comments.txt", files["comments.txt"]), lexicon="urdu")
    return int(lead.at.split("/")[-2])


def leave_work_outside(url):
    """A sheet that is filled in and not uploaded, and answers that a browser could not send."""
    book = openpyxl.load_workbook(
        io.BytesIO(people["tagger"].send(f"/batches/{batches['sheet']}/sheet/"))
    )
    names = [cell.value for cell in book["Words"][1]]
    for row in book["Words"].iter_rows(min_row=2):
        row[names.index("score")].value = TRUTH[row[0].value]
        row[names.index("comment")].value = "کاغذ پر"
    book.save(sheet := io.BytesIO())
    files["sheet.xlsx"] = sheet.getvalue()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path="/usr/bin/chromium").new_page(
            base_url=url
        )
        page.goto(f"/batches/{batches['outbox']}/tag/")
        page.locator("[name=username]").fill("tagger")
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.locator("#word").wait_for()
        page.wait_for_load_state("networkidle")
        page.context.set_offline(True)
        for _ in range(3):
            page.locator(
                f"[data-score][value='{TRUTH[page.locator('#word').inner_text()]}']"
            ).first.click()
        page.keyboard.press("Space")
        return page.evaluate("({...localStorage})")


def record(scored_file):
    """What the released code answers, by person and address."""
    lead, asked, pages = people["lead"], [scored_file], []
    for slug in ("urdu", "persian", "german", "learned"):
        api = f"/api/v1/lexicons/{slug}"
        asked += [f"{api}/entries/", f"{api}/tags/?format=csv"]
        asked += [f"{api}/export/?scores={scores}&format=csv" for scores in ("accepted", "all")]
    asked += [
        f"/api/v1/lexicons/urdu/export/?format={f}" for f in ("xlsx", "jsonl", "afinn", "vader")
    ]
    asked += [f"/api/v1/lexicons/urdu/tags/?format={f}" for f in ("xlsx", "jsonl")]
    asked += ["/api/v1/batches/", "/api/v1/corpora/", "/api/v1/corpora/reviews/", "/api/v1/runs/"]
    asked += [
        "/api/v1/corpora/roman/corrections/",
        "/api/v1/runs/1/impact/",
        "/imports/1/rejected.csv",
    ]
    asked += [f"/api/v1/imports/{number}/" for number in (1, 2, 3)]
    asked += ["/releases/2/changes/?with=1&csv"]
    for number in range(1, 5):
        asked += [f"/releases/{number}/download/{query}" for query in ("", "?format=csv")]
        asked += [f"/api/v1/runs/{number}/", f"/runs/{number}/texts.csv"]
        pages += [f"/releases/{number}/", f"/runs/{number}/"]
    for batch in batches.values():
        asked.append(f"/api/v1/batches/{batch}/rounds/")
        for number in range(1, len(lead.api(f"batches/{batch}/rounds/")["results"]) + 1):
            asked.append(f"/batches/{batch}/rounds/{number}/csv/")
            pages.append(f"/batches/{batch}/rounds/{number}/")
    own = [("lead", path) for path in asked]
    for name in ("tagger", "checker", "newcomer"):
        mine = [
            b
            for b in people[name].api("batches/")["results"]
            if b["state"] in ("tagging", "returned")
        ]
        own += [
            (name, f"/api/v1/batches/{b['id']}/entries/")
            for b in mine
            if name in (b["linguist"], b["expert"])
        ]
    for number, (name, path) in enumerate(own):
        files[f"replies/{number}"] = people[name].send(path)
    return own, {path: figures_in(lead.send(path)) for path in [*pages, "/lexicons/urdu/"]}


def queue_jobs():
    lead = people["lead"]
    padded = table(("word", "unused"), *((word, "x" * 8000) for word in URDU))
    text = " ".join(PERSIAN[4:] * 5).encode()
    return {
        "import": lead.upload(
            "lexicons/later/imports/", file=("large.csv", padded), word_column="word"
        )["id"],
        "extraction": lead.upload("lexicons/later/extractions/", corpus=("texts.txt", text))["id"],
        "scoring": score_file(),
    }


@contextmanager
def serving():
    port = free_port()
    command = [*PROGRAM, "serve", "--port", str(port)]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            yield f"http://127.0.0.1:{port}", psutil.Process(server.pid)
        finally:
            workers = psutil.Process(server.pid).children()
            for process in (server, *workers):
                process.kill()


def dump_of_postgresql():
    with Postgres() as postgres:
        url = postgres.new_database()
        run("restore", DATABASE, DATABASE_URL=url)
        with psycopg.connect(url) as database:  # the restore cancelled them
            database.execute(
                "UPDATE lexicon_app_job SET state = 'waiting' WHERE state = 'cancelled'"
            )
        dump = subprocess.check_output(["pg_dump", "--no-owner", "--rows-per-insert=500", url])
    return re.sub(rb"(?m)^\\(un)?restrict .*$", b"", dump)  # these lines are for psql alone


def main():
    with serving() as (url, server):
        for name, role in ROLES.items():
            made = run("add_user", name, "--role", role)
            people[name] = Visitor(url, made["token"])
            people[name].fill(made["link"], new_password1=PASSWORD, new_password2=PASSWORD)
        import_words()
        tag_urdu()
        lab = {"rulings": tag_persian_and_german(), "batches": batches, "truth": TRUTH}
        scored_file = evaluate()
        lab["browser"] = leave_work_outside(url)
        lab["replies"], lab["figures"] = record(scored_file)
        wait_for(server.children)[0].suspend()
        lab["jobs"] = queue_jobs()
    lab["tokens"] = {name: person.token for name, person in people.items()}
    with closing(sqlite3.connect(DATABASE)) as database, database:
        # A worker clears files after a week, and the lab must not age.
        database.execute("UPDATE lexicon_app_storedfile SET created_at = '2200-01-01 00:00:00'")
    run("backup", FOLDER / "backup.zip")
    files["postgresql.sql"] = dump_of_postgresql()
    files["lab.json"] = json.dumps(lab, ensure_ascii=False, indent=1)
    with zipfile.ZipFile(Path(__file__).with_name("lab.zip"), "x", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        for path in (FOLDER / "backup.zip", *FOLDER.glob("data/**/*")):
            if path.name != "address":
                archive.write(path, path.relative_to(FOLDER))


main()
