"""The expert's sample."""

from collections.abc import Iterable
from random import Random


def sample_size(batch_size: int, share: int) -> int:
    """ceil(share% of the batch), in whole numbers."""
    return -(-batch_size * share // 100)


def draw(members: Iterable[tuple[int, str]], size: int, random: Random) -> list[int]:
    """`size` ids from (id, part of speech) pairs, in proportion by part of speech.

    Even steps from a random start, through a list shuffled within each part of speech, give each
    part its share to within one word and every word the same chance.
    """
    pool = list(members)
    random.shuffle(pool)
    pool.sort(key=lambda member: member[1])
    size = min(size, len(pool))
    start = random.randrange(len(pool)) if pool else 0
    return [pool[(start + step * len(pool)) // size][0] for step in range(size)]
