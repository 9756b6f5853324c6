from tarazu_core.transliteration import transliterate_lines
from tarazu_core.transliteration.engine import Engine
from tarazu_core.transliteration.fitting import dakshina
from tarazu_core.transliteration.fitting.__main__ import fit
from tarazu_core.transliteration.weights import WEIGHTS_FILE, Weights
from tests.needs import shared_data


def test_the_weights_are_small_and_get_88_percent_of_held_out_words_right():
    fitted, held_out = dakshina.read_sentences(shared_data("urdu/translit"))
    right, words = dakshina.count_right(transliterate_lines, held_out)

    assert not {urdu for _, urdu in fitted} & {urdu for _, urdu in held_out}
    assert words > 5000
    assert right / words >= 0.88
    assert WEIGHTS_FILE.stat().st_size < 500_000


def test_words_are_paired_across_one_that_only_one_script_splits():
    sentences = [("kaam hua", "کام ہوا"), ("kaam hogaya hua theek", "کام ہو گیا ہوا ٹھیک")]
    assert dakshina.count_word_pairs(sentences) == {
        ("kaam", "کام"): 2,
        ("hua", "ہوا"): 2,
        ("theek", "ٹھیک"): 1,
    }


def test_weights_fitted_on_a_toy_script_spell_a_new_word_after_saving(tmp_path):
    letters = dict(zip("bdlmnrs", "بدلمنرس", strict=True))
    words = [a + b + c + d for a in letters for b in letters for c in letters for d in "bd"]
    rows = [f"{''.join(map(letters.get, word))}\t{word}\t1\n" for word in words if word != "lmnb"]
    files = {
        "lexicon-train.tsv": "".join(rows[1:]),
        "lexicon-dev.tsv": rows[0],
        "dev-roman.txt": "dr dr dr",
        "dev-urdu.txt": "ڈاکٹر ڈاکٹر ڈاکٹر",
    }
    for name, text in files.items():
        (tmp_path / f"dakshina-{name}").write_text(text, encoding="utf-8")

    fit(tmp_path).save(tmp_path / "weights.npz")

    engine = Engine(Weights.load(tmp_path / "weights.npz"))
    assert engine.spell(["lmnb", "dr"]) == {"lmnb": "لمنب", "dr": "ڈاکٹر"}
