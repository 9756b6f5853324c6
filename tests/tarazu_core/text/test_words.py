from hypothesis import given, settings
from hypothesis import strategies as st

from tarazu_core.languages import get_language
from tarazu_core.scoring.preparation import Preparation
from tarazu_core.text.words import split_words, tokenise

URDU, ENGLISH = get_language("ur"), get_language("en")


def words_of(analysis, text):
    return [term.word for term in analysis.terms_of(text)]


def test_punctuation_is_kept_apart_and_is_never_looked_up():
    terms = tokenise(["Don't go,now!"], ENGLISH).terms_of(0)
    assert [term.word for term in terms] == ["Don't", "go", ",", "now", "!"]
    assert [term.lemma for term in terms] == ["Don't", "go", "", "now", ""]


def test_a_diacritic_stays_in_its_word_and_arabic_letters_become_urdu():
    assert split_words("سُونا،كتاب", URDU) == ["سُونا", "،", "کتاب"]


def test_a_run_of_marks_ends_one_sentence():
    analysis = tokenise(["اچھا۔۔۔ برا؟ ہاں", "", "نہیں"], URDU)
    assert analysis.sentence_starts.tolist() == [0, 4, 6, 7, 8]
    assert analysis.text_starts.tolist() == [0, 3, 3, 4]


def test_a_respelt_word_may_become_two():
    roman = tokenise(["bohatacha hai", "hai"], get_language("ur-Latn"))
    urdu = Preparation("ur-Latn", "ur").finish(roman, {"bohatacha": "بہت اچھا", "hai": "ہے"})
    assert [words_of(urdu, 0), words_of(urdu, 1)] == [["بہت", "اچھا", "ہے"], ["ہے"]]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("ab '.،اُ\u200b\n😀", max_size=12), max_size=5))
def test_texts_analysed_together_have_the_words_that_they_have_alone(texts):
    analysis = tokenise(texts, URDU)
    together = [words_of(analysis, text) for text in range(len(analysis))]
    assert together == [split_words(text, URDU) for text in texts]
