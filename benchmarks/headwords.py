"""How often --forms takes an Urdu form with no entry to its lemma, in the Urdu treebank.

python -m benchmarks.headwords

The lexicon is the lemmas of the word classes in question, and each distinct form counts once.
The rules were checked against the first half. The forms that only the second has are the test.
"""

from collections import defaultdict
from pathlib import Path

from tarazu_core.languages import get_language

TREEBANK = Path(__file__).resolve().parents[2] / "shared/data/urdu/pos/udtb-dev.conllu"
URDU = get_language("ur")
INFINITIVES = {"دے": "دینا", "لے": "لینا", "کہہ": "کہنا", "بنا": "بنانا", "سنا": "سنانا"}
CLASSES = {"nouns and adjectives": {"NOUN", "ADJ"}, "verbs": {"VERB"}}


def words_in(sentences):
    """Form, headword and class. The treebank gives a verb's stem, and a lexicon its infinitive."""
    for line in "\n".join(sentences).splitlines():
        if line[:1].isdigit():
            form, lemma, tag = line.split("\t")[1:4]
            if tag == "VERB":
                lemma = INFINITIVES.get(lemma) or lemma.removesuffix("نا") + "نا"
            yield URDU.key(form.split("_")[0] if tag == "VERB" else form), URDU.key(lemma), tag


def measure(sentences, lexicon, tags):
    lemmas = defaultdict(set)
    for form, lemma, tag in words_in(sentences):
        if tag in tags and form not in lexicon:
            lemmas[form].add(lemma)
    for form, right in lemmas.items():
        found = (
            ""
            if form in URDU.function_words
            else next(filter(lexicon.__contains__, URDU.headwords(form)), "")
        )
        yield form, found, right


def main():
    sentences = TREEBANK.read_text("utf-8").split("\n\n")
    half = len(sentences) // 2
    for name, tags in CLASSES.items():
        lexicon = {lemma for _, lemma, tag in words_in(sentences) if tag in tags}
        everything = list(measure(sentences, lexicon, tags))
        seen = {form for form, _, _ in measure(sentences[:half], lexicon, tags)}
        unseen = [each for each in everything if each[0] not in seen]
        for part, found in ("all", everything), ("only in the second half", unseen):
            right = sum(headword in lemmas for _, headword, lemmas in found) / len(found)
            wrong = sum(bool(headword) for _, headword, _ in found) / len(found) - right
            print(f"{name}, {part}: {len(found)} forms, {right:.1%} right, {wrong:.1%} wrong")


if __name__ == "__main__":
    main()
