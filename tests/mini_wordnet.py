"""A miniature wordnet, written for these tests, and a writer of NLTK's file formats for it."""

import json
import random
from collections import defaultdict
from typing import NamedTuple

# name | words | gloss | relations | SentiWordNet's two scores. A name ends in its part of speech
# (s: satellite adjective), and a word's senses are in order of frequency. @ hypernym, ! antonym,
# %p part, & similar.
_TABLE = """
quality.n | quality | what a thing is like | |
good.n | good goodness | a quality that helps people | @ quality.n | .5 0
bad.n | bad badness | a quality that harms people | @ quality.n ! good.n | 0 .75
kindness.n | kindness | the good habit of caring for people; "true kindness" | @ good.n | .625 0
charity.n | charity good_will | kindness that gives money to poor people | @ kindness.n | .25 0
alms.n | alms | money given as charity | @ charity.n |
cruelty.n | cruelty | the bad habit of hurting people | @ bad.n ! kindness.n | 0 .875
success.n | success | a good result | | .125 0
failure.n | failure flop | a bad result; "a dismal failure"; "a real flop" | ! success.n | 0 .375
security.n | security | freedom from harm | | .25 .25
firm.n | firm | people who work together to earn money | |
bank.n | bank | a firm that keeps money safe and lends money | @ firm.n %p vault.n | .125 0
vault.n | vault | a locked room that keeps gold coins safe | |
land.n | land | dry ground | |
shore.n | bank shore | sloping land beside flowing fresh water | @ land.n | 0 .25
river.n | river | a long body of flowing fresh water | |
money.n | money | gold coins that a firm pays | |
film.n | film movie | a story told in moving pictures | |
coat.n | film | a thin layer on water | |
mouse.n | mouse | a small animal of dry land | |
boss.n | boss | someone who leads a firm | |
bos.n | Bos | wild cattle | |
feel.v | feel | have an emotion | |
love.v | love adore | feel great kindness for | @ feel.v | .75 0
hate.v | hate detest | feel great dislike for | @ feel.v ! love.v | 0 .75
loathe.v | loathe | hate with disgust | @ hate.v | 0 1
bank.v | bank | put money in a bank | |
tilt.v | bank tilt | lean to one side like sloping land | |
flow.v | flow | move like fresh water | |
good.a | good | having the qualities that people love; "a good film" | | .75 0
bad.a | bad | having the qualities that people hate | ! good.a | 0 .625
fine.s | good fine(a) | in sound health | & good.a | .375 .125
beautiful.a | beautiful | good to look at | | .875 0
ugly.a | ugly | bad to look at | ! beautiful.a | 0 .5
proud.a | proud | pleased with a success | | .5 0
sad.a | sad | feeling sorrow | | 0 .75
happy.a | happy | feeling joy | ! sad.a | 1 0
unfortunate.a | unfortunate | having bad luck | | 0 .5
distressed.s | distressed | sad and worried | & sad.a | 0 .625
well.r | well | in a good way | | .375 0
badly.r | badly | in a bad way | ! well.r | 0 .5
"""
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
EXCEPTIONS = {"n": "mice mouse", "v": "felt feel", "a": "better good\nworse bad", "r": "best well"}
STOP_WORDS = "a an the is was it i we of on in to and that for with at as not did s t who by"
_TRAINING = """
the/DT film/NN is/VBZ good/JJ ./.
a/DT bank/NN keeps/VBZ money/NN ./.
we/PRP bank/VBP money/NN ./.
i/PRP bank/VBP on/IN it/PRP ./.
the/DT bank/NN of/IN the/DT river/NN was/VBD beautiful/JJ ./.
we/PRP hated/VBD the/DT bad/JJ movies/NNS ./.
the/DT river/NN flows/VBZ badly/RB ,/, and/CC mice/NNS did/VBD n't/RB love/VB it/PRP !/.
i/PRP loved/VBD a/DT better/JJR story/NN by/IN the/DT boss/NN ./.
a/DT sad/JJ ugly/JJ failure/NN in/IN 1999/CD ./.
"""
REVIEWS = {
    "pos": ["the film is good .", "we loved it . a beautiful success !", "a sad film ."],
    "neg": ["a bad film .", "we hated the ugly failure ."],
}


