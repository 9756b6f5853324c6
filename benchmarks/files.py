"""Importing and exporting, by command, page and API. Start-up is left out.

python -m benchmarks.files
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import io
import time
from functools import partial
from itertools import count

from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from annotation.batches.making import make_batches
from annotation.exports.formats import FORMATS
from annotation.offline.workbook import workbook_for
from annotation.tagging.saving import NewTag, save_tags
from benchmarks import lab
from benchmarks.measuring import print_hardware, show
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.people.services import add_person
from lexicon_app.people.signin import BACKEND
from tarazu_core.formats.candidates import Candidate
from tarazu_core.formats.writing import csv_chunks, xlsx_chunks

slugs = (f"lexicon-{number}" for number in count(1))


def timed(name, work, *arguments, **options):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work(*arguments, **options)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    show(name, f"{wall:.2f} s ({cpu:.2f} s of CPU)")
    return result, wall, cpu


def command(*arguments):
    call_command(*map(str, arguments), stdout=io.StringIO())


def scored_file(rows, write=csv_chunks, ending="csv"):
    words = enumerate(lab.urdu_words(rows))
    table = (
        [word, lab.PARTS_OF_SPEECH[n % 4], lab.simulated_score(n), rows - n] for n, word in words
    )
    path = settings.DATA_DIR / f"scored-{rows}.{ending}"
    path.write_bytes(b"".join(write(["word", "pos", "score", "frequency"], table)))
    return path


def by_command():
    command("import_lexicon", scored_file(100), "--lexicon", next(slugs))  # loads the libraries
    times = {}
    for rows in (15_000, lab.PAPERS_COUNT, 150_000):
        path, slug = scored_file(rows), next(slugs)
        _, *times[rows] = timed(
            f"Import {rows:,} rows", command, "import_lexicon", path, "--lexicon", slug
        )
    wall, cpu = (large / small for large, small in zip(times[150_000], times[15_000], strict=True))
    show("Ten times the rows", f"{wall:.1f} times as long ({cpu:.1f} times the CPU)")
    timed("Import the 150,000 again", command, "import_lexicon", path, "--lexicon", slug)
    output = ["-o", settings.DATA_DIR / "out.csv"]
    timed("Export the 150,000", command, "export_lexicon", slug, "--scores", "all", *output)
    timed("Undo the 150,000", command, "undo_import", slug)
    path = scored_file(lab.PAPERS_COUNT, xlsx_chunks, "xlsx")
    timed("Import 21,556 rows from xlsx", command, "import_lexicon", path, "--lexicon", next(slugs))


def filling_in():
    """The last step of an import is one transaction: on SQLite, how long a tag has to wait."""
    words = list(lab.urdu_words(200_000))
    for size in (20_000, 200_000):
        lexicon, ticks = create_lexicon(next(slugs), "ur", by=None), []
        store = partial(store_import, lexicon, by=None, name="", kind="")
        store(map(Candidate, words[:size]))
        full = (Candidate(w, "noun", frequency=1, raw=1, scaled=1, folded=1) for w in words[:size])
        store(full, accept=True, progress=lambda *_, ticks=ticks: ticks.append(time.perf_counter()))
        show(
            f"Last step of filling in {size:,} entries", f"{time.perf_counter() - ticks[-1]:.2f} s"
        )


def by_page_and_api():
    client = Client(SERVER_NAME="localhost")
    client.force_login(add_person("supervisor", "supervisor", by=None), BACKEND)
    path = scored_file(lab.PAPERS_COUNT)

    def post_file(url, path):
        with path.open("rb") as file:
            return client.post(url, {"file": file})

    def fetch(url):
        return b"".join(client.get(url).streaming_content)

    lexicon, other = (create_lexicon(next(slugs), "ur", by=None) for _ in range(2))
    preview = post_file(reverse("import", args=[lexicon.slug]), path).url
    client.get(preview)  # loads the templates
    timed("Preview page, 21,556 rows", client.get, preview)
    timed("Import on the page", client.post, preview, {"store": "1", "accept": "on"})
    timed("Import through the API", post_file, reverse("api-new-import", args=[other.slug]), path)
    assert lexicon.entries.count() == other.entries.count() == lab.PAPERS_COUNT
    for name in FORMATS:
        url = f"{reverse('export-entries', args=[lexicon.slug])}?format={name}"
        timed(f"Export 21,556 accepted entries as {name}", fetch, url)
    timed(
        "Export 21,556 suggestions, API",
        fetch,
        f"{reverse('api-export', args=[other.slug])}?scores=all",
    )

    linguist = add_person("linguist", "linguist", by=None)
    first, *batches = make_batches(other, linguists=[linguist], expert=None, by=None)
    for batch in batches:
        ids = batch.items.values_list("entry_id", flat=True)
        save_tags(batch.pk, [NewTag(pk, lab.simulated_score(pk)) for pk in ids], by=linguist)
    tags = sum(batch.size for batch in batches)
    timed(f"Export {tags:,} tags", fetch, reverse("export-tags", args=[other.slug]))
    timed(f"A sheet of {first.size} words", workbook_for, first, linguist)


if __name__ == "__main__":
    print_hardware()
    by_command()
    filling_in()
    by_page_and_api()
