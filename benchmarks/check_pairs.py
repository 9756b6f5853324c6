"""A sample of each Urdu check's word pairs, to read: python -m benchmarks.check_pairs [SEED]"""

import sys
from random import Random

from tarazu_core.checks import checks_for
from tarazu_core.checks.base import Vocabulary, Word
from tarazu_core.extraction.frequent import frequent_words
from tarazu_core.languages import get_language

WORDS, SAMPLE = 21_556, 100


def main(seed=1):
    urdu = get_language("ur")
    spellings = [candidate.word for candidate in frequent_words(urdu, WORDS)]
    vocabulary = Vocabulary(Word(n, word, urdu.key(word), "") for n, word in enumerate(spellings))
    print(f"{len(spellings):,} words, with no part of speech")
    for check in checks_for("ur"):
        pairs = list(check.find(vocabulary))
        sample = Random(seed).sample(pairs, min(SAMPLE, len(pairs)))
        print(f"\n{check.id}: {len(sample)} of {len(pairs):,}")
        for pair in sample:
            print(*(word.spelling for word in dict.fromkeys(pair)), sep="\t")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
