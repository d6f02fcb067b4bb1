"""Which terms each passage and page has, and how strongly."""

from array import array
from collections.abc import Iterator

import numpy as np

from web_to_skill.index.counted import CountedPage
from web_to_skill.index.numbering import MOST_REPEATS, Numbering
from web_to_skill.index.tally import Numbers, Tally, in_groups

_GROUP_TERMS = 128
_SATURATION = 0.6  # Low: that a passage has each term tells more than how often it has one.


class Postings:
    """For each term, the passages and pages that hold it."""

    def __init__(self) -> None:
        self._numbering = Numbering()
        self._sizes, self._worths = array("I"), array("d")  # Of each passage.
        self._passages = Tally(self._in_passage)
        self._pages = Tally(lambda _, counts: np.minimum(counts, 255))

    def add(self, page: CountedPage) -> None:
        numbered = self._numbering(page)
        for terms, size, worth in numbered.passages:
            self._sizes.append(size)
            self._worths.append(worth)
            self._passages.add(terms)
        self._pages.add(numbered.whole)

    def plain_words(self) -> list[bytes]:
        return sorted(self._numbering.plain_words())

    def groups(self) -> Iterator[tuple[list[str], list[int], bytes]]:
        """Yield the terms in order, some at a time, with their counts and postings."""
        terms = self._numbering.terms()
        order = sorted(range(len(terms)), key=terms.__getitem__)
        found = in_groups((self._passages, self._pages), order, _GROUP_TERMS)
        for first, group in zip(range(0, len(order), _GROUP_TERMS), found, strict=True):
            yield [terms[term] for term in order[first : first + _GROUP_TERMS]], *group

    def _in_passage(self, passages: Numbers, counts: Numbers) -> Numbers:
        """Return BM25's factor, in steps of 8, which ranks as well and compresses better."""
        damping = _SATURATION * (0.3 + 0.7 * (np.asarray(self._sizes)[passages] // 100) / 7)
        counts = np.minimum(counts, MOST_REPEATS)
        factor = 31 * np.asarray(self._worths)[passages] * counts / (counts + damping)
        steps: Numbers = np.maximum(factor.round(), 1).astype(np.int64)
        return steps * 8
