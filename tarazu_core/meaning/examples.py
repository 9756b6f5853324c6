"""The scored words that a regression starts from, and a language's common words."""

from collections.abc import Mapping
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from tarazu_core.extraction.content import content_test
from tarazu_core.languages import Language, get_language
from tarazu_core.transliteration.text import URDU
from tarazu_core.transliteration.weights import WEIGHTS_FILE, Weights

MOST_POLAR, MOST_NEUTRAL = 3000, 2500
_RAREST = 25_000  # the rank of the rarest word that may stand for 0


class Examples(NamedTuple):
    language: Language
    scores: Mapping[str, float]


def english_examples() -> Examples:
    """VADER's ratings of ordinary words, the most frequent first."""
    english = get_language("en")
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8").splitlines()
    ratings = {word: float(mean) for word, mean, *_rest in (line.split("\t") for line in lines)}
    words = (word for word in english.word_frequencies() if len(word) > 2 and word.isalpha())
    return examples_among(english, {word: ratings[word] for word in words if word in ratings})


def examples_among(language: Language, scores: Mapping[str, float]) -> Examples:
    """The first scores, as many as are worth their time.

    Many lists hold only polar words. The words that they leave out then stand for 0.
    """
    polar = dict(islice(((word, score) for word, score in scores.items() if score), MOST_POLAR))
    neutral = _common_and_rare([word for word, score in scores.items() if not score], MOST_NEUTRAL)
    if (lacking := len(polar) * MOST_NEUTRAL // MOST_POLAR - len(neutral)) > 0:
        listed = set(map(language.key, scores))
        common = common_words(language, _RAREST)
        neutral += _common_and_rare([w for w in common if language.key(w) not in listed], lacking)
    return Examples(language, polar | dict.fromkeys(neutral, 0.0))


def _common_and_rare(words: list[str], most: int) -> list[str]:
    """Half are the first words, and half are spread evenly over the rest.

    Most polar examples are rare and negative. If all the neutral ones were common, a regression
    would take any rare word for negative.
    """
    first, rest = words[: most // 2], words[most // 2 :]
    count = min(most - len(first), len(rest))
    return first + [rest[at * len(rest) // count] for at in range(count)]


def common_words(language: Language, top: int) -> list[str]:
    """The most frequent words that are worth a score. Some languages have no list."""
    shares = language.word_frequencies()
    is_content = content_test(islice(shares, 500), language)
    return list(dict.fromkeys(islice(filter(is_content, map(language.canonical, shares)), top)))


def rarer_words(language: Language) -> list[str]:
    """Urdu has a second list: the words of the Dakshina dataset, which the transliterator keeps."""
    if language.code != URDU.code:
        return []
    words = Weights.load(WEIGHTS_FILE).word_counts
    return list(filter(content_test(islice(words, 500), language), words))
