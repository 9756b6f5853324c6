"""Each expected total is worked by hand."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarazu_core.arrays.flat import starts_of
from tarazu_core.languages import get_language
from tarazu_core.scoring.lookup import Listing
from tarazu_core.scoring.matching import match
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.scoring import cutoffs_of, text_totals
from tarazu_core.scoring.thresholds import classify
from tarazu_core.text.analysis import Analysis, Term
from tarazu_core.text.words import tokenise


def entry(spelling, score, pos="", sense="", frequency=None):
    return spelling, score, pos, sense, frequency


def listing_of(entries, language):
    rows = [(n, e[0], language.key(e[0]), *e[2:]) for n, e in enumerate(entries)]
    return Listing(*zip(*rows, strict=True))


def totals(texts, entries, code="ur", **options):
    language, options = get_language(code), Options(**{"method": "sum"} | options)
    analysis = texts if isinstance(texts, Analysis) else tokenise(texts, language)
    matches = match(analysis, listing_of(entries, language), language, options)
    scores = np.array([entries[n][1] for n in matches.entry_ids], float)
    return text_totals(matches, scores, options.method, len(analysis)).tolist()


URDU = [entry("اچھا", 1), entry("شاندار", 2), entry("برا", -1), entry("نہیں", -1), entry("بہت", 1)]
ENGLISH = [entry("good", 1), entry("bad", -1), entry("awful", -2), entry("not bad", 1)]


def test_tpw_tnw_counts_words_and_sum_adds_their_scores():
    texts = ["شاندار، مگر برا!", "برا برا شاندار", "کتاب", ""]
    assert totals(texts, URDU, method="tpw-tnw") == [0, -1, 0, 0]
    assert totals(texts, URDU, method="sum") == [1, 0, 0, 0]


@pytest.mark.parametrize(("method", "tie"), [("tpw-tnw", 0), ("sum", 0), ("algorithm-1", 1)])
def test_a_tie_is_neutral_except_in_algorithm_1(method, tie):
    assert classify(np.array([-0.1, 0, 0.1]), cutoffs_of(Options(method))).tolist() == [-1, tie, 1]


def test_rounding_error_does_not_break_a_tie():
    assert totals(["a b c"], [entry("a", 0.1), entry("b", 0.2), entry("c", -0.3)], "en") == [0]


def test_the_longest_entry_wins_and_counts_once_but_not_across_a_clause_or_a_text():
    entries = [entry("a", 1), entry("a b", -1), entry("a b c", -2), entry("c", 0.25)]
    texts = ["a b c", "a b d c", "a, b c", "a", "b"]
    assert totals(texts, entries, "en") == [-2, -0.75, 1.25, 1, 0]


def test_a_hyphen_is_a_space_and_a_symbol_entry_matches_no_word():
    entries = [entry("well-made", 2), entry("a+", 2), entry(":D", 2), entry("-_-", -1)]
    assert totals(["Well made", "well-made", "a d"], entries, "en") == [2, 2, 0]


@pytest.mark.parametrize("spelling", ["بے کار", "بےکار"])
def test_a_space_that_cannot_be_seen_is_optional(spelling):
    assert totals(["بے کار", "بےکار"], [entry(spelling, -2), entry("کار", 1)]) == [-2, -2]


def test_a_spelling_prefers_its_exact_entry_and_else_matches_by_key():
    entries = [entry("سُونا", -2), entry("سونا", 1), entry("اچھا", 2)]
    assert totals(["سُونا", "سونا", "اچّھا"], entries) == [-2, 1, 2]


def test_the_most_frequent_entry_counts_or_else_the_mean():
    noun, adjective = entry("محسن", -1, "noun"), entry("محسن", 2, "adjective")
    assert totals(["محسن"], [noun, adjective]) == [0.5]
    assert totals(["محسن"], [noun, adjective], method="tpw-tnw") == [1]
    assert totals(["محسن"], [entry("محسن", -1, "noun", frequency=9), adjective]) == [-1]


def test_a_sense_takes_its_own_entry_then_the_words_and_never_another_senses():
    entries = [
        entry("fine", 2, "adjective", "1-a"),
        entry("fine", -1, "noun"),
        entry("fine", 0.5),
        entry("cool", 1, "adjective", "7-a"),
        entry("amazing", 2),
        entry("cool down", -2, "verb", "9-v"),
    ]
    texts = [
        [Term("finer", "fine", "JJR", "adjective", "1-a")],
        [Term("fines", "fine", "NNS", "noun", "2-n")],
        [Term("fine", "fine", "JJ", "adjective", "3-a")],
        [Term("cool", "cool", "JJ", "adjective", "8-a"), Term("down")],
        [Term("amazing", "amaze", "VBG", "verb", "5-v")],
        [Term("fine")],  # a stop word
    ]
    terms, starts = [term for text in texts for term in text], starts_of(list(map(len, texts)))
    analysis = Analysis(terms, np.arange(len(terms)), starts, np.arange(len(starts)))
    assert totals(analysis, entries, "en", method="algorithm-1") == [2, -1, 0.5, 0, 2, 0]


def test_an_urdu_prefix_may_be_joined_to_its_word():
    assert totals(["بے کار", "بےکار", "بیکار"], [entry("بے کار", -1)]) == [-1, -1, -1]


def test_without_the_option_a_negator_is_a_word_like_any_other():
    assert totals(["شاندار نہیں"], URDU) == [1]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("اچھا نہیں", -1),
        ("برا آدمی نہیں", 1),
        ("برا تو وہ نہیں", -1),
        ("برا نہیں شاندار", 3),
        ("اچھا، نہیں", 1),
        ("اچھا مگر برا نہیں", 2),
        ("اچھا مگر نہیں", 1),
        ("بہت برا", -2),
        ("بہت اچھا نہیں", -2),
    ],
)
def test_an_urdu_negator_follows_its_word(text, total):
    assert totals([text, "نہیں"], URDU, negation=True) == [total, 0]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("not good", -1),
        ("good not", 1),
        ("isn’t a very good film", -2),
        ("No. Good", 1),
        ("never not good", 1),
        ("not bad good", 2),
        ("not good but awful", -3),
    ],
)
def test_an_english_negator_comes_first(text, total):
    assert totals([text], ENGLISH, "en", negation=True) == [total]


def test_counting_once_is_per_text_and_keeps_a_negated_use_apart():
    texts = ["good good Good awful", "good", "good. not good. not good"]
    assert totals(texts, ENGLISH, "en", once=True, negation=True) == [-1, 1, 0]


def test_nothing_matches_an_empty_lexicon_or_a_text_without_words():
    assert totals(["good"], [], "en", negation=True, once=True) == [0]
    assert totals(["!", ""], ENGLISH, "en", negation=True, once=True) == [0, 0]


def plain_total(words, scores):
    total = 0
    while words:
        size = next((n for n in (3, 2, 1) if " ".join(words[:n]) in scores), 1)
        total, words = total + scores.get(" ".join(words[:size]), 0), words[size:]
    return total


WORD = st.sampled_from("abcd")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.lists(WORD, max_size=9), max_size=4),
    st.dictionaries(st.lists(WORD, min_size=1, max_size=3).map(" ".join), st.integers(-2, 2)),
)
def test_matching_all_texts_at_once_agrees_with_a_plain_loop(texts, scores):
    entries = [entry(*item) for item in scores.items()]
    expected = [plain_total(words, scores) for words in texts]
    assert totals([" ".join(words) for words in texts], entries, "en") == expected
