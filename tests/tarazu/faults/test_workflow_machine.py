"""Anything in any order, from seeded chance. The promises are checked after every step."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.db.models import F

from annotation.batches import decisions
from annotation.batches.making import make_batches
from annotation.blindness import visible_items, visible_tags
from annotation.models import Batch, BatchEvent, Item, Round, ScoreChange, SeatRole, Tag, with_tags
from annotation.models.releases import Release, ReleaseContent
from annotation.releases.services import make_release
from annotation.rulings.services import rule_on
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit, take_back
from annotation.tagging.work import describe_work, own_items
from intake.imports.store import store_import
from lexicon_app.models import Entry, Role
from lexicon_app.people.services import add_person
from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate
from tests.lab import add_words, truth, wrong

STEPS = 120
SEEDS = [0, 1] if connection.vendor == "sqlite" else [2]
Kind = BatchEvent.Kind
VERDICTS = [kind for kind in Kind if kind in ("passed", "failed") or kind.startswith("held")]
WEIGHTS = {
    "finish": 12, "tag": 4, "submit": 1, "take_back": 1, "new_batch": 3, "rule": 2, "give_back": 2,
    "reassign": 2, "cancel": 1, "override": 1, "import_scores": 1, "release": 1,
}  # fmt: skip


class Steps:
    """Each is tried without asking whether it is allowed."""

    def __init__(self, lexicon, seed):
        self.lexicon, self.chance = lexicon, Random(seed)
        self.people = [add_person(f"{r}{n}", r, by=None) for r in Role.values for n in (1, 2)]
        self.entries = add_words(lexicon, 60, raw=1.0, scaled=1.0, folded=1)
        self.new_batch(self.people[0], self.people[2])

    def batch(self):
        batches = Batch.objects.open() if self.chance.random() < 0.9 else None
        return self.chance.choice(list(batches or Batch.objects.all()))

    def tagger(self, batch):
        return self.chance.choice([seat.user for seat in batch.seats.order_by("id")])

    def decision(self):
        return {"by": self.chance.choice(self.people[-2:]), "reason": "By chance"}

    def new_batch(self, linguist=None, expert=None):
        taken = set(Item.objects.filter(is_open=True).values_list("entry", flat=True))
        free = [entry.pk for entry in self.entries if entry.pk not in taken]
        make_batches(
            self.lexicon,
            self.chance.sample(free, min(12, len(free))),
            linguists=[linguist or self.chance.choice(self.people)],
            expert=expert or self.chance.choice([*self.people[2:], None]),
            share=self.chance.choice([25, 50, 100]),
            by=None,
        )

    def tag(self, batch=None, person=None, share=0.5):
        batch = batch or self.batch()
        person = person or self.tagger(batch)
        slips = self.chance.choice([0, 0.6])
        answers = []
        for item in own_items(batch, person):
            pk, given = item.entry_id, {"round": batch.round}
            if self.chance.random() < 0.05:
                given["flag"] = "cannot-judge"
            else:
                given["score"] = wrong(pk) if self.chance.random() < slips else truth(pk)
            if self.chance.random() < share:
                answers.append(NewTag(pk, comment=f"{person.pk}:{self.chance.random()}", **given))
        save_tags(batch.pk, answers, by=person)

    def finish(self):
        person = self.tagger(batch := self.batch())
        self.tag(batch, person, share=1)
        submit(batch, by=person)

    def submit(self):
        submit(batch := self.batch(), by=self.tagger(batch))

    def take_back(self):
        take_back(batch := self.batch(), by=self.tagger(batch))

    def give_back(self):
        decisions.return_batch(
            Batch.objects.filter(state="held").first() or self.batch(), **self.decision()
        )

    def reassign(self):
        side, to = self.chance.choice(list(SeatRole)), self.chance.choice(self.people)
        decisions.reassign(self.batch(), side, to, **self.decision())

    def cancel(self):
        decisions.cancel(self.batch(), **self.decision())

    def override(self):
        decisions.override(self.batch(), **self.decision())

    def rule(self):
        score = self.chance.choice([None, -2, 0, 1])
        rule_on(self.chance.choice(self.entries), score, by=self.decision()["by"])

    def import_scores(self):
        some = self.chance.sample(self.entries, 8)
        words = [Candidate(e.spelling, e.pos, raw=-1.0, scaled=-1.0, folded=-1) for e in some]
        accept = self.chance.random() < 0.5
        store_import(self.lexicon, words, by=None, name="scores", kind="file", accept=accept)
        self.entries += add_words(self.lexicon, 4)

    def release(self):
        make_release(self.lexicon, f"v{Release.objects.count()}", licence="CC0", by=None)


def check_blindness(people):
    """Worked out from the design's wording, not from annotation.blindness."""
    judged = {
        (batch, entry)
        for batch, sample in Round.objects.exclude(judged_at=None).values_list("batch", "sample")
        for entry in sample
    }
    tags = list(Tag.objects.values_list("id", "batch", "entry", "role", "comment", named=True))
    for person in people:
        unaccepted = Batch.objects.exclude(state="accepted").filter(seats__user=person)
        sides = dict(unaccepted.values_list("id", "seats__role"))
        hidden = [
            tag
            for tag in tags
            if sides.get(tag.batch, tag.role) != tag.role and (tag.batch, tag.entry) not in judged
        ]
        if not hidden:
            continue
        seen = set(visible_tags(person).values_list("id", flat=True))
        seen.update(tag.pk for item in with_tags(visible_items(person)) for tag in item.tags)
        assert not seen & {tag.id for tag in hidden}
        for batch in Batch.objects.open().tagged_by(person):
            screen = describe_work(batch, person, own_items(batch, person))
            assert not any(tag.comment in text for text in [str(screen)] for tag in hidden)
            assert batch.expert != person or not any("suggestion" in word for word in screen)


