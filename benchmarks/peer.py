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
    try:
        accounts = [potato.enter(f"person{n}") for n in range(8)]
        at_desks = [AtTheDesk(remote, 0) for remote in accounts]
        at_phones = [AtThePhone(remote, 1000) for remote in accounts]
        for figures, people in ((phone, at_phones), (desk, at_desks)):
            figures[WORD] = per_word(people[0], 40)
            figures[EIGHT] = words_a_second(people, 5)
        url, cookie = f"http://127.0.0.1:{potato.port}/annotate", accounts[1].headers["Cookie"]
        times = key_to_next_word(url, cookie, "#text-content", ["4", "ArrowRight"], 15, 700)
        desk[KEY] = percentile_ms(times, 50)
        potato.stop()

        potato.give_answers("person0", ANSWERED)
        desk[EXPORT] = seconds(potato.export)
        assert potato.count_exported() >= ANSWERED
        potato.start()
        veteran = potato.enter("person0", "/auth")
        desk[LATER] = per_word(AtTheDesk(veteran, ANSWERED), 7)
        phone[LATER] = per_word(AtThePhone(veteran, ANSWERED + 26), 7)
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
