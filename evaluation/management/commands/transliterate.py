import sys
from typing import Any

from lexicon_app.commands import TarazuCommand
from tarazu_core.formats.decoding import decode, detect_encoding
from tarazu_core.formats.refusals import MAX_BYTES, check_size
from tarazu_core.transliteration import transliterate_lines


class Command(TarazuCommand):
    help = "Turn the Roman Urdu lines on standard input into Urdu script."
    reports = False

    def run(self, *args: Any, **options: Any) -> None:
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
        check_size(len(data))
        if text := decode(data, detect_encoding(data)):
            lines = text.removesuffix("\n").split("\n")
            self.stdout.write("\n".join(transliterate_lines(lines)) + "\n")
