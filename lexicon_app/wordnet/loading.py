"""Each English resource in the shape that the algorithms take, built once and kept."""

from typing import Any

from lexicon_app.wordnet import resources, tokens
from lexicon_app.wordnet.index import WordNet, parse_wordnet
from lexicon_app.wordnet.kept import kept
from lexicon_app.wordnet.lemmas import Lemmatiser
from lexicon_app.wordnet.nltk_import import import_nltk
from lexicon_app.wordnet.pagerank import DefinitionGraph, link_definitions
from lexicon_app.wordnet.resources import loaded_once, require
from lexicon_app.wordnet.tagger import Tagger, convert_tagger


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
