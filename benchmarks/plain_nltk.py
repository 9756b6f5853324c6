"""The loop that anyone would write with NLTK: the baseline of `benchmarks.english`."""

import json
import sys

import nltk
from nltk.corpus import movie_reviews, sentiwordnet, stopwords
from nltk.wsd import lesk

LETTERS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def main(names: list[str]) -> None:
    stop_words = set(stopwords.words("english"))
    lemmatiser = nltk.WordNetLemmatizer()
    right = 0
    for name in names:
        score = 0.0
        for sentence in nltk.sent_tokenize(movie_reviews.raw(name)):
            words = nltk.word_tokenize(sentence)
            for word, tag in nltk.pos_tag(words):
                letter = LETTERS.get(tag[:2])
                if not letter or word in stop_words:
                    continue
                if sense := lesk(words, lemmatiser.lemmatize(word, letter), letter):
                    scores = sentiwordnet.senti_synset(sense.name())
                    score += scores.pos_score() - scores.neg_score()
        right += (score >= 0) == name.startswith("pos")
    print(json.dumps({"accuracy": right / len(names)}))


if __name__ == "__main__":
    main(sys.stdin.read().split())
