import pytest

from tarazu_core.english import loading
from tarazu_core.english.generator_settings import GeneratorSettings
from tarazu_core.english.generators import generate_candidates
from tarazu_core.errors import TarazuError
from tarazu_core.progress import unwatched
from tests import plain_english as plain
from tests.mini_wordnet import SYNSETS, senses_of

pytestmark = pytest.mark.usefixtures("mini_english")
NAMES = {synset.sense: name for name, synset in SYNSETS.items()}


def generated(generator, **settings):
    """One candidate for each synset, by its name in the miniature wordnet."""
    return {
        NAMES[c.sense]: c
        for c in generate_candidates(GeneratorSettings(generator, **settings), unwatched)
    }


def raws(candidates):
    return {name: candidate.raw for name, candidate in candidates.items()}


def test_each_step_weakens_the_score_and_an_antonym_turns_it():
    found = generated("wordnet-rel", positive="alms", negative="loathe", steps=3, limit=0.125)
    assert raws(found) == pytest.approx(
        {"alms.n": 1, "charity.n": 0.5, "kindness.n": 0.25, "good.n": 0.125, "cruelty.n": -0.125}
        | {"loathe.v": -1, "hate.v": -0.5, "love.v": 0.25, "feel.v": -0.25}
    )
    assert found["love.v"].note == "loathe (− seed) → broader: hate → opposite: love"
    assert [found[name].folded for name in ("alms.n", "charity.n", "feel.v")] == [2, 1, -1]


def test_the_shortest_path_wins_and_equally_short_ones_cancel():
    found = generated("wordnet-rel", positive="kindness", negative="alms", steps=2, limit=0.25)
    assert (found["good.n"].raw, found["alms.n"].raw, found["charity.n"].raw) == (0.5, -1, 0)
    assert "cancelled" in found["charity.n"].note


def test_the_order_of_the_seeds_changes_no_score():
    one = generated("wordnet-rel", positive="good, alms, love", negative="bad, quality")
    other = generated("wordnet-rel", positive="Love\nalms;good,", negative="quality, bad")
    assert raws(one) == raws(other)


def test_sentiwordnet_gives_each_word_of_a_sense_its_positive_minus_its_negative_score():
    candidates = generate_candidates(GeneratorSettings("sentiwordnet"), unwatched)
    found = {(c.word, NAMES[c.sense]): c for c in candidates}
    assert len(found) == sum(len(synset.words) for synset in SYNSETS.values())
    flop = found["flop", "failure.n"]
    assert (flop.pos, flop.gloss, flop.synonyms) == ("noun", "a bad result", ["failure"])
    assert flop.examples == ["a real flop", "a dismal failure"]
    assert (flop.raw, flop.scaled, flop.folded) == (-0.375, -0.75, -1)
    assert (found["fine", "fine.s"].pos, found["fine", "fine.s"].raw) == ("adjective", 0.25)
    assert found["good will", "charity.n"].folded == 1
    assert found["bank", "bank.n"].frequency > found["bank", "shore.n"].frequency


def definition_links():
    names = [NAMES[sense] for sense in loading.load_indexes().wordnet.senses]
    rows = loading.load_indexes().definition_graph.links.toarray()
    return {
        name: {names[target] for target in row.nonzero()[0]}
        for name, row in zip(names, rows, strict=True)
    }


def test_a_synset_links_to_the_first_sense_of_the_words_that_define_it():
    assert definition_links()["bank.v"] == {"money.n", "bank.n"}


@pytest.mark.parametrize("generator", ["pagerank-seed", "pagerank-swn"])
def test_pagerank_gives_the_scores_of_the_plain_equation(generator):
    if generator == "pagerank-seed":
        seeds = [{s.name: 1 for s in senses_of(word)} for word in ("proud", "cruelty")]
    else:
        seeds = [{s.name: float(s.scores[side]) for s in SYNSETS.values()} for side in (0, 1)]
    positive, negative = (plain.page_rank(definition_links(), side, 0.7) for side in seeds)
    scores = {name: positive[name] - negative[name] for name in SYNSETS}
    strongest = max(map(abs, scores.values()))

    found = generated(generator, positive="proud", negative="cruelty", alpha=0.7)
    expected = {name: score / strongest for name, score in scores.items()}
    assert raws(found) == pytest.approx(expected, abs=1e-3)


def test_pagerank_is_folded_by_rank_and_leaves_what_no_seed_reaches_neutral():
    found = generated("pagerank-swn")
    positive = sorted((c.raw, c.folded) for c in found.values() if c.raw > 0)
    assert (positive[0][1], positive[len(positive) // 2][1]) == (1, 2)
    assert positive[len(positive) // 2][0] < 0.5  # which by its size alone would fold to 1
    assert (found["boss.n"].raw, found["boss.n"].folded) == (0, 0)
    assert all(c.scaled == 2 * c.raw for c in found.values())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"positive": "good, gooood"}, "does not have these seed words: gooood"),
        ({"positive": "good, Bad"}, "both positive and negative: bad"),
        ({"negative": " , "}, "at least one"),
        ({"steps": 0}, "from 1 to 20"),
        ({"limit": 1}, "limit must be above 0 and below 1"),
        ({"alpha": float("nan")}, "α must be"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_reason(settings, message):
    with pytest.raises(TarazuError, match=message):
        generated("wordnet-rel", **settings)
