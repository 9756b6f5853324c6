"""A lab that has been at work for a long time, made through the real services."""

import io

from django.core.management import call_command

from annotation.batches.making import make_batches
from annotation.releases.services import make_release
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from benchmarks import lab
from evaluation.corpora.store import corpus_named
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Role
from lexicon_app.people.services import add_person
from tarazu_core.formats.candidates import Candidate
from tests.evaluation.samples import run_of
from tests.tour import furnish


class GrownLab:
    def __init__(self):
        self.lexicon = create_lexicon("Urdu", "ur", by=None)
        self.people = {role: add_person(role, role, by=None) for role in Role.values}
        self.known = furnish(self.lexicon, **self.people)
        quiet = {"stdout": io.StringIO()}
        call_command("import_corpus", lab.texts_file(), corpus="texts", language="ur", **quiet)

    def grow_to(self, count):
        """Nine batches in ten are accepted, after 2.3 tags for each word of the lexicon."""
        have = set(self.lexicon.entries.values_list("spelling", flat=True))
        new = [_candidate(n, w) for n, w in enumerate(lab.urdu_words(count)) if w not in have]
        words = new[: count - len(have)]
        source = store_import(self.lexicon, words, by=None, name="words", kind="file")
        linguist, expert = self.people["linguist"], self.people["expert"]
        batches = make_batches(self.lexicon, linguists=[linguist], expert=expert, by=None)
        self.untouched, self.returned, *others = batches
        _play(self.returned, slips=0.7)
        for place, batch in enumerate(others):
            if place % 10:
                _play(batch, slips=0.05, passes=2 + place % 2)

        release = make_release(self.lexicon, str(count), licence="CC0-1.0", by=None)
        corpus = corpus_named("texts")
        runs = [run_of(self.lexicon, corpus, method) for method in ("sum", "tpw-tnw")]
        self.known |= {"batch_id": self.returned.pk, "import_id": source.pk}
        self.known |= {"release_id": release.pk, "corpus_slug": corpus.slug}
        self.known |= {"run_id": runs[0].pk, "other_id": runs[1].pk}


def _candidate(number, word):
    score = lab.simulated_score(number)
    pos, frequency = lab.PARTS_OF_SPEECH[number % 4], 10**7 // (number + 1)
    return Candidate(word, pos, frequency=frequency, raw=score, scaled=score, folded=score)


def _play(batch, slips, passes=1):
    for side, rater, times in (("linguist", "linguist", passes), ("expert", None, 1)):
        person, items = getattr(batch, side), batch.items.all()
        ids = (items if rater else items.exclude(sampled_in=None)).values_list("entry", flat=True)
        scores = {pk: lab.simulated_score(pk, rater, slips) for pk in ids}
        answers = [NewTag(pk, score) for _ in range(times) for pk, score in scores.items()]
        save_tags(batch.pk, answers, by=person)
        submit(batch, by=person)
