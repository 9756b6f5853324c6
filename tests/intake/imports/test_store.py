from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.batches.making import make_batches
from annotation.rulings.corrections import add_entry, correct_entry
from annotation.tagging.saving import NewTag, save_tags
from intake.imports.drafts import lexicon_to_fill
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Entry, Import, Lexicon, Suggestion
from tarazu.housekeeping import tidy_up
from tarazu_core.errors import NotAllowed
from tarazu_core.formats.candidates import Candidate
from tests.files import bring


def held(lexicon):
    entries = lexicon.entries.with_suggestion(hint="folded").order_by("id")
    return list(entries.values_list("spelling", "pos", "hint", "score"))


def counts(source):
    return {name: count for name, count in source.summary.items() if count}


def test_the_summary_accounts_for_every_row_and_names_conflicts(lexicon):
    bring(lexicon, "دوست,2\nمیز,0\n", scale="-2:2")
    source = bring(lexicon, "دوست,2\nمیز,1\nبرا,-1\nبرا,-2\nبرا,-1\nدل,x\n\u200f,1\n")
    each_once = {"added": 1, "updated": 1, "unchanged": 1}
    assert counts(source) == {"rows": 7, "duplicates": 2, "rejected": 2, **each_once}
    assert [row["line"] for row in source.report()["rejected"]] == [6, 7]
    assert source.report()["conflicts"] == [
        {"word": "برا", "pos": "", "lines": [3, 4], "scores": [-1, -2]}
    ]
    assert held(lexicon) == [("دوست", "", 2, None), ("میز", "", 1, None), ("برا", "", -1, None)]


@pytest.mark.parametrize("accept", [False, True])
def test_importing_twice_changes_nothing(lexicon, accept):
    text = "word,pos,score,count\nبرا,adj,-0.7,5\nبرا,,-0.2,\nدل,n,,9\n"
    bring(lexicon, text, accept=accept)
    before = held(lexicon), Suggestion.objects.count()
    assert counts(bring(lexicon, text, accept=accept)) == {"rows": 3, "unchanged": 3}
    assert (held(lexicon), Suggestion.objects.count()) == before


def test_arabic_letters_are_the_urdu_word_in_an_urdu_lexicon_only(lexicon):
    text = "word,count\nکتابی,5\n\u0643تاب\u064a,2\nکِتابی,1\n"
    bring(lexicon, text)
    assert dict(lexicon.entries.values_list("spelling", "frequency")) == {"کتابی": 7, "کِتابی": 1}
    assert bring(create_lexicon("Arabic", "ar", by=None), text).summary["added"] == 3


def test_a_repeated_row_adds_no_frequency_whichever_spelling_it_has(lexicon):
    bring(lexicon, "word,count\n" + "کتابی,5\n\u0643تاب\u064a,2\n" * 2)
    assert lexicon.entries.get().frequency == 7


def test_a_part_of_speech_fills_in_an_untagged_entry_but_not_a_tagged_one(lexicon, linguist):
    bring(lexicon, "دوست\nبرا\n")
    [batch] = make_batches(lexicon, linguists=[linguist], expert=None, by=None)
    save_tags(batch.pk, [NewTag(lexicon.entries.get(spelling="برا").pk, -1)], by=linguist)
    bring(lexicon, "دوست,noun\nدوست,adj\nبرا,adj\n")
    assert [entry[:2] for entry in held(lexicon)] == [
        *(("دوست", "noun"), ("برا", "")),
        *(("دوست", "adjective"), ("برا", "adjective")),
    ]


def test_a_row_without_a_part_of_speech_speaks_of_the_word_in_every_class(lexicon):
    bring(lexicon, "محسن,noun\nمحسن,adj\n")
    bring(lexicon, "محسن,1\n")
    assert held(lexicon) == [("محسن", "noun", 1, None), ("محسن", "adjective", 1, None)]


def test_adopting_never_changes_an_accepted_score(lexicon):
    bring(lexicon, "دوست,2\n", accept=True)
    bring(lexicon, "میز\n")
    assert bring(lexicon, "دوست,-2\nمیز,0\nدل,1\n", accept=True).summary["accepted"] == 2
    assert [entry[3] for entry in held(lexicon)] == [2, 0, 1]
    assert set(lexicon.entries.values_list("origin", flat=True)) == {"imported"}


def many(count):
    return [Candidate(f"w{n}", "noun", raw=n, scaled=1, folded=1) for n in range(count)]


