"""The transliterator's accuracy on held-out sentences, and the command's time on a chat corpus.

python -m benchmarks.transliteration [URDU_DATA]
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tarazu_core.transliteration import transliterate_lines
from tarazu_core.transliteration.fitting import dakshina
from tarazu_core.transliteration.weights import WEIGHTS_FILE


def time_command(lines: list[str], environment: dict[str, str]) -> float:
    start = time.perf_counter()
    output = subprocess.check_output(
        [sys.executable, "-m", "tarazu", "transliterate"],
        input="".join(f"{line}\n" for line in lines),
        encoding="utf-8",
        env=environment,
    )
    assert output.count("\n") == len(lines)
    return time.perf_counter() - start


def main(data: Path) -> None:
    _, held_out = dakshina.read_sentences(data / "translit")
    right, words = dakshina.count_right(transliterate_lines, held_out)
    print(f"Held-out words right: {right:,} of {words:,} ({right / words:.1%})")
    print(f"Weights: {WEIGHTS_FILE.stat().st_size:,} bytes")

    with (data / "corpora/uci-roman-urdu.csv").open(encoding="utf-8", newline="") as file:
        lines = [" ".join(row[0].split()) for row in csv.reader(file)]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"TARAZU_DATA": folder}
        environment.pop("DATABASE_URL", None)
        time_command([], environment)  # sets the folder up
        for some in lines[:1], lines:
            print(f"{len(some):>6,} lines, start to exit: {time_command(some, environment):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default="../shared/data/urdu")
    main(parser.parse_args().data)
