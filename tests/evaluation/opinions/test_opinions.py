import pytest
from django.db.models import F

from annotation.batches.making import make_batches
from evaluation.opinions.asking import against_suggestions
from evaluation.runs.models import Review
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from tarazu_core.formats.candidates import Candidate
from tests.evaluation.samples import corpus_of
from tests.review import Reviewer

OURS = {"sick": -2, "good": 2, "plain": 1, "cheap": 0, "dull": -1}


def add(lexicon, scores, *, accept=True, pos=""):
    words = [Candidate(w, pos, raw=s, scaled=s, folded=s) for w, s in scores.items()]
    store_import(lexicon, words, by=None, name="words", kind="file", accept=accept)
    return lexicon


@pytest.fixture
def ours(db):
    return add(create_lexicon("Ours", "en", by=None), OURS, pos="adjective")


@pytest.fixture
def theirs(db):
    scores = {"sick": 2, "good": 1, "plain": -1, "cheap": -1, "dull": 0, "other": 2}
    return add(create_lexicon("Theirs", "en", by=None), scores, accept=False)


@pytest.fixture
def slang(db):
    """Ten times over, one copy for each fold."""
    texts = [("sick", "pos")] * 5 + [("plain", "pos")] * 5
    texts += [("sick", "neg")] + [("plain", "neg")] * 4 + [("not good", "neg")] * 5
    corpus = corpus_of(texts * 10, "slang", "en")
    corpus.texts.update(fold=F("position") / len(texts) % 10)
    return corpus


@pytest.fixture
def ask(api_of, supervisor):
    def ask(against):
        answer = api_of(supervisor).get("/api/v1/lexicons/ours/opinions/", {"against": against})
        return [(row["word"], row["opinion"]) for row in answer.json()["results"]]

    return ask


def test_another_lexicon_contradicts_by_sign_and_the_widest_gap_comes_first(ours, theirs, ask):
    assert ask("lexicon:theirs") == [("sick", 2), ("plain", -1)]


def test_another_lexicons_score_for_another_part_of_speech_is_no_opinion(ours, ask):
    add(create_lexicon("Nouns", "en", by=None), {"good": -2}, pos="noun")
    assert ask("lexicon:nouns") == []


def test_a_word_without_a_sense_meets_the_mean_of_another_lexicons_senses(ours, ask):
    senses = [Candidate("good", "adjective", str(s), raw=s, scaled=s, folded=s) for s in (-1, -2)]
    store_import(create_lexicon("Senses", "en", by=None), senses, by=None, name="s", kind="file")
    assert ask("lexicon:senses") == [("good", -1.5)]


def test_the_newest_suggestion_contradicts_from_two_points_away(ours, ask):
    add(ours, {"good": 0, "plain": 0, "cheap": -2}, accept=False, pos="adjective")
    assert ask("suggestions") == [("good", 0), ("cheap", -2)]


def test_a_corpus_contradicts_beyond_chance_and_minds_negation(ours, slang, ask):
    # Outside the held-out fifth: 40 of 80 positive texts, and 8 of 80 negative ones.
    # log2(40.5/40.5 × 72.5/8.5) = 3.09, less 2.576 × 0.425 / ln 2 = 1.58.
    assert ask("corpus:slang") == [("sick", 1.5)]


def test_words_under_review_are_hidden_on_either_side(ours, theirs, ask, linguist, supervisor):
    for lexicon, word in (ours, "sick"), (theirs, "plain"):
        entry = lexicon.entries.get(key=word)
        make_batches(lexicon, [entry.pk], linguists=[linguist], expert=supervisor, by=None)
    assert ask("lexicon:theirs") == []


def test_a_source_in_another_language_is_refused(ours, lexicon, api_of, supervisor):
    answer = api_of(supervisor).get("/api/v1/lexicons/ours/opinions/", {"against": "lexicon:urdu"})
    assert answer.status_code == 400
    assert "Choose one of: suggestions." in answer.json()["detail"]


def test_one_click_batches_the_worst_words_which_keep_their_scores(
    ours, theirs, client_of, supervisor, linguist
):
    client, url = client_of(supervisor), "/lexicons/ours/opinions/?against=lexicon:theirs"
    assert Reviewer(client).go(url).counts() == {"opinions": 2}

    sent = client.post(url, {"top": 1, "linguist": linguist.pk})

    batch = ours.batches.get()
    assert sent.url == batch.get_absolute_url()
    assert list(batch.items.values_list("entry__key", "entry__score")) == [("sick", -2)]
    assert Reviewer(client).go(url).counts() == {"opinions": 1}


def test_a_doubt_that_is_kept_or_ruled_is_raised_by_no_source_again(
    ours, theirs, client_of, supervisor
):
    add(ours, {"sick": 2, "good": 0, "plain": -2}, accept=False, pos="adjective")
    reviewer = Reviewer(client_of(supervisor), "ours").open(reason="opinions")
    listed = reviewer.client.get(f"{reviewer.url}?reason=opinions&download=second-opinions.csv")
    assert len(listed.getvalue().splitlines()) == 4
    assert reviewer.open(reason="opinions", against="lexicon:theirs").entry.key == "sick"
    assert reviewer.decide("keep").entry.key == "plain"
    assert reviewer.decide(2).entry is None
    assert (reviewer.open(reason="opinions").counts(), reviewer.entry.key) == (
        {"opinions": 1},
        "good",
    )
    assert ours.entries.values_list("score", "origin").get(key="sick") == (-2, "imported")


def test_a_batch_chosen_on_a_corpus_is_recorded_so_that_later_runs_say_so(
    ours, slang, client_of, supervisor, linguist
):
    url = "/lexicons/ours/opinions/?against=corpus:slang"
    client_of(supervisor).post(url, {"top": 5, "linguist": linguist.pk})
    assert Review.objects.get(batch=ours.batches.get()).corpus == slang


@pytest.mark.parametrize("in_a_batch", [0, 3, 30])
def test_the_first_doubts_are_the_same_however_few_are_asked_for(in_a_batch, db, linguist):
    lexicon = add(create_lexicon("Ours", "en", by=None), {f"word{n}": 2 for n in range(60)})
    add(lexicon, {f"word{n}": n % 5 - 2 for n in range(60)}, accept=False)
    if widest := [row[0] for row in against_suggestions(lexicon, None)[:in_a_batch]]:
        make_batches(lexicon, widest, linguists=[linguist], expert=None, by=None)
    ranked = against_suggestions(lexicon, None)
    assert len(ranked) == 36 - in_a_batch
    for most in 1, 2, 5, 50:
        assert against_suggestions(lexicon, None, most) == ranked[:most]
