import pytest

from annotation.people.aside import set_aside
from annotation.rulings.services import rule_on
from intake.imports.store import store_import
from intake.imports.undo import undo_import
from tarazu.lexicons.removing import set_archived
from tarazu_core.errors import Conflict
from tarazu_core.formats.candidates import Candidate
from tests.lab import add_raters, finish, one_panel, own_ids, truth


def test_a_ruling_outranks_the_ratings_that_are_left_from_before_it(lexicon, supervisor):
    *early, late, later = add_raters(4)
    first = one_panel(lexicon, early, 10)
    for rater in early:
        finish(first, rater)
    word = next(entry for entry in lexicon.entries if entry.score == 2)
    rule_on(word, -1, by=supervisor)
    second = one_panel(lexicon, [late, later], ids=own_ids(first, early[0]))
    for rater in late, later:
        finish(second, rater, truth)
    for aside, expected in (True, (-1, "ruling", 2)), (False, (2, "panel", 4)):
        for rater in late, later:
            set_aside(lexicon, rater, aside, by=supervisor, reason="They worked together")
        word.refresh_from_db()
        assert (word.score, word.origin, word.ratings) == expected

    set_archived(lexicon, True, by=supervisor)
    with pytest.raises(Conflict, match="archived"):
        set_aside(lexicon, late, True, by=supervisor, reason="Too late")


def test_an_imported_score_comes_back_unless_its_import_was_undone(lexicon, supervisor):
    def adopt(*words):
        return store_import(lexicon, words, by=None, name="list", kind="file", accept=True)

    def scored(word, score, **more):
        return Candidate(word, raw=score, scaled=score, folded=score, **more)

    def scores():
        return list(lexicon.entries.order_by("id").values_list("score", "origin"))

    adopt(scored("اچھا", 1), scored("برا", -1, unconfirmed=True), Candidate("خوش"))
    later = adopt(scored("خوش", 1))
    raters, ids = add_raters(2), list(lexicon.entries.order_by("id").values_list("id", flat=True))
    panel = one_panel(lexicon, raters, ids=ids)
    for rater in raters:
        finish(panel, rater, dict(zip(ids, (2, -2, 0), strict=True)).get)

    def put_aside(aside):
        for rater in raters:
            set_aside(lexicon, rater, aside, by=supervisor, reason="They worked together")

    put_aside(True)
    assert scores() == [(1, "imported"), (None, ""), (1, "imported")]
    put_aside(False)
    assert scores() == [(2, "panel"), (-2, "panel"), (0, "panel")]
    undo_import(later, by=None)
    put_aside(True)
    assert scores() == [(1, "imported"), (None, ""), (None, "")]
