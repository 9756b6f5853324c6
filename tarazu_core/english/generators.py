"""The WordNet generators' entries: one for each word of each synset that gets a score."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from tarazu_core.english import generator_settings, resources
from tarazu_core.english.generator_settings import GENERATORS, GeneratorSettings
from tarazu_core.english.loading import Indexes, load_indexes
from tarazu_core.english.pagerank import rank_sentiment
from tarazu_core.english.propagation import Reached, propagate
from tarazu_core.english.wordnet import PARTS_OF_SPEECH, WordNet, parse_sense_counts, sense_name
from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate
from tarazu_core.formats.folding import Folded, Scale, fold_by_rank
from tarazu_core.progress import Progress, part_of

_SCALE = Scale(-1, 1)


def generate_candidates(
    chosen: GeneratorSettings,
    progress: Progress,
    *,
    scored_before: Iterable[str] = (),
    cache_folder: Path | None = None,
) -> list[Candidate]:
    """`scored_before` are senses whose earlier WordNetRel score must not outlive this run."""
    resources.require(GENERATORS[chosen.generator].resources, part_of(progress, 0, 0.3))
    progress(0.3, "Reading WordNet")
    indexes = load_indexes(cache_folder)
    wordnet = indexes.wordnet
    progress(0.5, "Scoring the senses")
    if chosen.generator == generator_settings.WORDNET_REL:
        stale = set(scored_before)
        out_of_reach = Reached(0.0, "no longer within reach of a seed")
        reached = {n: out_of_reach for n, sense in enumerate(wordnet.senses) if sense in stale}
        reached |= propagate(wordnet, known_seeds(chosen, wordnet), chosen.steps, chosen.limit)
        raws = {synset: found.score for synset, found in reached.items()}
        notes = {synset: found.path for synset, found in reached.items()}
    else:
        raws, notes = dict(enumerate(_score_every_synset(chosen, indexes).tolist())), {}
    progress(0.7, "Collecting the words")
    return _candidates(wordnet, raws, _fold(chosen, raws), notes)


def _score_every_synset(chosen: GeneratorSettings, indexes: Indexes) -> np.ndarray:
    wordnet = indexes.wordnet
    if chosen.generator == generator_settings.PAGERANK_SEED:
        positive, negative = np.zeros((2, len(wordnet)))
        for word, sign in known_seeds(chosen, wordnet).items():
            (positive if sign > 0 else negative)[wordnet.synsets(word)] = 1
    else:
        positive, negative = parse_sentiwordnet(resources.SENTIWORDNET.read(), wordnet)
    if chosen.generator == generator_settings.SENTI_WORDNET:
        return positive - negative
    return rank_sentiment(indexes.definition_graph.links, positive, negative, chosen.alpha)


def parse_sentiwordnet(text: str, wordnet: WordNet) -> np.ndarray:
    """Two rows: the positivity and the negativity of each synset."""
    number = {sense: synset for synset, sense in enumerate(wordnet.senses)}
    scores = np.zeros((2, len(wordnet)))
    for line in text.splitlines():
        if line[:1] in PARTS_OF_SPEECH:
            letter, offset, positive, negative, _ = line.split("\t", 4)
            if (synset := number.get(sense_name(offset, letter))) is None:
                raise TarazuError("This SentiWordNet was made for another version of WordNet.")
            scores[0, synset], scores[1, synset] = float(positive), float(negative)
    return scores


def known_seeds(chosen: GeneratorSettings, wordnet: WordNet) -> dict[str, int]:
    if unknown := [word for word in chosen.seeds if not wordnet.synsets(word)]:
        raise TarazuError(
            f"WordNet does not have these seed words: {', '.join(unknown[:20])}. Give each "
            "in its dictionary form, with commas between them."
        )
    return chosen.seeds


def _fold(chosen: GeneratorSettings, raws: Mapping[int, float]) -> list[Folded]:
    by_value = {raw: _SCALE.fold(raw) for raw in set(raws.values())}
    folded = [by_value[raw] for raw in raws.values()]
    if chosen.generator not in (generator_settings.PAGERANK_SEED, generator_settings.PAGERANK_SWN):
        return folded
    # Only the suggestion is cut by rank. Sums add PageRank's own values, as the paper's do.
    ranked = fold_by_rank(list(raws.values()))
    return [Folded(own.scaled, cut.folded) for own, cut in zip(folded, ranked, strict=True)]


def _candidates(
    wordnet: WordNet, raws: Mapping[int, float], folded: list[Folded], notes: Mapping[int, str]
) -> list[Candidate]:
    counts = parse_sense_counts(resources.WORDNET.read("index.sense"))
    candidates = []
    for (synset, raw), scores in zip(raws.items(), folded, strict=True):
        sense, words = wordnet.senses[synset], wordnet.words(synset)
        examples = wordnet.examples[synset].splitlines()
        candidates += [
            Candidate(
                word=word,
                pos=PARTS_OF_SPEECH[sense[-1]],
                sense=sense,
                gloss=wordnet.definitions[synset],
                frequency=counts.get((word.lower(), sense), 0),
                examples=_using_word_first(examples, word),
                synonyms=[other for other in words if other != word],
                raw=raw,
                scaled=scores.scaled,
                folded=scores.folded,
                note=notes.get(synset, ""),
            )
            for word in words
        ]
    return candidates


def _using_word_first(examples: list[str], word: str) -> list[str]:
    """A synset's examples are shared by its words, and each usually shows only one of them."""
    return sorted(examples, key=lambda text: word not in text) if len(examples) > 1 else examples
