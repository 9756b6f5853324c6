"""Texts as people type them. Each expected total is worked by hand."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarazu_core.languages import Negation, get_language
from tarazu_core.scoring.lookup import Listing, ScoredEntries
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.scorer import Scorer
from tarazu_core.scoring.shortlist import Shortlist
from tarazu_core.scoring.thresholds import Cutoffs


def scorer_of(scores, language, corrections=None, **options):
    language = get_language(language) if isinstance(language, str) else language
    spellings = [language.canonical(word) for word in scores]
    keys, blank = list(map(language.key_of_canonical, spellings)), [""] * len(scores)
    listing = Listing(range(len(scores)), spellings, keys, blank, blank, [None] * len(scores))
    scored = ScoredEntries(
        listing, np.array(list(scores.values()), float), np.ones(len(scores), bool)
    )
    options = Options(**{"method": "sum", "negation": True} | options)
    return Scorer(scored, language, options, corrections=corrections)


def check(scorer, expected):
    """The quick way, a run's way and a shortlist of the entries must all give these totals."""
    assert dict(zip(expected, scorer.score(expected).totals.tolist(), strict=True)) == expected
    listing = scorer.scored.listing
    shortlist = Shortlist(zip(listing.keys, listing.spellings, strict=True), scorer.language)
    for text, total in expected.items():
        keys = shortlist.keys_for(scorer.analyse([text]).terms)
        kept = scorer.scored.take(np.flatnonzero([key in keys for key in listing.keys]))
        pieces = scorer.with_entries(kept).explain(text)[1]
        assert sum(piece.adds for piece in pieces) == total, text


SYMBOLS = {"snug": 1, "🙂": 2, "💔": -2, "☹": -1, "✌️": 1, "👍": 1, "👎🏽": -1, "🤦": -1, "👩‍🚀": 2}
SYMBOLS |= {":-(": -1, ":D": 2, ":d": 1, "<3": 2, ":/": -1, "^_^": 1, "🇵🇰": 1, "f**k": -2}
SYMBOL_TEXTS = {
    "a chair 🙂": 2,
    "a chair💔💔": -4,
    "snug💔": -1,
    "☹️ ✌": 0,
    "👍🏿 👎": 0,
    "🤦🏻‍♀️": -1,
    "👩🏽‍🚀 👩 🚀": 2,
    "🇵🇰🇵🇰": 2,
    "snug:-(": 0,
    ":-(:-(((": -2,
    "well :D": 2,
    "well :d": 1,
    "snug<3<3": 5,
    "^_^ f**k": -1,
    "note : Dogs < 3, or <30 :Dogs": 0,
    "https://example.org :/": -1,
    "c:/temp ftp://example.org snug:/": 0,
}


@pytest.mark.parametrize("code", ["en", "ur"])
def test_emoji_and_emoticons_match_however_they_are_typed(code):
    check(scorer_of(SYMBOLS, code), SYMBOL_TEXTS)


def test_nothing_flips_a_symbol_and_one_that_is_no_entry_changes_nothing():
    texts = {"not snug 💔": -3, "not :-(": -1, "very 🙂": 2, "not 🐸🐸🐸🐸 snug": -1}
    check(scorer_of(SYMBOLS, "en"), texts)


def test_a_starred_stem_loses_to_a_longer_stem_and_to_an_exact_entry():
    scores = {"grum*": -1, "grumbl*": -2, "grumbly": 1, "tick* off": -2}
    texts = {"grumpy": -1, "grum": -1, "Grumbling": -2, "grumbly": 1, "begrum": 0, "grumbly7": 1}
    check(scorer_of(scores, "en"), texts | {"ticked off": -2, "ticked": 0, "not grumpy": 1})


def test_english_as_it_is_typed():
    texts = {
        "it wasn't snug": -2,
        "it wasnt snug": -2,
        "i dont find snug": -2,
        "snuuuug SNUGGGG": 4,
        "verrrry snug": 4,
        "so snuuug": 2,
        "goooood": 0,
        "snug123 4snug": 4,
        "not only snug": 2,
        "cant stand it": -2,
        "ｓｎｕｇ": 2,
        "snug\0\u200bsnug sn\0ug": 2,
        "@snug_cat": 0,
    }
    check(scorer_of({"snug": 2, "god": 1, "can't stand": -2}, "en"), texts)


URDU = {"خوش رنگ": 2, "بھدا": -2, "سستا": 1, "خوش": 1, "دلکش": 2, "برا": -1}


