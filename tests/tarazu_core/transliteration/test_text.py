import io

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from tarazu_core.languages import get_language
from tarazu_core.text.words import split_words
from tarazu_core.transliteration import transliterate_lines, transliterate_words
from tarazu_core.transliteration.engine import chat_spellings


@pytest.mark.parametrize(
    ("spellings", "urdu"),
    [
        ("nahi nahin nhi ni NHI nahiiii", "نہیں"),
        ("bht bohat bohaaaat", "بہت"),
        ("acha achha accha Achā", "اچھا"),
        ("bura burra", "برا"),
        ("bara", "بڑا"),
    ],
)
def test_chat_spellings_come_out_right(spellings, urdu):
    assert set(transliterate_words(spellings.split())) == {urdu}


def test_words_without_their_vowels_are_read_letter_by_letter():
    words = ["zbrdst", "bkwas", "khrab", "krty"]
    assert not chat_spellings().keys() & set(words)
    assert transliterate_words(words) == ["زبردست", "بکواس", "خراب", "کرتے"]


def test_a_line_keeps_its_spacing_and_numbers_and_gains_urdu_punctuation():
    lines = ["Kya  yeh 1,200.5 ka hai?", "", "acha,bura."]
    assert transliterate_lines(lines) == ["کیا  یہ 1,200.5 کا ہے؟", "", "اچھا،برا۔"]


@pytest.mark.parametrize(
    "token", ["اچھا", "😀", "@ali", "https://example.org/a?b", "a@example.org", "ab" * 500, "ß"]
)
def test_what_is_no_roman_urdu_word_is_left_alone(token):
    assert transliterate_lines([token]) == [token]


@pytest.mark.parametrize(
    "address", ["WWW.acha.pk", "HTTP://acha.pk", "sftp://acha", "c:/acha", "a.b@acha.pk", "@_acha"]
)
def test_the_tokeniser_and_the_transliterator_know_the_same_addresses(address):
    assert transliterate_lines([f"({address}"]) == [f"({address}"]
    assert split_words(f"({address}", get_language("en")) == ["(", address]


@pytest.mark.parametrize("text", ["good@best", "good@5.30pm", "good...@bob.Bad", "it@good.Great"])
def test_an_at_sign_among_words_swallows_none_of_them(text):
    words = split_words(text, get_language("en"))
    assert "good" in words
    assert "best" in words or "best" not in text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text() | st.text("aehiouy' -."))
def test_every_word_gives_exactly_one_word(line):
    assert len(transliterate_lines([line])[0].split()) == len(line.split())


@pytest.mark.parametrize(
    ("piped", "printed"),
    [
        (b"bht acha\n\nnhi", "بہت اچھا\n\nنہیں\n"),
        ("bura\r\nni\r\n".encode("utf-16"), "برا\nنہیں\n"),
        (b"\n", "\n"),
        (b"", ""),
    ],
)
def test_the_command_gives_a_line_for_each_line(piped, printed, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
    call_command("transliterate")
    assert capsys.readouterr().out == printed
