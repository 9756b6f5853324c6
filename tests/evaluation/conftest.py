import pytest

from tests.evaluation.samples import REVIEWS, SCORES, corpus_of, suggest


@pytest.fixture
def corpus(db):
    return corpus_of(REVIEWS)


@pytest.fixture
def entries(lexicon):
    return suggest(lexicon, SCORES)
