"""A lab that has been at work for a long time, made through the real services."""

import io
from itertools import starmap

from django.core.management import call_command

from annotation.batches.making import make_batches, unbatched
from annotation.batches.panels import make_panels
from annotation.checks.relations import store_relations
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
from tests.lab import add_gold, add_raters, own_ids
from tests.tour import furnish

PANEL_SHARE = 10  # one word in so many goes to a panel of three


class GrownLab:
    def __init__(self):
        self.lexicon = create_lexicon("Urdu", "ur", by=None)
        self.people = {role: add_person(role, role, by=None) for role in Role.values}
        self.known = furnish(self.lexicon, **self.people)
        self.gold = add_gold(self.lexicon, self.people["supervisor"], 60)
        self.raters = add_raters(3)
        other = create_lexicon("Other", "ur", slug="other", by=None)
        words = starmap(_candidate, enumerate(lab.urdu_words()[::2]))
        store_import(other, words, by=None, name="words", kind="file")
        quiet = {"stdout": io.StringIO()}
        call_command("import_corpus", lab.texts_file(), corpus="texts", language="ur", **quiet)

    def grow_to(self, count):
        """Nine batches in ten are accepted, after about 2.3 tags for each word of the lexicon."""
        have = set(self.lexicon.entries.values_list("spelling", flat=True))
        new = [_candidate(n, w) for n, w in enumerate(lab.urdu_words(count)) if w not in have]
        words = new[: count - len(have)]
        source = store_import(self.lexicon, words, by=None, name="words", kind="file")
        ids = list(unbatched(self.lexicon).values_list("id", flat=True))[::PANEL_SHARE]
        open_panel, *panels = make_panels(self.lexicon, ids, raters=self.raters, by=None)
        for panel in panels:
            for rater in self.raters:
                self._answer(panel, rater, rater.username, slips=0.1)

        linguist, expert = self.people["linguist"], self.people["expert"]
        batches = make_batches(self.lexicon, linguists=[linguist], expert=expert, by=None)
        self.untouched, self.returned, *others = batches
        self._play(self.returned, slips=0.7)
        for place, batch in enumerate(others):
            if place % 10:
                self._play(batch, slips=0.05, passes=2 + place % 2)

        release = make_release(self.lexicon, str(count), licence="CC0-1.0", by=None)
        corpus = corpus_named("texts")
        runs = [run_of(self.lexicon, corpus, method) for method in ("sum", "tpw-tnw")]
        self.known |= {"batch_id": self.returned.pk, "import_id": source.pk}
        self.known |= {"release_id": release.pk, "corpus_slug": corpus.slug}
        self.known |= {"run_id": runs[0].pk, "other_id": runs[1].pk}
        self.rated, self.in_a_panel = panels[0], {"batch_id": open_panel.pk}
        store_relations()  # as the worker does within a minute of an import

    def scored_ids(self):
        """Of the nouns of an accepted batch."""
        batch = self.lexicon.batches.accepted().with_role("expert").filter(size__gt=100).last()
        return list(batch.items.filter(entry__pos="noun").values_list("entry", flat=True))

    def score_of(self, entry_id, rater=None, slips=0.1):
        return self.gold.get(entry_id) or lab.simulated_score(entry_id, rater, slips)

    def _play(self, batch, slips, passes=1):
        self._answer(batch, batch.linguist, "linguist", slips, passes)
        self._answer(batch, batch.expert)

    def _answer(self, batch, person, rater=None, slips=0, passes=1):
        scores = {pk: self.score_of(pk, rater, slips) for pk in own_ids(batch, person)}
        answers = [NewTag(pk, score) for _ in range(passes) for pk, score in scores.items()]
        save_tags(batch.pk, answers, by=person)
        submit(batch, by=person)


def _candidate(number, word):
    score = lab.simulated_score(number)
    pos, frequency = lab.PARTS_OF_SPEECH[number % 4], 10**7 // (number + 1)
    return Candidate(word, pos, frequency=frequency, raw=score, scaled=score, folded=score)
