import io
import tracemalloc
from string import ascii_lowercase

import pytest

from tarazu_core.errors import TarazuError
from tarazu_core.extraction import collocations
from tarazu_core.extraction.corpus import CorpusFile, corpus_on_disk
from tarazu_core.extraction.extracting import extract
from tarazu_core.extraction.frequent import frequent_words
from tarazu_core.languages import get_language
from tests.needs import shared_data

URDU, ENGLISH = get_language("ur"), get_language("en")
SENTENCES = [
    [("اچھا", "ADJ"), ("دوست", "NOUN"), ("آیا", "VERB"), ("ہے", "AUX"), ("۔", "PUNCT")],
    [("دوست", "NOUN"), ("نے", "ADP"), ("اچھا", "ADV"), ("لکھا", "VERB"), ("۔", "PUNCT")],
]


def written(token, between):
    lines = (between.join(token.format(n, *pair) for n, pair in enumerate(s, 1)) for s in SENTENCES)
    return ("\n\n" if between == "\n" else "\n").join(lines)


def corpus(text, encoding="utf-8"):
    data = text.encode(encoding)
    return CorpusFile("a.txt", len(data), lambda: io.BytesIO(data))


def counted(file, language=URDU, **options):
    return {(w.word, w.pos): w.frequency for w in extract([file], language, **options).candidates}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        written("{1}/{2}", " "),
        written("{1}_{2}", " ").replace("\n", "\r\n"),
        written("{1}<{2}>", ""),
        written("{1} <{2}>", " "),
        written("{1}\t{2}", "\n"),
        written("{1} {2}", "\n"),
        written('"{1}","{2}"', "\n"),
        "# text = a comment\n1-2\tاچھادوست"
        + "\t_" * 8
        + "\n"
        + written("{0}\t{1}\tx\t{2}\tNN" + "\t_" * 5, "\n"),
    ],
    ids=["slash", "underscore", "angle", "spaced angle", "tab", "space", "CSV", "CoNLL-U"],
)
def test_every_notation_gives_the_same_words_and_examples(text, encoding):
    words = extract([corpus(text, encoding)], URDU, top=4).candidates
    assert [(word.word, word.pos, word.frequency) for word in words] == [
        *(("دوست", "noun", 2), ("اچھا", "adjective", 1)),
        *(("آیا", "verb", 1), ("اچھا", "adverb", 1)),
    ]
    assert words[0].examples == ["اچھا دوست آیا ہے۔", "دوست نے اچھا لکھا۔"]


@pytest.mark.parametrize(
    ("tags", "classes"),
    [
        ("NN VBF JJ PSP AUXP", ["noun", "verb", "adjective"]),
        ("NNC VBL I CM VBT", ["noun", "verb", "adverb"]),
        ("PN VB ADJ I TA", ["noun", "verb", "adjective"]),
        ("NNS VBZ RBR DT MD", ["noun", "verb", "adverb"]),
    ],
    ids=["CLE", "CRULP", "Sajjad", "Penn"],
)
def test_each_tagset_is_told_apart_and_mapped_to_the_open_classes(tags, classes):
    text = " ".join(f"w{'x' * n}/{tag}" for n, tag in enumerate(tags.split()))
    assert [pos for _, pos in counted(corpus(text))] == classes


def test_plain_text_loses_punctuation_function_words_numbers_and_other_scripts():
    text = "یہ سُونا گھر ہے۔گھر میں 12 \u0643تابیں، (کتابیں) اور TV ہیں!"
    assert counted(corpus(text)) == {("گھر", ""): 2, ("کتابیں", ""): 2, ("سُونا", ""): 1}


def test_a_capital_at_the_start_is_the_same_word_but_a_name_is_not():
    words = extract([corpus("Hope/NN hope/NN Bill/NNP bill/NN 1/2/CD")], ENGLISH).candidates
    assert [(w.word, w.frequency, w.gloss) for w in words] == [
        *(("hope", 2, ""), ("Bill", 1, "proper noun"), ("bill", 1, "")),
    ]


