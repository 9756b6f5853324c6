import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarazu_core.errors import TarazuError
from tarazu_core.extraction.frequent import frequent_words
from tarazu_core.languages import get_language

URDU = get_language("ur")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("\u0643\u062a\u0627\u0628\u064a", "کتابی"),
        ("\ufe91\ufeaa", "بد"),
        ("کو\u064a\u0654ی", "کوئی"),
        ("کو\u06cc\u0654ی", "کوئی"),
        (" بے\u200c  کار\u200f", "بے کار"),
        ("خان\u0647\u0654", "خان\u06c2"),
        ("۱۲٣", "123"),
    ],
)
def test_other_ways_to_type_an_urdu_word_are_one_spelling(typed, stored):
    assert URDU.canonical(typed) == stored


@pytest.mark.parametrize("pair", ["بہار بھار", "لڑکی لڑکے", "مان ماں", "اب آب"])
def test_letters_that_tell_words_apart_are_never_folded(pair):
    assert len({URDU.key(word) for word in pair.split()}) == 2


def test_a_diacritic_stays_in_the_spelling_and_leaves_the_key():
    assert (URDU.canonical("سُونا"), URDU.key("سُونا")) == ("سُونا", "سونا")
    assert get_language("en").key("Naïve") == "naive"


@pytest.mark.parametrize(
    ("code", "word"), [("ar", "\u064a\u0624\u064a\u062f"), ("hi", "कुल"), ("ru", "мой")]
)
def test_other_languages_keep_their_letters(code, word):
    assert get_language(code).key(word) == word


def test_urdu_sorts_by_its_own_alphabet():
    words = ["اب", "آب", "بد", "پل", "تب", "ٹب", "دل", "ڈر", "کب", "ہم", "یہ"]
    assert sorted(set(words), key=URDU.sort_key) == words


@settings(derandomize=True)
@given(
    st.text("ايىكهةۀہیے\u0654\u0653\u064f\u200c\u200f\u0640\ufe91 aÉ"),
    st.sampled_from(["ur", "fa"]),
)
def test_normalising_twice_changes_nothing(text, code):
    language = get_language(code)
    assert language.canonical(language.canonical(text)) == language.canonical(text)
    assert language.key(language.key(text)) == language.key(text)


def test_language_codes_are_read_in_any_case():
    assert [get_language(code).code for code in ("UR_latn", "en-GB")] == ["ur-Latn", "en"]
    with pytest.raises(TarazuError):
        get_language("Urdu language")


@pytest.mark.parametrize(
    ("code", "real", "folded"),
    [
        ("de", "groß straße weiß heißt außerdem spaß wasser muss aussehen masse", "gross strasse"),
        ("el", "επίσης κόσμος", "επίσησ"),
        ("ja", "ゲーム 女性", ""),
        ("no", "godt", ""),
        ("tl", "maganda", ""),
        ("hr", "dobro", ""),
        ("sr", "dobro", ""),
    ],
)
def test_frequent_words_have_their_real_spellings(code, real, folded):
    words = {each.word for each in frequent_words(get_language(code), 3000)}
    assert words >= set(real.split())
    assert words.isdisjoint(folded.split())
