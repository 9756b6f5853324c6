"""Cutting a list of entries into batches."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator

LOOK_AHEAD = 100  # families passed over in search of one that fills a batch exactly


def batch_count(total: int, size: int) -> int:
    return max(1, (2 * total + size) // (2 * size))


def split(members: Iterable[tuple[int, Hashable]], size: int) -> Iterator[list[int]]:
    """Batches of nearly equal length, about `size`, from (id, family) pairs in order of priority.

    A family stays together, at its first member's place, unless it is larger than a batch.
    """
    families: dict[Hashable, list[int]] = {}
    for member, family in members:
        families.setdefault(family, []).append(member)
    waiting = deque(families.values())
    left = sum(map(len, waiting))
    for batches_left in range(batch_count(left, size), 0, -1):
        if batch := _fill(waiting, room=-(-left // batches_left)):
            left -= len(batch)
            yield batch


def _fill(waiting: deque[list[int]], room: int) -> list[int]:
    batch: list[int] = []
    passed_over: list[list[int]] = []
    while waiting and len(batch) < room and len(passed_over) < LOOK_AHEAD:
        family, free = waiting.popleft(), room - len(batch)
        if len(family) <= free:
            batch += family
        elif len(family) > room:
            batch += family[:free]
            passed_over.append(family[free:])
        else:
            passed_over.append(family)
    waiting.extendleft(reversed(passed_over))
    return batch
