"""Count and sort postings, a whole array at a time. A term is known here only by its number."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Strength = Callable[[Numbers, Numbers], Numbers]
"""From some units' numbers and a term's count in each, its strengths there: 1 to 255."""

_WAITING_BYTES = 1 << 21
_LOW = (1 << 32) - 1


class Tally:
    """How strongly each term stands in each of a series of units: passages, or pages."""

    def __init__(self, strength: Strength) -> None:
        self.units = 0
        self._strength = strength
        self._waiting: list[bytes] = []
        self._waiting_bytes = 0
        self._counted: list[Numbers] = []  # A term above 32 bits of posting.

    def add(self, terms: bytes) -> None:
        """The next unit's terms, each as four bytes, the lowest first."""
        self._waiting.append(terms)
        self._waiting_bytes += len(terms)
        self.units += 1
        if self._waiting_bytes > _WAITING_BYTES:
            self._count()

    def _count(self) -> None:
        lengths = np.array([len(terms) // 4 for terms in self._waiting], np.int64)
        units = np.repeat(np.arange(self.units - len(lengths), self.units, dtype=np.int64), lengths)
        terms = np.frombuffer(b"".join(self._waiting), "<u4").astype(np.int64)
        pairs, counts = np.unique(terms << 32 | units << 8, return_counts=True)
        self._counted.append(pairs | self._strength((pairs & _LOW) >> 8, counts))
        self._waiting, self._waiting_bytes = [], 0

    def take(self) -> Iterator[Numbers]:
        self._count()
        while self._counted:
            yield self._counted.pop()


def in_groups(
    tallies: Sequence[Tally], order: list[int], size: int
) -> Iterator[tuple[list[int], bytes]]:
    """For each `size` terms of `order`: each one's count in each tally, and their postings.

    A term's postings are written as all their lowest bytes, then the next, and so on.
    """
    ranks = np.argsort(np.array(order, np.int64)).astype(np.int64) * len(tallies)
    parts = [
        (ranks[part >> 32] + kind) << 32 | part & _LOW
        for kind, tally in enumerate(tallies)
        for part in tally.take()
    ]
    postings = np.empty(sum(map(len, parts)), np.int64)
    end = 0
    while parts:  # Unlike `concatenate`, this never holds them twice.
        start, end = end, end + len(parts[-1])
        postings[start:end] = parts.pop()
    postings.sort()
    starts = postings.searchsorted(np.arange(len(order) * len(tallies) + 1, dtype=np.int64) << 32)
    for first in range(0, len(starts) - 1, size * len(tallies)):
        bounds = starts[first : first + size * len(tallies) + 1]
        group = postings[bounds[0] : bounds[-1]]
        yield np.diff(bounds).tolist(), _planes(group, bounds[:: len(tallies)] - bounds[0])


def _planes(postings: Numbers, bounds: Numbers) -> bytes:
    lengths = np.diff(bounds)
    places = np.arange(len(postings)) + np.repeat(3 * bounds[:-1], lengths)
    steps, planes = np.repeat(lengths, lengths), np.empty(4 * len(postings), np.uint8)
    for plane in range(4):
        planes[places + plane * steps] = (postings >> 8 * plane).astype(np.uint8)
    return planes.tobytes()
