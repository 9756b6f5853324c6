import random

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarazu_core.english import senses
from tarazu_core.english.analysis import analyse
from tarazu_core.english.glosses import count_ngrams
from tarazu_core.english.loading import load_indexes
from tarazu_core.english.movie_reviews import read_movie_reviews
from tarazu_core.text.analysis import Term
from tests import plain_english as plain
from tests.mini_wordnet import SYNSETS


def sense_of(word, text, **options):
    return next(t.sense for t in analyse([text], **options).terms_of(0) if t.word == word)


def assert_same_as_plain(sentences, dictionary, first_edition=False):
    analysis = analyse(sentences, first_edition=first_edition)
    for number in range(len(sentences)):
        terms = analysis.terms_of(number)
        tagged = [(term.word, term.tag) for term in terms]
        expected = plain.analyse_sentence(dictionary, tagged, with_relatives=first_edition)
        assert [(term.lemma, term.sense) for term in terms if term.lemma] == expected


@given(st.lists(st.lists(st.sampled_from("abc"), max_size=8), min_size=1, max_size=4))
def test_the_dot_product_of_ngrams_is_the_sum_of_squared_runs(texts):
    counts, weights = count_ngrams(texts)
    products = (counts.toarray() * weights) @ counts.toarray().T
    assert products.tolist() == [[plain.overlap(one, other) for other in texts] for one in texts]


def test_the_words_around_choose_the_sense(mini_english):
    assert sense_of("bank", "the bank of the river .") == SYNSETS["shore.n"].sense
    assert sense_of("bank", "the bank keeps money .") == SYNSETS["bank.n"].sense


def test_the_first_sense_wins_a_tie_and_is_the_quick_option(mini_english):
    assert sense_of("bank", "the bank .") == SYNSETS["bank.n"].sense
    assert sense_of("bank", "the bank of the river .", senses="first") == SYNSETS["bank.n"].sense


def test_the_context_is_four_words_that_count_within_the_sentence(mini_english):
    shore = SYNSETS["shore.n"].sense
    assert sense_of("bank", "the bank of the sad , ugly and bad river .") == shore
    assert sense_of("bank", "the bank of the sad ugly bad beautiful river .") != shore
    assert sense_of("bank", "the bank ! the river .") != shore


def test_stop_words_and_punctuation_stay_in_the_text_but_are_not_looked_up(mini_english):
    assert analyse(["mice didn’t love it !"]).terms_of(0) == [
        Term("mice", "mouse", "NNS", "noun", SYNSETS["mouse.n"].sense),
        Term("did", tag="VBD"),
        Term("n't", tag="RB"),
        Term("love", "love", "VB", "verb", SYNSETS["love.v"].sense),
        Term("it", tag="PRP"),
        Term("!", tag="."),
    ]


@pytest.mark.parametrize("texts", [[], [""], [" ", "the", "", "\0", "اچھا 🙂"]])
def test_texts_with_nothing_to_look_up_keep_their_places(mini_english, texts):
    analysis = analyse(texts)
    assert [" ".join(term.word for term in analysis.terms_of(n)) for n in range(len(analysis))] == [
        text.strip(" \0") for text in texts
    ]


def test_the_fast_senses_are_the_plain_ones_however_the_work_is_divided(mini_english, monkeypatch):
    monkeypatch.setattr(senses, "_WORDS_AT_ONCE", 100)
    monkeypatch.setattr(senses, "_CONTEXTS_AT_ONCE", 3)
    monkeypatch.setattr(senses, "_CONTEXTS_PER_TASK", 6)
    words = [synset.lemmas[0] for synset in SYNSETS.values() if synset.name != "bos.n"]
    words += ["bank", "film", "good", "the", "we", ",", "unheard"] * 6
    choose = random.Random(1)
    sentences = [" ".join(choose.choices(words, k=choose.randint(1, 14))) for _ in range(200)]
    assert_same_as_plain(sentences, plain.miniature())
    assert_same_as_plain(sentences, plain.miniature(), first_edition=True)


def test_real_reviews_get_the_sentences_words_and_tags_of_nltk(real_english):
    texts = [review.text for review in read_movie_reviews()[::80]]
    texts.append('Mr. Lee said: "It isn\'t bad (really)." In 1999, U.S. films cost $3.50... Wow!')
    tagger, splitter = nltk.tag.PerceptronTagger(), nltk.tokenize.PunktTokenizer()
    analysis = analyse(texts, senses="first")
    for number, text in enumerate(texts):
        sentences = (" ".join(sentence.split()) for sentence in splitter.tokenize(text))
        tagged = [tagger.tag(nltk.word_tokenize(each, preserve_line=True)) for each in sentences]
        assert [(t.word, t.tag) for t in analysis.terms_of(number)] == [
            pair for sentence in tagged for pair in sentence
        ]


def test_real_sentences_get_the_senses_of_the_plain_algorithm_on_nltks_wordnet(real_english):
    sentences = [
        "The plot drags, but the actors deliver surprisingly moving performances.",
        "She sat on the bank of the river and watched the geese.",
        "My boss wrote a dull script about a bass player.",
    ]
    assert_same_as_plain(sentences, plain.princeton())


def test_the_lemma_is_the_one_that_wordnets_rules_and_counts_give(real_english):
    lemmas = {
        "VBD": {"hated": "hate", "scared": "scare", "pined": "pine", "saw": "see", "bore": "bear"},
        "VBG": {"hoping": "hope", "hopping": "hop", "singing": "sing", "traveling": "travel"},
        "VBP": {"bore": "bore"},
        "NNS": {"species": "species", "uses": "use", "men": "man"},
        "NN": {"gas": "gas", "boss": "boss"},
        "JJS": {"worst": "bad", "cutest": "cute"},
    }
    lemma = load_indexes().lemmatiser.lemma
    assert {tag: {word: lemma(word, tag) for word in lemmas[tag]} for tag in lemmas} == lemmas
    for is_old, expected in (False, "hate"), (True, "hat"):
        assert (
            analyse(["I hated this film."], first_edition=is_old).terms_of(0)[1].lemma == expected
        )
