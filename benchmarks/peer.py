"""Tarazu beside Potato, on the same 21,556 words in one run.

Potato is no dependency of Tarazu, so give it an environment of its own:

    uv venv ../potato
    uv pip install --compile-bytecode --python ../potato potato-annotation
    python -m benchmarks.peer ../potato
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import os
import sys
from pathlib import Path

from django.conf import settings

from benchmarks import lab
from benchmarks.keys import key_to_next_word, on_our_screen
from benchmarks.measuring import percentile_ms, print_hardware, seconds, words_a_second
from benchmarks.potato import AtTheDesk, AtThePhone, Potato
from lexicon_app.models import Lexicon
from tests.servers import Server, tarazu

KEY = "Key to next word, median ms"
WORD = "Server time per word, median ms"
LATER = "The same after 20,000 answers"
EIGHT = "Eight people at once, words a second"
IMPORT = "Import the words, start to end, s"
EXPORT = "Export 20,000 answers, start to end, s"
ANSWERED = 20_000


def per_word(person, count):
    return percentile_ms([seconds(person.tag_next) for _ in range(count)], 50)


def measure_tarazu():
    def command(*arguments):
        return seconds(tarazu, os.environ, *arguments, check=True)

    figures = {IMPORT: command("import_lexicon", lab.words_file(), "--lexicon", "urdu")}
    with Server(os.environ) as server:
        [one] = lab.linguists_at_work(server.port, Lexicon.objects.get(), 1)
        figures[WORD] = per_word(one, 300)
        one.skip_to(ANSWERED)
        figures[EXPORT] = command("export_tags", "urdu", "-o", settings.DATA_DIR / "tags.csv")
        figures[LATER] = per_word(one, 300)
        eight = lab.linguists_at_work(server.port, lab.full_lexicon("eight"), 8)
        figures[KEY] = percentile_ms(on_our_screen(server, eight[0], 60), 50)
        figures[EIGHT] = words_a_second(eight, 5)
    return figures


def measure_potato(environment):
    programs = environment.resolve() / ("Scripts" if os.name == "nt" else "bin")
    potato = Potato(programs, settings.DATA_DIR / "potato", lab.urdu_words())
    desk, phone = {IMPORT: seconds(potato.start)}, {}
    pages = ((desk, AtTheDesk), (phone, AtThePhone))
    try:
        cookie = AtTheDesk(potato, "browser").remote.headers["Cookie"]
        url, keys = f"http://127.0.0.1:{potato.port}/annotate", ["4", "ArrowRight"]
        desk[KEY] = percentile_ms(key_to_next_word(url, cookie, "#text-content", keys, 15, 700), 50)
        for figures, person in pages:
            figures[WORD] = per_word(person(potato, person.__name__), 40)
            eight = [person(potato, f"{person.__name__}{n}") for n in range(8)]
            figures[EIGHT] = words_a_second(eight, 5)
        potato.stop()

        potato.give_answers("browser", ANSWERED)
        desk[EXPORT] = seconds(potato.export)
        assert potato.count_exported() >= ANSWERED
        potato.start()
        for place, (figures, person) in enumerate(pages):
            later = person(potato, "browser", first=ANSWERED + 7 * place, is_new=False)
            figures[LATER] = per_word(later, 7)
    finally:
        potato.stop()
    return desk, phone


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print_hardware()
    ours, theirs = measure_tarazu(), measure_potato(Path(sys.argv[1]))
    print(f"{'':<42}{'Tarazu':>10}{'Potato':>10}{'its phone':>10}{'times better':>14}")
    for row in (KEY, WORD, LATER, EIGHT, IMPORT, EXPORT):
        peers = [figures[row] for figures in theirs if row in figures]
        ratio = ours[row] / max(peers) if row == EIGHT else min(peers) / ours[row]
        cells = "".join(f"{figure:>10.2f}" for figure in (ours[row], *peers))
        print(f"{row:<42}{cells:<30}{ratio:>14.1f}")


if __name__ == "__main__":
    main()
