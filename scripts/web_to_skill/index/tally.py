"""Count and sort postings, a whole array at a time. A term is known here only by its number."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Packed = NDArray[np.uint32]
Strength = Callable[[Numbers, Numbers], Numbers]
"""From some units' numbers and a term's count in each, its strengths there: 1 to 255."""

_WAITING_BYTES = 1 << 21
_LOW = (1 << 32) - 1


class _Batch(NamedTuple):
    """The postings of a run of units, sorted by term."""

    terms: Packed  # Ascending.
    lengths: Packed  # How many of the postings are each one's.
    postings: Packed


class Tally:
    """How strongly each term stands in each of a series of units: passages, or pages."""

    def __init__(self, strength: Strength) -> None:
        self.units = 0
        self._strength = strength
        self._waiting: list[bytes] = []
        self._waiting_bytes = 0
        self._counted: list[_Batch] = []

    def add(self, terms: bytes) -> None:
        """Count the next unit's terms. Each is given as four bytes, the lowest first."""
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
        postings = pairs & _LOW | self._strength((pairs & _LOW) >> 8, counts)
        terms = pairs >> 32
        firsts = np.flatnonzero(np.diff(terms, prepend=-1))
        batch = terms[firsts], np.diff(firsts, append=len(terms)), postings
        self._counted.append(_Batch(*(part.astype(np.uint32) for part in batch)))
        self._waiting, self._waiting_bytes = [], 0

    def totals(self, terms: int) -> Numbers:
        """Return how many units hold each of so many terms."""
        self._count()
        totals = np.zeros(terms, np.int64)
        for batch in self._counted:
            totals[batch.terms] += batch.lengths
        return totals

    def empty_into(self, postings: Packed, places: Numbers) -> None:
        """Put each term's postings, ascending, from its place on."""
        while self._counted:
            batch = self._counted.pop(0)
            lengths = batch.lengths.astype(np.int64)
            shifts = places[batch.terms] - (lengths.cumsum() - lengths)
            postings[np.arange(len(batch.postings)) + np.repeat(shifts, lengths)] = batch.postings
            places[batch.terms] += lengths


def in_groups(
    tallies: Sequence[Tally], order: list[int], size: int
) -> Iterator[tuple[list[int], bytes]]:
    """Yield the counts in each tally, and the postings, of each `size` terms of `order`."""
    kinds, ordered = len(tallies), np.array(order, np.int64)
    counts = np.stack([tally.totals(len(order))[ordered] for tally in tallies], axis=1).ravel()
    starts, ranks = np.append(0, counts.cumsum()), ordered.argsort()
    postings = np.empty(starts[-1], np.uint32)
    for kind, tally in enumerate(tallies):
        tally.empty_into(postings, starts[ranks * kinds + kind])
    for first in range(0, len(counts), size * kinds):
        bounds = starts[first : first + size * kinds + 1]
        group = postings[bounds[0] : bounds[-1]]
        yield np.diff(bounds).tolist(), _planes(group, bounds[::kinds] - bounds[0])


def _planes(postings: Packed, bounds: Numbers) -> bytes:
    """Return the planes of each run between two bounds. README.md says what planes are."""
    lengths = np.diff(bounds)
    places = np.arange(len(postings)) + np.repeat(3 * bounds[:-1], lengths)
    steps, planes = np.repeat(lengths, lengths), np.empty(4 * len(postings), np.uint8)
    for plane in range(4):
        planes[places + plane * steps] = (postings >> 8 * plane).astype(np.uint8)
    return planes.tobytes()
