from hypothesis import given
from hypothesis import strategies as st

from annotation.batches.making import split


def test_the_papers_21556_words_leave_no_small_remainder():
    sizes = [len(batch) for batch in split(((n, n) for n in range(21_556)), 500)]
    assert (len(sizes), min(sizes), max(sizes)) == (43, 501, 502)


def test_a_family_follows_its_first_member():
    assert list(split(enumerate("abcadb"), 3)) == [[0, 3, 2], [1, 5, 4]]


@given(st.lists(st.integers(0, 40), min_size=1, max_size=300), st.integers(1, 60))
def test_every_entry_lands_in_exactly_one_batch_of_about_the_size(families, size):
    batches = list(split(enumerate(families), size))
    assert sorted(pk for batch in batches for pk in batch) == list(range(len(families)))
    assert max(map(len, batches)) <= 2 * size + max(map(families.count, families))


def test_no_batch_passes_the_largest_size():
    assert [len(batch) for batch in split(((n, n) for n in range(7499)), 5000)] == [3750, 3749]
    in_large_families = split(((n, n // 2000) for n in range(10_000)), 5000)
    assert [len(batch) for batch in in_large_families] == [4000, 4000, 2000]