@pytest.mark.parametrize("between", [" ", "\n"])
def test_no_word_is_cut_or_garbled_at_the_edge_of_a_block(between, monkeypatch):
    monkeypatch.setattr("tarazu_core.extraction.corpus.BLOCK_LETTERS", 50)
    text = between.join(["plain/JJ"] * 200 + ["دوست/NN"] * 300)
    assert counted(corpus(text)) == {("plain", "adjective"): 200, ("دوست", "noun"): 300}


def test_bytes_that_are_not_the_encoding_are_refused_with_their_line():
    file = CorpusFile("a.txt", 9, lambda: io.BytesIO(b"a/NN\nb/NN\nc/NN\n\xff/NN\n"), "utf-8")
    with pytest.raises(TarazuError, match="Line 4 is not utf-8"):
        counted(file)


def test_tags_in_an_unknown_notation_are_not_counted_as_plain_text():
    with pytest.raises(TarazuError, match="has tags, but not"):
        counted(corpus("دوستوں\tدوست\tNN\nاچھے\tاچھا\tJJ\n"))


def test_sentences_with_labels_are_plain_text():
    assert counted(corpus("یہ بہت اچھا گھر ہے\tP\nوہ گھر اچھا نہیں ہے\tN\n"))["گھر", ""] == 2


def test_an_unknown_tagset_is_refused():
    with pytest.raises(TarazuError, match=r"most tags \(AT0, AJ0"):
        counted(corpus("The_AT0 good_AJ0 dog_NN1 ran_VVD to_PRP"))


@pytest.mark.parametrize("most_pairs", [1000, 3])
def test_the_strongest_pair_beats_a_more_frequent_one_also_when_pruned(most_pairs, monkeypatch):
    monkeypatch.setattr(collocations, "MOST_PAIRS", most_pairs)
    text = "stiff/JJ breeze/NN\n" * 6 + "big/JJ day/NN\n" * 7 + "big/JJ\nday/NN\n" * 9
    text += "odd/JJ one/NN\nrare/JJ bird/NN\n"
    *_, pair = extract([corpus(text)], ENGLISH, top=1, collocations=1).candidates
    assert (pair.word, pair.frequency, pair.examples) == ("stiff breeze", 6, ["stiff breeze"])


@pytest.mark.parametrize(
    ("name", "told", "adjectives"),
    [
        ("udtb-dev.conllu", "14,581 tokens; CoNLL-U, Universal", 1200),
        ("crulp-sample.txt", "14,010 tokens; word<TAG>, CRULP", 1234),
        ("sajjad-sample.txt", "86,676 tokens; a word and its tag on each line, Sajjad", 5342),
    ],
)
def test_a_real_corpus_comes_in_with_its_counts(name, told, adjectives):
    found = extract([corpus_on_disk(shared_data(f"urdu/pos/{name}"))], URDU)
    assert told in found.notes[0]
    kept = sum(word.frequency for word in found.candidates if word.pos == "adjective")
    assert 0.98 * adjectives <= kept <= adjectives  # less any with no letter in them


def test_the_frequent_words_of_a_language_are_content_words_in_its_script():
    words = frequent_words(URDU, 3000)
    spellings = {word.word for word in words}
    assert len(spellings) == 3000
    assert "اچھا" in spellings
    assert not spellings & URDU.function_words
    assert not any(letter.isascii() or letter.isdigit() for word in spellings for letter in word)
    with pytest.raises(TarazuError, match="no list"):
        frequent_words(get_language("ur-Latn"), 10)


def test_memory_does_not_grow_with_the_number_of_files():
    text = " ".join(f"{a}{b}/NN" for a in ascii_lowercase for b in ascii_lowercase)

    def peak(files):
        tracemalloc.start()
        found = extract([corpus(text) for _ in range(files)], ENGLISH, top=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert found.candidates[0].frequency == files
        return most

    peak(1)  # loads the libraries
    assert peak(20) < 1.5 * peak(2)


def test_files_of_different_notations_and_tagsets_are_counted_together():
    texts = ["ہی/I دوست/PN گیا/TA", "بہت/I دوست/NNC نے/CM", "دوست<NN>", "دوست/NNC نے/CM"]
    found = extract([corpus(text) for text in texts], URDU)
    assert {word.word: word.frequency for word in found.candidates} == {"دوست": 4, "بہت": 1}
    assert "a.txt and 1 more: 5 tokens; word/TAG, CRULP" in found.notes[1]
