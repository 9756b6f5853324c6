"""Fit the weights again: `python -m tarazu_core.transliteration.fitting FOLDER`.

FOLDER holds four of Dakshina's files, under these names:

    dakshina-lexicon-train.tsv    ur.translit.sampled.train.tsv
    dakshina-lexicon-dev.tsv      ur.translit.sampled.dev.tsv
    dakshina-dev-roman.txt        ur.romanized.rejoined.dev.roman.txt
    dakshina-dev-urdu.txt         ur.romanized.rejoined.dev.native.txt
"""

import argparse
from collections import Counter
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from tarazu_core.transliteration.engine import Engine
from tarazu_core.transliteration.fitting import dakshina
from tarazu_core.transliteration.fitting.alignment import Aligner, Pair
from tarazu_core.transliteration.fitting.network import fit_letters
from tarazu_core.transliteration.weights import WEIGHTS_FILE, Weights

# A pair whose letters do not match, such as an abbreviation, is believed once seen this often.
_LEAST_USES_UNALIGNED = 3


def fit(folder: Path) -> Weights:
    lexicon = dakshina.read_lexicon(folder)
    sentences, _held_out = dakshina.read_sentences(folder)
    running = dakshina.count_word_pairs(sentences)

    aligner = Aligner(list(lexicon))
    aligned = {pair: groups for pair in lexicon + running if (groups := aligner.align(*pair))}
    letters = fit_letters([(roman, groups) for (roman, _), groups in aligned.items()])
    word_counts = dakshina.count_urdu_words(sentences) + Counter({urdu for _, urdu in lexicon})
    weights = Weights(letters, word_counts, {})

    usual = _usual_spellings(running, aligned)
    guessed = Engine(weights).spell(usual)
    missed = {roman: urdu for roman, urdu in sorted(usual.items()) if guessed[roman] != urdu}
    return replace(weights, usual_spellings=missed)


def _usual_spellings(running: Counter[Pair], aligned: Container[Pair]) -> dict[str, str]:
    usual: dict[str, str] = {}
    for pair, uses in running.most_common():
        if pair in aligned or uses >= _LEAST_USES_UNALIGNED:
            usual.setdefault(*pair)
    return usual


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="holds the four dakshina-* files")
    fit(parser.parse_args().folder).save(WEIGHTS_FILE)
    print(f"Wrote {WEIGHTS_FILE} ({WEIGHTS_FILE.stat().st_size:,} bytes).")
