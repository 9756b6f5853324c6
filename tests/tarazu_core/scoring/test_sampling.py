import numpy as np

from tarazu_core.scoring.sampling import assign_folds, held_out, stratified_sample

SORTED_LABELS = np.repeat([1, -1, 0], [300, 260, 440])


def test_a_sample_of_a_sorted_corpus_keeps_the_labels_in_proportion():
    sample = stratified_sample(SORTED_LABELS, 51, seed=1)
    assert len(set(sample)) == 51
    assert np.bincount(SORTED_LABELS[sample] + 1).tolist() == [13, 23, 15]


def test_the_seed_alone_decides_the_sample():
    first, again, other = (stratified_sample(SORTED_LABELS, 50, s).tolist() for s in (1, 1, 2))
    assert first == again != other


def test_copies_of_a_text_share_a_fold_and_a_fifth_is_held_out():
    folds = assign_folds(SORTED_LABELS, np.arange(1000) % 500)
    assert folds[:500].tolist() == folds[500:].tolist()
    assert held_out(folds).sum() == 200
