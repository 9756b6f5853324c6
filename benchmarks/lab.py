"""The words and the simulated people of the benchmarks."""

import csv
from collections import defaultdict
from functools import cache
from itertools import accumulate, islice, product
from random import Random

from django.conf import settings
from wordfreq import iter_wordlist

from annotation.batches.making import make_batches
from annotation.models import Batch, Item, Tag
from annotation.tagging.saving import NewTag, save_tags
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.people.services import add_person
from tarazu_core.formats.candidates import Candidate
from tarazu_core.languages import get_language
from tests.remote import answer, signed_in

PAPERS_COUNT = 21_556
PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")


@cache
def urdu_words(count=PAPERS_COUNT):
    """wordfreq's most frequent Urdu words, and past the end of its list, pairs of them."""
    urdu = get_language("ur")
    known = dict.fromkeys(urdu.canonical(word) for word in iter_wordlist("ur"))
    words = [word for word in known if any(letter.isalpha() for letter in word)]
    pairs = (f"{second} {first}" for first, second in product(words, words))
    return words[:count] + list(islice(pairs, max(0, count - len(words))))


def csv_file(name, header, rows):
    path = settings.DATA_DIR / name
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def words_file(count=PAPERS_COUNT):
    rows = ((word, PARTS_OF_SPEECH[n % 4], count - n) for n, word in enumerate(urdu_words(count)))
    return csv_file(f"words-{count}.csv", ("word", "pos", "frequency"), rows)


def texts_file(count=10_000):
    """Thirty words each, drawn by Zipf's law, with labels that mean nothing."""
    words, chance = urdu_words(), Random(0)
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    texts = (" ".join(chance.choices(words, cum_weights=weights, k=30)) for _ in range(count))
    rows = ((text, chance.choice(["positive", "negative"])) for text in texts)
    return csv_file("texts.csv", ("text", "label"), rows)


def full_lexicon(slug="urdu"):
    lexicon = create_lexicon(slug, "ur", slug=slug, by=None)
    store_import(lexicon, map(Candidate, urdu_words()), by=None, name="wordfreq", kind="file")
    return lexicon


def simulated_score(entry_id, rater=None, slips=0.1):
    """A fixed score for each entry, from which a rater strays by chance."""
    score = entry_id * 7919 % 5 - 2
    if rater and (chance := Random(f"{rater} {entry_id}")).random() < slips:
        return chance.randint(-2, 2)
    return score


class Linguist:
    """Sends what the tagging screen sends: one request for each word."""

    def __init__(self, port, user):
        self.user, self.remote = user, signed_in(port, user)
        items = Item.objects.filter(batch__in=Batch.objects.tagged_by(user, "linguist"))
        items = items.exclude(entry__in=Tag.objects.filter(author=user).values("entry"))
        self.waiting = list(items.order_by("-id").values_list("batch_id", "entry_id"))

    def tag_next(self):
        batch_id, entry_id = self.waiting.pop()
        sent = answer(entry_id, simulated_score(entry_id), round=1, replaces=None)
        assert self.remote.tag(batch_id, sent).json()["results"][0]["status"] == "saved"

    def skip_to(self, answered):
        """Stores answers directly, until so many of a full lexicon's words have one."""
        by_batch = defaultdict(list)
        while len(self.waiting) > PAPERS_COUNT - answered:
            batch_id, entry_id = self.waiting.pop()
            by_batch[batch_id].append(NewTag(entry_id, simulated_score(entry_id)))
        for batch_id, answers in by_batch.items():
            save_tags(batch_id, answers, by=self.user)


def linguists_at_work(port, lexicon, count, size=500):
    """All the lexicon's free words, dealt to so many new linguists."""
    users = [add_person(f"{lexicon.slug}-{n}", "linguist", by=None) for n in range(count)]
    expert = add_person(f"{lexicon.slug}-expert", "expert", by=None)
    make_batches(lexicon, linguists=users, expert=expert, size=size, by=None)
    return [Linguist(port, user) for user in users]