def check_one_verdict_a_round():
    verdicts = Counter(BatchEvent.objects.filter(kind__in=VERDICTS).values_list("batch", flat=True))
    rounds = Round.objects.exclude(judged_at=None).values_list("batch", flat=True)
    assert verdicts == Counter(rounds)
    at_work = Batch.objects.filter(state__in=["tagging", "returned"])
    unjudged = Round.objects.filter(judged_at=None, batch__in=Batch.objects.open())
    gated = at_work.with_role("expert").values_list("id", "round")
    assert set(unjudged.values_list("batch", "number")) == set(gated)


def check_each_score_has_its_history():
    changes = ScoreChange.objects.select_related("tag", "ruling", "batch").order_by("id")
    latest = {change.entry_id: change for change in changes}
    for entry in Entry.objects.exclude(origin="imported"):
        change = latest.get(entry.pk)
        assert entry.score == (change and change.score)
        if entry.score is not None:
            assert (change.tag or change.ruling).score == entry.score
            assert change.ruling or (change.tag.applied and change.batch.state == "accepted")
    assert not Entry.objects.filter(origin="imported").exclude(suggestions__folded=F("score"))
    assert not Item.objects.filter(is_open=True).exclude(batch__in=Batch.objects.open())


def what_never_changes():
    tables = (Release, ReleaseContent, ScoreChange)
    rows = [*(model.objects.all() for model in tables), Round.objects.exclude(judged_at=None)]
    return {(some.model, row[0]): row for some in rows for row in some.values_list()}


def enough_has_happened():
    kinds = set(BatchEvent.objects.values_list("kind", flat=True))
    return len(kinds) >= 5 and Round.objects.exclude(judged_at=None).count() >= 3


def has_written(step):
    """Takes the step. One that is refused after a write has written too."""
    verbs = set()

    def note(execute, sql, *others):
        verbs.add(sql.split()[0])
        return execute(sql, *others)

    with connection.execute_wrapper(note), suppress(TarazuError):
        step()
    return bool(verbs - {"SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK"})


@pytest.mark.parametrize("seed", SEEDS)
def test_the_workflow_keeps_its_promises(seed, lexicon):
    steps, frozen = Steps(lexicon, seed), {}
    names = steps.chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=5 * STEPS)
    for done, name in enumerate(names):
        if done >= STEPS and enough_has_happened():  # the samples are drawn without a seed
            break
        print(name)
        if not has_written(getattr(steps, name)) and done:
            continue  # the checks have just passed on these very rows
        check_blindness(steps.people)
        check_one_verdict_a_round()
        check_each_score_has_its_history()
        before, frozen = frozen, what_never_changes()
        assert before == {key: frozen[key] for key in before}
    assert enough_has_happened()
