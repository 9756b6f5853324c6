import random
from itertools import pairwise

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarazu_core.english import loading, tagger
from tarazu_core.english.tokens import tokenise

PIECES = [*"\"'.,:()?`«»”-$ a1", " ", " ", "''", "n't", "'s", "'tis", "cannot", "wanna", "U.S."]


def sentences_of(tokens, items):
    return [items[start:end] for start, end in pairwise(tokens.sentence_starts)]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=12))
def test_words_are_split_as_nltk_splits_them(sentences):
    tokens = tokenise(sentences)
    split = nltk.word_tokenize
    assert sentences_of(tokens, [tokens.words[number] for number in tokens.ids]) == [
        split(" ".join(sentence.split()), preserve_line=True) for sentence in sentences
    ]


def test_the_bulk_tagger_gives_the_tags_of_nltk(mini_english, monkeypatch):
    monkeypatch.setattr(tagger, "_SENTENCES_AT_ONCE", 70)
    words = ["the", "bank", "Bank", "we", "2001", "3rd", "well-made", "-", "flows", "gladly", "x"]
    choose = random.Random(1)
    sentences = [choose.choices(words, k=choose.randint(0, 12)) for _ in range(300)]
    tokens = tokenise(map(" ".join, sentences))
    tags = [
        loading.load_indexes().tagger.tags[tag]
        for tag in tagger.tag_tokens(loading.load_indexes().tagger, tokens)
    ]
    plain = nltk.tag.PerceptronTagger()
    assert sentences_of(tokens, tags) == [[tag for _, tag in plain.tag(each)] for each in sentences]


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("Movies", "NNS", "movie"),
        ("mice", "NNS", "mouse"),
        ("hating", "VBG", "hate"),
        ("hating", "NN", "hating"),
        ("better", "JJR", "good"),
        ("boss", "NN", "boss"),
        ("Cafés", "NNS", "cafes"),
    ],
)
def test_the_lemma_follows_the_tag(mini_english, word, tag, lemma):
    assert loading.load_indexes().lemmatiser.form(word, tag).lemma == lemma
