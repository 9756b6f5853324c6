"""The English paper's algorithms written the slow and obvious way, to check the fast ones."""

import re
from collections.abc import Callable
from typing import NamedTuple

import nltk

from tests import mini_wordnet

LETTERS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


class Dictionary(NamedTuple):
    """What Algorithm 2 asks of a wordnet."""

    senses: Callable  # lemma, letters -> synsets
    glosses: Callable  # synset -> its definition and those of its relatives
    name: Callable  # synset -> "01123148-a"
    lemma: Callable  # word, letter -> lemma
    stop_words: set


def miniature():
    def lemma(word, letter):
        irregular = dict(line.split() for line in mini_wordnet.EXCEPTIONS[letter].splitlines())
        endings = {"n": ["s"], "v": ["s", "d", "ed"]}.get(letter, [])
        forms = [word, irregular.get(word), *(word.removesuffix(ending) for ending in endings)]
        return next((form for form in forms if mini_wordnet.senses_of(form, letter)), word)

    return Dictionary(
        senses=mini_wordnet.senses_of,
        glosses=lambda synset: [s.definition for s in (synset, *synset.pointing("@", "~", "%p"))],
        name=lambda synset: synset.sense,
        lemma=lemma,
        stop_words=set(mini_wordnet.STOP_WORDS.split()),
    )


def princeton():
    """The real WordNet, through NLTK's own reader and lemmatiser."""
    reader, lemmatiser = nltk.corpus.wordnet, nltk.WordNetLemmatizer()

    def senses(lemma, letters):
        found = (each.synset() for letter in letters for each in reader.lemmas(lemma, letter))
        return list(dict.fromkeys(found))

    def glosses(synset):
        parts = synset.part_meronyms() + synset.member_meronyms() + synset.substance_meronyms()
        return [
            s.definition() for s in [synset, *{*synset.hypernyms(), *synset.hyponyms(), *parts}]
        ]

    def lemma(word, letter):
        is_base = word.endswith("ss") and letter != "a"
        return word if is_base else lemmatiser.lemmatize(word, letter)

    return Dictionary(
        senses=senses,
        glosses=glosses,
        name=lambda synset: f"{synset.offset():08}-{synset.pos().replace('s', 'a')}",
        lemma=lemma,
        stop_words=set(nltk.corpus.stopwords.words("english")),
    )


def overlap(one, other):
    """N² for each shared run of N words that cannot be made longer at either end."""
    total = 0
    for i, word in enumerate(one):
        for j in range(len(other)):
            if word == other[j] and not (i and j and one[i - 1] == other[j - 1]):
                n = 1
                while i + n < len(one) and j + n < len(other) and one[i + n] == other[j + n]:
                    n += 1
                total += n * n
    return total


def choose_sense(dictionary, senses, context, with_relatives):
    """Algorithm 2. A sense scores by its own gloss, which is the first of its texts."""

    def texts(synset):
        split = (re.findall("[a-z0-9]+", gloss.lower()) for gloss in dictionary.glosses(synset))
        return [[word for word in words if word not in dictionary.stop_words] for words in split]

    around = [text for word in context for s in dictionary.senses(word, "nv") for text in texts(s)]
    counted = slice(None if with_relatives else 1)
    return max(senses, key=lambda s: sum(overlap(a, b) for a in texts(s)[counted] for b in around))


def analyse_sentence(dictionary, tagged, with_relatives=False):
    """The lemma and sense of each word that Algorithm 1 looks up."""
    words = []
    for word, tag in tagged:
        word, letter = word.lower(), LETTERS.get(tag[:2], "")
        if re.search("[a-z]", word) and word.lstrip("'") not in {*dictionary.stop_words, "n't"}:
            words.append((dictionary.lemma(word, letter) if letter else word, letter))
    found = []
    for at, (lemma, letter) in enumerate(words):
        context = [word for word, _ in words[max(at - 4, 0) : at] + words[at + 1 : at + 5]]
        if senses := dictionary.senses(lemma, letter):
            sense = choose_sense(dictionary, senses, context, with_relatives)
            found.append((lemma, dictionary.name(sense)))
        elif letter:
            found.append((lemma, ""))
    return found


def page_rank(links, seeds, alpha=0.85):
    """Equation 4, on dictionaries. `links` gives the forward links of every synset."""
    ranks = dict.fromkeys(links, 1 / len(links))
    for _ in range(200):
        ranks = {
            i: alpha * sum(ranks[j] / len(links[j]) for j in links if i in links[j])
            + (1 - alpha) * seeds.get(i, 0) / sum(seeds.values())
            for i in links
        }
    return ranks