class Synset(NamedTuple):
    name: str
    words: list[str]
    gloss: str
    pointers: list[tuple[str, str]]
    scores: list[str]

    @property
    def letter(self):
        return self.name[-1].replace("s", "a")

    @property
    def definition(self):
        return self.gloss.split(";")[0]

    @property
    def lemmas(self):
        return [word.lower().removesuffix("(a)").replace("_", " ") for word in self.words]

    @property
    def sense(self):
        return f"{(list(SYNSETS).index(self.name) + 1) * 100:08}-{self.letter}"

    def pointing(self, *symbols):
        return [SYNSETS[name] for symbol, name in self.pointers if symbol in symbols]


def _read_table():
    synsets = {}
    for line in _TABLE.strip().splitlines():
        name, words, gloss, relations, scores = (cell.strip() for cell in line.split("|"))
        pointers = list(zip(relations.split()[::2], relations.split()[1::2], strict=True))
        synsets[name] = Synset(name, words.split(), gloss, pointers, scores.split() or ["0", "0"])
        for symbol, target in pointers:
            if symbol in "@!":
                synsets[target].pointers.append((symbol.replace("@", "~"), name))
    return synsets


SYNSETS = _read_table()


def senses_of(lemma, letters="nvar"):
    return [s for at in letters for s in SYNSETS.values() if s.letter == at and lemma in s.lemmas]


def nltk_data_files():
    """The text of each file of a whole NLTK data folder, by its path."""
    files = {f"corpora/wordnet/{name}": text for name, text in _wordnet_files().items()}
    files["corpora/sentiwordnet/SentiWordNet_3.0.0.txt"] = "# scores\n" + "".join(
        "\t".join([s.letter, s.sense[:8], *s.scores, s.words[0], s.gloss]) + "\n"
        for s in SYNSETS.values()
    )
    files["corpora/stopwords/english"] = "\n".join(STOP_WORDS.split())
    files["corpora/movie_reviews/README"] = "Written for the tests."
    for label, texts in REVIEWS.items():
        files |= {f"corpora/movie_reviews/{label}/{n}.txt": text for n, text in enumerate(texts)}
    for name in "collocations.tab", "sent_starters.txt", "ortho_context.tab":
        files[f"tokenizers/punkt_tab/english/{name}"] = ""
    files["tokenizers/punkt_tab/english/abbrev_types.txt"] = "mr\ndr"
    tagger = "averaged_perceptron_tagger_eng"
    for part, value in _tagger_parts().items():
        files[f"taggers/{tagger}/{tagger}.{part}.json"] = json.dumps(value)
    return files


def _wordnet_files():
    files = defaultdict(lambda: "  1 The licence would stand here.\n")
    for letter, suffix in FILES.items():
        files[f"{suffix}.exc"] = EXCEPTIONS[letter]
        own = [synset for synset in SYNSETS.values() if synset.letter == letter]
        files[f"data.{suffix}"] += "".join(map(_data_line, own))
        for lemma in sorted({lemma for synset in own for lemma in synset.lemmas}):
            offsets = [synset.sense[:8] for synset in senses_of(lemma, letter)]
            name, size = lemma.replace(" ", "_"), len(offsets)
            files[f"index.{suffix}"] += f"{name} {letter} {size} 1 @ {size} 0 {' '.join(offsets)}\n"
            for place, offset in enumerate(offsets):
                key = f"{name}%{'nvar'.index(letter) + 1}:00:00::"
                files["index.sense"] += f"{key} {offset} {place + 1} {size - 1 - place}\n"
    return files


def _data_line(synset):
    words = " ".join(f"{word} 0" for word in synset.words)
    pointers = "".join(
        f"{symbol} {SYNSETS[name].sense[:8]} {name[-1]} 0000 " for symbol, name in synset.pointers
    )
    head = f"{synset.sense[:8]} 00 {synset.name[-1]} {len(synset.words):02x} {words}"
    return f"{head} {len(synset.pointers):03} {pointers}| {synset.gloss}  \n"


def _tagger_parts():
    from nltk.tag import PerceptronTagger

    sentences = [
        [tuple(token.split("/")) for token in line.split()]
        for line in _TRAINING.strip().splitlines()
    ]
    tagger = PerceptronTagger(load=False)
    random.seed(1)  # NLTK shuffles with the global generator
    tagger.train(sentences, nr_iter=10)
    fixed = {word: tag for sentence in sentences for word, tag in sentence if word != "bank"}
    return {"weights": tagger.model.weights, "tagdict": fixed, "classes": sorted(tagger.classes)}