def test_urdu_as_it_is_typed():
    texts = {
        "کپڑا خوش رنگ ہے": 2,
        "کپڑا خوش\u200cرنگ ہے": 2,
        "دل\u200cکش": 2,
        "کپڑا بھدا47 ہے": -2,
        "کپڑا بھداہے": -2,
        "کپڑابھداتھا": -2,
        "بھدانہیں": 2,
        "بھدااااا": -2,
        "بھدا نہی": 2,
        "بھدا نھیں": 2,
        "برابر": 0,
        "ناخوش": 0,
        "کپڑا نہ سستا ہے نہ دلکش": -3,
        "نہ تو سستا ہے، اور نہ ہی دلکش": -3,
        "سستا نہ تھا دلکش نہ لگا": -3,
        "دلکش نہ صرف سستا": 3,
    }
    check(scorer_of(URDU, "ur"), texts)


def test_the_script_is_decided_word_by_word():
    scores = {"سستا": 1, "برا": -1, "آباد": 2, "zabardast": 2, "زبردست": 1, "time waste": -2}
    texts = {
        "یہ سستا ہے": 1,
        "ye sasta hai": 1,
        "کھانا bura تھا": -1,
        "buraتھا": -1,
        "برا nhi": 1,
        "food was so bad yaar": 0,
        "Zabardast": 2,
        "zbrdst": 1,
        "time waste": -2,
        "sst": 0,
    }
    check(scorer_of(scores, "ur", {"sst": "سست"}), texts)


@pytest.mark.parametrize(
    ("code", "scores", "texts"),
    [
        ("fa", {"نیکی": 2}, {"ن\u064a\u0643\u064a": 2, "نیـــکی": 2, "نیکی نیست": -2}),
        ("fa", {"دل\u200cنشین": 2}, {"دل\u200cنشین": 2, "دل نشین": 2, "دلنشین": 2}),
        ("ar", {"رائعة": 2, "أحب": 1}, {"رائعه": 2, "احـب": 1}),
        ("hi", {"ख़राब": -2}, {"खराब": -2, "ख़राब नहीं": 2, "बहुत खराब": -4}),
        (
            "tr",
            {"iyi": 1, "kızgın": -2, "şık": 2},
            {"İYİ": 1, "KIZGIN": -2, "kizgin": -2, "sık": 0},
        ),
        ("de", {"süß": 2, "Maße": 1, "Masse": -1}, {"SÜSS": 2, "Maße": 1, "masse": -1}),
        ("el", {"κακός": -2}, {"ΚΑΚΟΣ": -2, "κακόσ": -2}),
        ("sv", {"hån": -2}, {"HÅN": -2, "han": 0}),
        (
            "zh",
            {"好看": 2, "好": 1, "难看": -2},
            {"我 好看 吗": 2, "这个好看那个难看也好": 1, "PC好看": 2},
        ),
        ("ja", {"ステキ": 2}, {"とてもステキです": 2}),
        ("th", {"ดี": 1, "แย่": -2}, {"อาหารดีแต่ร้านแย่": -1}),
    ],
)
def test_each_language_has_its_own_case_and_letters(code, scores, texts):
    check(scorer_of(scores, code), texts)


def test_a_lexicon_has_its_own_negators():
    turkish = get_language("tr").with_negation(Negation(("DEĞİL",), ("pek çok",), True))
    check(scorer_of({"iyi": 1}, turkish), {"iyi değil": -1, "değil iyi": 1, "pek çok iyi": 2})
    chinese = get_language("zh").with_negation(Negation(("不",)))
    check(scorer_of({"好看": 2}, chinese), {"这不好看": -2, "不去那个很远的地方看好看的": 2})


@pytest.mark.parametrize(
    ("code", "scores", "texts"),
    [
        (
            "ur",
            {"خامی": -1, "جھگڑا": -2, "مشکل": -1, "مشکلات": -2, "ڈرنا": -1, "دھوکا دینا": -2},
            {"خامیوں": -1, "جھگڑے": -2, "مشکلیں": -1, "ڈرتے": -1, "دھوکا دیتی": -2},
        ),
        (
            "en",
            {"worry": -1, "hat": 1, "hate": -2, "win": 2, "off": -1, "new": 1, "sad": -2},
            {"worries": -1, "hated": -2, "winning won": 4, "saddest": -2, "offer news": 0},
        ),
    ],
)
def test_an_inflected_form_takes_its_headwords_score_only_when_asked(code, scores, texts):
    check(scorer_of(scores, code, forms=True), texts | scores)
    check(scorer_of(scores, code), dict.fromkeys(texts, 0))


