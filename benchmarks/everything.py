"""Every page, API route and command, at 21,556 entries and at 215,560 with half a million tags.

python -m benchmarks.everything [--all]

It lists the ten worst of each kind, or with --all every one. What changes nothing is asked for
three times, and both the first and the best time are shown.
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import os
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from operator import itemgetter
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.urls import resolve

from annotation.browse.selection import Order, Suggested
from annotation.browse.states import State
from annotation.models import Tag
from annotation.rulings.services import seen_marks
from benchmarks import lab
from benchmarks.grown_lab import GrownLab
from benchmarks.measuring import print_hardware, seconds
from tests.lab import own_ids
from tests.remote import answer, signed_in
from tests.servers import Server, tarazu
from tests.tour import routes, visit

GOALS_MS = {lab.PAPERS_COUNT: 100, 10 * lab.PAPERS_COUNT: 300}
SECONDS_A_ROUTE = 4  # after which its other filters and orders are left out
# No link leads to these, since a form asks for them.
SELECTIONS = (
    f"q={quote('خوش')}",
    *(f"order={order}" for order in Order.values),
    *(f"state={state}" for state in State.values),
    *(f"suggestion={kind}" for kind in Suggested.values),
    "against=other",
)
SOURCES = ("suggestions", "lexicon:other", "corpus:texts")
LICENCE = "CC BY-SA 4.0"  # that of the frequent words
PAGES, FILES, CHANGES, COMMANDS = "Pages and API reads", "Downloads", "Changes", "Commands"


class Timings:
    def __init__(self):
        self.kinds, self.spent = defaultdict(dict), Counter()

    def get(self, remote, who, url, always=False):
        """Times an address, and gives its HTML if it is a page."""
        route = resolve(urlsplit(url).path).url_name
        if self.spent[route] > SECONDS_A_ROUTE and not always:
            return ""
        started = time.perf_counter()
        reply = remote.get(url)
        times = [time.perf_counter() - started]
        assert reply.status < (400 if always else 500), url
        if reply.status < 400:
            is_file = "Content-Disposition" in reply.headers
            times += [seconds(remote.get, url) for _ in range(0 if is_file else 2)]
            self.kinds[FILES if is_file else PAGES][f"{url[:70]} ({who})"] = times
            self.spent[route] += sum(times)
        return reply.body.decode() if "text/html" in reply.headers.get("Content-Type", "") else ""

    def change(self, send, url, *data, **fields):
        started = time.perf_counter()
        reply = send(url, *data, **fields)
        assert reply.status < 400, (url, reply.body)
        self.kinds[CHANGES][f"POST {url}"] = [took := time.perf_counter() - started]
        self.spent[resolve(url).url_name] += took
        return reply

    def command(self, *arguments, environment=os.environ, **options):
        name = " ".join(getattr(part, "name", part) for part in arguments)
        took = seconds(tarazu, environment, *arguments, check=True, **options)
        self.kinds[COMMANDS][name[:80]] = [took]

    def show(self, goal, most):
        for kind, timed in self.kinds.items():
            first, best = (
                sum(pick(times) * 1000 > goal for times in timed.values())
                for pick in (itemgetter(0), min)
            )
            over = f"; over {goal} ms: {first} the first time, {best} at best"
            print(f"\n{kind}: {len(timed)}{over if kind == PAGES else ''}")
            for name, times in sorted(timed.items(), key=lambda pair: -pair[1][0])[:most]:
                again = f"(best {min(times) * 1000:,.0f})" if len(times) > 1 else ""
                print(f"{times[0] * 1000:9,.0f} ms {again:<15} {name}")
        left = {name for _, name, _ in routes()} - set(self.spent) - {"admin"}
        print("\nNot timed:", ", ".join(sorted(left)), flush=True)


def time_pages(timings, grown, port, people):
    rater = signed_in(port, grown.raters[0])
    visits = [(who, remote, grown.known) for who, remote in people.items()]
    for who, remote, known in [*visits, ("rater", rater, grown.known | grown.in_a_panel)]:
        list(visit(partial(timings.get, remote, who), known))
        remote.connection.close()  # or the server would, while the others are timed
    one, other = grown.scored_ids()[:2]
    urls = (
        *(f"/lexicons/urdu/words/?{query}" for query in SELECTIONS),
        *(f"/batches/{grown.rated.pk}/{part}" for part in ("", "rounds/1/")),
        *(f"/lexicons/urdu/review/?reason=opinions&against={source}" for source in SOURCES),
        f"/lexicons/urdu/people/{grown.raters[0].pk}/",
        f"/lexicons/urdu/words/change/?action=rule&{SELECTIONS[0]}",
        f"/lexicons/urdu/words/merge/?entry={one}&entry={other}",
        f"/runs/{grown.known['run_id']}/what-if/?word={quote('ززز')}",
        "/releases/{}/changes/?with={}".format(
            *grown.lexicon.releases.values_list("id", flat=True)
        ),
    )
    for url in urls:
        timings.get(people["supervisor"], "supervisor", url, always=True)


def time_desk(timings, grown, supervisor):
    change, ids, urdu = timings.change, grown.scored_ids(), "/lexicons/urdu"
    form, run = partial(change, supervisor.post_form), grown.known["run_id"]
    form(f"{urdu}/words/scores/", {"scores": f"{ids[0]}:2:{seen_marks(ids[:1]).get(ids[0], '')}"})
    change(supervisor.post, f"/api/v1{urdu}/gold/", [{"entry": pk, "score": 1} for pk in ids[1:31]])
    grown.gold |= dict.fromkeys(ids[1:31], 1)
    form(
        f"{urdu}/batches/more-raters/", {"entries": ids[40], "raters": [r.pk for r in grown.raters]}
    )
    form(
        f"/batches/{grown.rated.pk}/rule/",
        {"entry": grown.rated.items.first().entry_id, "score": 1, "after": 0},
    )
    form("/evaluate/sentence/", {"lexicon": "urdu", "text": " ".join(lab.urdu_words()[:30])})
    change(supervisor.upload, f"/api/v1{urdu}/scored-files/", "texts.txt", "اچھا\nبرا".encode())
    form(f"/imports/{grown.known['import_id']}/prefer/")
    form(f"/runs/{run}/adopt/")
    form(f"{urdu}/settings/archive/")
    form(f"{urdu}/settings/restore/")
    form(f"/runs/{grown.known['other_id']}/delete/")


def time_changes(timings, grown, supervisor, linguist, expert):
    lexicon, change, batch = "/api/v1/lexicons/urdu", timings.change, grown.untouched
    for remote, person in ((expert, batch.expert), (linguist, batch.linguist)):
        answers = [answer(pk, grown.score_of(pk)) for pk in own_ids(batch, person)]
        change(remote.post, f"/api/v1/batches/{batch.pk}/tags/", answers)
        change(remote.post_form, f"/batches/{batch.pk}/submit/")
        if remote is expert:
            change(remote.post_form, f"/batches/{batch.pk}/take-back/")
            change(remote.post, f"/api/v1/batches/{batch.pk}/submit/", {})
    entries = list(batch.items.values_list("entry", flat=True))
    change(supervisor.post, f"{lexicon}/batches/", {"linguist": "linguist", "entries": entries})
    change(supervisor.post, f"{lexicon}/score/", {"text": " ".join(lab.urdu_words()[:30])})
    words = "\n".join(
        f"{word}{lab.urdu_words()[batch.pk]}" for word in lab.urdu_words()[:500]
    ).encode()
    change(supervisor.upload, f"{lexicon}/imports/preview/", "words.txt", words)
    imported = change(supervisor.upload, f"{lexicon}/imports/", "words.txt", words).json()
    change(supervisor.post, f"/api/v1/imports/{imported['id']}/undo/", {})
    change(supervisor.post, "/api/v1/runs/", {"lexicon": "urdu", "corpus": "texts"})
    what_if = [{"entry": entries[0], "score": 2}]
    change(supervisor.post, f"/api/v1/runs/{grown.known['run_id']}/what-if/", what_if)
    change(supervisor.post, f"{lexicon}/frequent-words/", {"top": 100})
    change(supervisor.upload, f"{lexicon}/extractions/", "words.txt", words, "corpus", top=100)
    change(supervisor.post_form, f"/runs/{grown.known['run_id']}/again/")
    release = {"name": f"after {batch.pk}", "licence": LICENCE}
    change(supervisor.post_form, "/lexicons/urdu/releases/", release)
    change(supervisor.post_form, "/backups/")


def time_commands(timings, count):
    run, out = timings.command, settings.DATA_DIR / "out.csv"
    texts, backup = lab.texts_file(), settings.DATA_DIR / f"{count}.zip"
    ratings = ((n, rater, lab.simulated_score(n, rater)) for n in range(2000) for rater in "ab")
    on_texts = ("--lexicon", "urdu", "--corpus", "texts")
    run("add_user", f"new-{count}", "--role", "linguist")
    run("password_link", "linguist")
    run("agreement", lab.csv_file("ratings.csv", ("item", "rater", "score"), ratings))
    run("transliterate", input="yeh bohat acha hai\n")
    run("export_lexicon", "urdu", "-o", out)
    run("export_tags", "urdu", "-o", out)
    run(
        "release",
        "urdu",
        "--name",
        f"by-command-{count}",
        "--licence",
        LICENCE,
        "-o",
        settings.DATA_DIR / f"release-{count}.zip",
    )
    run("evaluate", *on_texts, "--method", "sum")
    run("impact", *on_texts, "--method", "sum", "--top", "20")
    run("score_file", texts, "--lexicon", "urdu", "-o", out)
    run("backup", backup)
    run("restore", backup, environment=os.environ | {"TARAZU_DATA": str(backup.with_suffix(""))})
    run("import_corpus", texts, "--corpus", f"texts-{count}", "--language", "ur")
    run("import_lexicon", lab.words_file(count), "--lexicon", f"imported-{count}")
    run("undo_import", f"imported-{count}")
    run("extract_words", texts, "--lexicon", f"extracted-{count}")
    run("add_frequent_words", "--lexicon", f"frequent-{count}", "--top", "5000")
    run("generate_lexicon", "learned", "--lexicon", f"learned-{count}", "--corpus", "texts")


def main():
    print_hardware()
    grown = GrownLab()
    for count, goal in GOALS_MS.items():
        grown.grow_to(count)
        print(f"\n== {grown.lexicon.entries.count():,} entries, {Tag.objects.count():,} tags")
        timings = Timings()
        with Server(os.environ) as server:
            people = {who: signed_in(server.port, user) for who, user in grown.people.items()}
            time_pages(timings, grown, server.port, people)
            time_changes(timings, grown, **people)
            time_desk(timings, grown, people["supervisor"])
        time_commands(timings, count)
        timings.show(goal, None if "--all" in sys.argv else 10)


if __name__ == "__main__":
    main()
