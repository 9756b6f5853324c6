"""A lexicon that simulated raters score in panels. One of them reads few of the words."""

from random import Random

from annotation.batches.panels import make_panels
from annotation.models import Batch
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Role, User
from lexicon_app.people.services import add_person
from tarazu.demo.words import labelled_words
from tarazu_core.formats.candidates import Candidate
from tarazu_core.scale import SCALE

BATCH_SIZE, FOR_THE_VISITOR = 40, 10
NOISE = 0.55  # the standard deviation of a careful rater, in steps


def add_to_demo(*, linguist: User, supervisor: User) -> None:
    """An accepted panel, a held one, and a short one that waits for the demo's linguist."""
    random, lexicon = (
        Random(0),
        create_lexicon("Urdu panel demo", "ur", slug="panel", by=supervisor),
    )
    words = random.sample(list(labelled_words()), 2 * BATCH_SIZE + FOR_THE_VISITOR)
    candidates = [Candidate(spelling, pos) for spelling, pos, _ in words]
    store_import(lexicon, candidates, by=supervisor, name="Demo words", kind="file")
    labels = {(spelling, pos): score for spelling, pos, score in words}
    scores = {each.pk: labels[each.spelling, each.pos] for each in lexicon.entries.order_by("id")}
    *careful, careless = (
        add_person(f"rater{n}", Role.LINGUIST, full_name=f"Simulated rater {n}", by=supervisor)
        for n in range(1, 6)
    )

    def rate(batch: Batch, rater: User, entry_ids: list[int]) -> None:
        tags = []
        for pk in entry_ids:
            score = round(random.gauss(scores[pk], NOISE))
            skips = rater == careless and random.random() < 0.85
            tags.append(NewTag(pk, 0 if skips else max(SCALE.lowest, min(score, SCALE.highest))))
        save_tags(batch.pk, tags, by=rater)
        submit(batch, by=rater)

    ids = list(scores)
    for part, raters in (
        (ids[:BATCH_SIZE], careful[:3]),
        (ids[BATCH_SIZE:-FOR_THE_VISITOR], [*careful[2:], careless]),
        (ids[-FOR_THE_VISITOR:], [*careful[:2], linguist]),
    ):
        [batch] = make_panels(lexicon, part, raters=raters, by=supervisor)
        for rater in raters:
            if rater != linguist:
                rate(batch, rater, part)