def test_an_explanation_cuts_a_run_into_its_words():
    pieces = scorer_of({"好看": 2, "难看": -2}, "zh").explain("这好看也难看吗!")[1]
    shown = [(piece.term.word, piece.adds) for piece in pieces]
    assert shown == [("这", 0), ("好看", 2), ("也", 0), ("难看", -2), ("吗", 0), ("!", 0)]


def test_a_pickled_scorer_keeps_its_way_of_scoring():
    plain = scorer_of(URDU, get_language("ur").with_negation(Negation(("کہاں",), (), True)))
    way = {"text_language": "ur-Latn", "corrections": {"x": "دلکش"}, "cutoffs": Cutoffs(0, 1.5)}
    scorer = pickle.loads(pickle.dumps(Scorer(plain.scored, plain.language, plain.options, **way)))
    totals, labels = scorer.score(iter(["x", "sasta", "x kahan", "", "a \0 b"]))
    assert (totals.tolist(), labels.tolist()) == ([2, 1, -2, 0, 0], [1, 0, -1, 0, 0])
    assert scorer.score([]).totals.tolist() == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.text("abİ3 :-(*_'.!😀🏽\u200d\ufe0f\u200cبےرُ好", min_size=1, max_size=7),
    st.sampled_from(["en", "ur", "tr", "zh"]),
)
def test_any_entry_matches_its_own_spelling(spelling, code):
    language = get_language(code)
    if language.key(spelling):
        check(scorer_of({spelling: 2}, code, negation=False), {language.canonical(spelling): 2})


WORDS = ["snug", "not", "very", "but", "only", "a", "fit", ",", "-", ":", "(", "🙂", " ", " ", " "]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map("".join), max_size=5))
def test_texts_scored_together_get_the_totals_that_they_get_alone(texts):
    scorer = scorer_of({"snug": 1, "snug fit": 2, "a fit": -1, ":(": -2, "🙂": 1, "not": -1}, "en")
    alone = [scorer.explain(text)[0].totals[0] for text in texts]
    assert scorer.score(texts).totals.tolist() == scorer.match(texts).totals.tolist() == alone
    assert [scorer.score_one(text)[0] for text in texts] == alone


@pytest.mark.parametrize(
    ("code", "scores", "texts"),
    [
        ("en", {"snug": 1, "airy": 2}, {"neither snug nor airy": -3, "neither big nor airy": -2}),
        ("en", {"snug": 1}, {"not snug not snug": -2, "never not snug": 1}),
        ("en", {"snug": 1, "<3": 2}, {"isn`t snug": -1, "isn´t snug": -1, "<333": 2, "<30": 0}),
        ("ur", {"صاف": 1, "خوش حال": 2}, {"نہ صاف نہ خوشحال": -3}),
        ("fa", {"خوب": 1, "زیبا": 2}, {"نه خوب نه زیبا": -3}),
        ("hi", {"गंदा": -1, "आनन्द": 2}, {"गन्दा": -1, "आनंद": 2, "गंदााा": -1, "न गंदा न आनंद": -1}),
        ("th", {"ขำ": 1, "ดี": 2}, {"หนังขำดี": 3, "ดีีี": 2}),
        ("ja", {"ダメ": -1}, {"それはﾀﾞﾒです": -1}),
        ("fr", {"ennui": -1, "cœur": 1}, {"l'ennui": -1, "d’ennui": -1, "coeur": 1}),
        ("tr", {"cennet": 2}, {"Cennet'te": 2}),
        ("ru", {"плохо": -1}, {"пло\u0301хо": -1}),
    ],
)
def test_paired_negators_and_the_habits_of_each_script(code, scores, texts):
    check(scorer_of(scores, code), texts)


def test_a_scorer_that_is_full_forgets_its_words_and_gives_the_same_totals(monkeypatch):
    monkeypatch.setattr("tarazu_core.scoring.chunks._MOST_BYTES", 5000)
    scorer = scorer_of({"tick* off": -2, "snug": 1}, "en")
    texts = [f"tick{'abc'[at % 3]}{'xy' * at} off, snug" for at in range(60)]
    assert {scorer.explain(text)[0].totals[0] for text in texts} == {-1}
    assert scorer._matcher.remembered < 50
    assert {scorer.score_one(text) for text in texts} == {(-1, -1)}
    assert scorer._matcher.remembered < 50


def test_a_batch_is_matched_in_parts_of_whole_texts(monkeypatch):
    monkeypatch.setattr("tarazu_core.scoring.chunks.TOKENS_AT_ONCE", 2)
    texts = ["it is not so snug", "", "snug", "a very snug fit", "snug"]
    scorer = scorer_of({"snug": 1, "snug fit": 2}, "en")
    assert scorer.score(texts).totals.tolist() == [-1, 0, 1, 4, 1]
