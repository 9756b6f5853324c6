"""Fills an empty demo database, through the same services as real work."""

from random import Random

from django.db import transaction

from annotation.batches.decisions import cancel
from annotation.batches.making import make_batches
from annotation.gold.words import NewGold, make_gold
from annotation.models import Batch, Flag
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from annotation.tagging.work import own_items
from evaluation.publishing.services import publish
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Role, User
from lexicon_app.people.services import add_person
from tarazu.demo import english, evaluation, panel
from tarazu.demo.words import labelled_words
from tarazu_core.formats.candidates import Candidate

NOTICE = "A demo: the tags are model-labelled, and the taggers are simulated."
BATCH_SIZE = 40
SAMPLE_SHARE = 25  # a tenth of so small a batch would tell nothing
GOLD_NOTES = {
    -2: "It names something that is plainly and strongly bad.",
    -1: "It is unwelcome, but mild.",
    0: "It names something, and takes no side.",
    1: "It is welcome, but mild.",
    2: "It names something that is plainly and strongly good.",
}


@transaction.atomic
def build_demo() -> None:
    if User.objects.exists():
        return
    people = {
        role: add_person(role, role, full_name=f"Demo {role}", by=None) for role in Role.values
    }
    lab = _Lab(**people)
    lab.make_batches_in_every_state()
    lab.make_gold_for_a_practice()
    publish(lab.lexicon, "0.1", licence="CC BY 4.0", notes=NOTICE, by=lab.supervisor)
    english.add_to_demo(**people)
    evaluation.add_to_demo(lab.lexicon, supervisor=lab.supervisor)
    panel.add_to_demo(linguist=lab.linguist, supervisor=lab.supervisor)


class _Lab:
    """Two simulated taggers, who answer from the model-labelled list."""

    def __init__(self, *, linguist: User, expert: User, supervisor: User) -> None:
        self.linguist, self.expert, self.supervisor = linguist, expert, supervisor
        self.lexicon = create_lexicon("Urdu demo", "ur", slug="demo", by=supervisor)
        words = list(labelled_words())
        Random(0).shuffle(words)
        candidates = [Candidate(spelling, pos) for spelling, pos, _ in words]
        store_import(self.lexicon, candidates, by=supervisor, name="Demo words", kind="file")
        labels = {(spelling, pos): score for spelling, pos, score in words}
        self.scores = {e.pk: labels[e.spelling, e.pos] for e in self.lexicon.entries}

    def make_batches_in_every_state(self) -> None:
        nearly_done, returned, held, passed, revised, _untouched, cancelled = make_batches(
            self.lexicon,
            linguists=[self.linguist],
            expert=self.expert,
            size=BATCH_SIZE,
            share=SAMPLE_SHARE,
            by=self.supervisor,
        )
        self.tag(nearly_done, self.expert)
        self.tag(nearly_done, self.linguist, leave=4)
        self.play_round(returned, misses=4)
        self.tag(returned, self.expert)
        for misses in (5, 4, 3):
            self.play_round(held, misses)
        self.play_round(passed, misses=1, flags=1)
        self.play_round(revised, misses=4)
        self.play_round(revised, misses=1)
        cancel(cancelled, by=self.supervisor, reason="Left for you to put into a new batch.")

    def make_gold_for_a_practice(self) -> None:
        """Four accepted words of each score: enough to practise, and too few for hidden checks."""
        words = [
            NewGold(entry.pk, note=note)
            for score, note in GOLD_NOTES.items()
            for entry in self.lexicon.entries.filter(score=score).order_by("id")[:4]
        ]
        make_gold(self.lexicon, words, by=self.supervisor)

    def play_round(self, batch: Batch, misses: int, flags: int = 0) -> None:
        """The linguist goes wrong on so many of the sampled words, and flags some of the rest."""
        sample = self.tag(batch, self.expert)
        given = {
            pk: NewTag(pk, score) for pk, score in self.own_scores(batch, self.linguist).items()
        }
        for pk in sample[:misses]:
            score = self.scores[pk]
            given[pk].score = score - 1 if score > 0 else score + 1
        for pk in [pk for pk in given if pk not in sample][:flags]:
            given[pk] = NewTag(pk, flag=Flag.CANNOT_JUDGE, comment="It depends on the sentence.")
        save_tags(batch.pk, list(given.values()), by=self.linguist)
        submit(batch, by=self.linguist)

    def tag(self, batch: Batch, person: User, leave: int = 0) -> list[int]:
        scores = self.own_scores(batch, person)
        answers = [NewTag(pk, score) for pk, score in scores.items()]
        save_tags(batch.pk, answers[: len(answers) - leave], by=person)
        if not leave:
            submit(batch, by=person)
        return list(scores)

    def own_scores(self, batch: Batch, person: User) -> dict[int, int]:
        batch.refresh_from_db()
        return {item.entry_id: self.scores[item.entry_id] for item in own_items(batch, person)}
