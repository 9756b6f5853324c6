"""Each English resource in the shape that the algorithms take, built once and kept."""

from typing import Any

from tarazu_core.english import resources, tokens
from tarazu_core.english.cache import kept
from tarazu_core.english.lemmas import Lemmatiser
from tarazu_core.english.nltk_import import import_nltk
from tarazu_core.english.pagerank import DefinitionGraph, link_definitions
from tarazu_core.english.resources import loaded_once, require
from tarazu_core.english.tagger import Tagger, convert_tagger
from tarazu_core.english.wordnet import WordNet, parse_wordnet


@loaded_once
def wordnet() -> WordNet:
    return kept(WordNet, [resources.WORDNET], lambda: parse_wordnet(resources.WORDNET.read))


@loaded_once
def tagger() -> Tagger:
    return kept(
        Tagger, [resources.TAGGER], lambda: convert_tagger(import_nltk().tag.PerceptronTagger())
    )


@loaded_once
def splitter() -> Any:
    require([resources.SPLITTER])
    return tokens.load_splitter()


@loaded_once
def lemmatiser() -> Lemmatiser:
    require([resources.STOP_WORDS])
    return Lemmatiser(wordnet(), frozenset(resources.STOP_WORDS.read().split()))


def definition_graph() -> DefinitionGraph:
    return kept(
        DefinitionGraph,
        [resources.WORDNET, resources.STOP_WORDS, resources.TAGGER],
        lambda: link_definitions(tagger(), lemmatiser()),
    )
