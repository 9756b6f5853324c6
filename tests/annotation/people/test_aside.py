import pytest

from annotation.people.aside import set_aside
from annotation.rulings.services import rule_on
from tarazu.lexicons.removing import set_archived
from tarazu_core.errors import Conflict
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