def test_nothing_shows_before_the_end_and_nothing_stays_after_a_failure(lexicon):
    bring(lexicon, "w1\n")

    def fail_at_the_end(done, step):
        assert held(lexicon) == [("w1", "", None, None)]
        if done == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store_import(lexicon, many(2500), by=None, name="", kind="", progress=fail_at_the_end)
    assert (Entry.objects.count(), Suggestion.objects.count(), Import.objects.count()) == (1, 0, 1)


def test_each_suggestion_reaches_its_own_entry_across_chunks(lexicon):
    store_import(lexicon, many(4500), by=None, name="", kind="")
    pairs = Suggestion.objects.values_list("entry__spelling", "raw")
    assert len(pairs) == 4500
    assert all(word == f"w{raw:g}" for word, raw in pairs)


def test_a_score_accepted_while_the_import_runs_is_kept(lexicon):
    bring(lexicon, "w0,noun\n")

    def rule_meanwhile(done, step):
        if done == 1:
            lexicon.entries.update(score=-2, origin="ruling")

    store_import(lexicon, many(1), by=None, name="", kind="", accept=True, progress=rule_meanwhile)
    assert held(lexicon) == [("w0", "noun", 1, -2)]


def test_what_a_killed_import_left_is_cleared_by_the_next(lexicon):
    killed = bring(lexicon, "دوست,1\n")
    long_ago = timezone.now() - timedelta(minutes=1)
    Import.objects.filter(pk=killed.pk).update(published_at=None, touched_at=long_ago)
    assert counts(bring(lexicon, "دوست,2\n")) == {"rows": 1, "added": 1}
    assert Import.objects.count() == 1


def test_only_a_supervisor_imports(lexicon, expert):
    with pytest.raises(NotAllowed):
        bring(lexicon, "دوست\n", by=expert)


@pytest.mark.parametrize(
    ("row", "spelling", "pos"),
    [
        ("دوصت,1", "دوست", ""),
        ("دوصت,1", "دوست", "noun"),
        ("دوصت,noun,1", "دوست", "noun"),
        ("دوست,verb,1", "دوست", "noun"),
    ],
)
def test_a_corrected_word_does_not_come_back_in_its_old_form(
    lexicon, supervisor, row, spelling, pos
):
    bring(lexicon, row)
    correct_entry(lexicon.entries.get(), "دوسط", pos, by=supervisor)
    correct_entry(lexicon.entries.get(), spelling, pos, by=supervisor)
    again = bring(lexicon, row)
    assert counts(again) == {"rows": 1, "unchanged": 1}
    assert "corrected spelling: 1" in again.report()["notes"][-1]
    bring(lexicon, "دوسط,2\nدوست,2\n")
    assert held(lexicon) == [(spelling, pos, 2, None)]


def test_an_old_spelling_that_is_added_by_hand_is_a_word_of_its_own(lexicon, supervisor):
    bring(lexicon, "سونا\n")
    correct_entry(lexicon.entries.get(), "سُونا", "", by=supervisor)
    add_entry(lexicon, "سونا", "", by=supervisor)
    bring(lexicon, "سونا,1\n")
    assert held(lexicon) == [("سُونا", "", None, None), ("سونا", "", 1, None)]


def test_a_killed_first_import_shows_no_lexicon_and_its_retry_makes_one(db, monkeypatch):
    def store(**options):
        lexicon = lexicon_to_fill("", "en", name="Kind words")
        return store_import(lexicon, many(3), by=None, name="", kind="", **options)

    def die_at_the_end(done, step):
        if done == 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as killed, pytest.raises(KeyboardInterrupt):
        killed.setattr("lexicon_app.drafts.Drafts.discard", lambda *_: None)
        store(progress=die_at_the_end)
    assert (Lexicon.objects.count(), Entry.objects.count()) == (0, 3)
    assert store().lexicon == Lexicon.objects.get(slug="kind-words")
    Import.objects.update(touched_at=timezone.now() - timedelta(hours=1))
    tidy_up()
    assert (Lexicon.with_drafts.count(), Entry.objects.count()) == (1, 3)


def test_two_imports_that_create_one_lexicon_both_arrive(db):
    first, second = (lexicon_to_fill("new", "ur") for _ in range(2))
    bring(first, "دوست\n")
    bring(second, "دوست\nبرا\n")
    assert Lexicon.with_drafts.get().entries.count() == Entry.objects.count() == 2
