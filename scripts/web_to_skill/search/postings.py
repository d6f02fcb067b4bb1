"""Which terms each passage and page has, and how strongly: the costly half of indexing."""

from __future__ import annotations

import re
from array import array
from collections import Counter, defaultdict
from functools import lru_cache, partial
from typing import NamedTuple

from web_to_skill.search.index import TERM_LEVEL, IndexedPage
from web_to_skill.search.passages import Passage
from web_to_skill.search.terms import Tokenizer, definition_term, encode, visible

_HEADING_CHARS = 200  # A heading counts in each passage below it, so a runaway one is cut.
_TITLE_REPEATS = 4
_MOST_REPEATS = 31
_LINK_TEXT = re.compile(rb"\[([^\[\]\n]*)\]\(")
_CHANGELOG = re.compile(
    r"change ?log|release.?notes?|\breleases\b|what.?s.?new"
    r"|(doc\w*|version|revision|release).history"
    r"|\brelease.\d|(更新|变更|升级|发布|版本)(日志|记录|历史|说明|动态)",
    re.IGNORECASE,
)


class CutPage(NamedTuple):
    number: int
    first_passage: int
    page: IndexedPage
    passages: list[Passage]


class Postings(NamedTuple):
    """Of some pages. Each posting is a 32-bit number; bytes cross to another process quickly."""

    in_passages: dict[str, bytes]
    in_pages: dict[str, bytes]
    page_sizes: list[int]
    words: set[bytes]  # For near spellings.


def postings_of(pages: list[CutPage]) -> Postings:
    counter = _Counter()
    sizes = [counter.add(*page) for page in pages]
    in_passages, in_pages = (
        {term: numbers.tobytes() for term, numbers in found.items()}
        for found in (counter.in_passages, counter.in_pages)
    )
    plain = (word.rstrip(b".").lower() for word in counter.tokenize)
    words = {word for word in plain if word.isalpha() and 3 < len(word) < 30}
    return Postings(in_passages, in_pages, sizes, words)


@lru_cache(maxsize=4096)
def _strengths(size: int, worth: float) -> list[int]:
    """BM25's factor, as a byte, for each count of a term in a passage of `size` hundred bytes."""
    damping = 1.5 * (0.3 + 0.7 * size / 7)
    # In steps of 8, which ranks as well and compresses better.
    return [(round(31 * worth * n / (n + damping)) or 1) * 8 for n in range(_MOST_REPEATS + 1)]


def _worth(markdown: bytes, text: bytes) -> float:
    """Less than 1 for a list of links, which names topics without saying anything of them."""
    if len(markdown) == len(text):
        return 1
    share = sum(map(len, _LINK_TEXT.findall(markdown))) / len(
        text.translate(None, b" \n-*[]|") or b" "
    )
    return 1 if share < 0.5 else 0.75 if share < 0.75 else 0.5


def _defined(level: int, title: str, anchor: str) -> set[str]:
    """The terms for the names that a mark defines: `Box.open(mode)` has `Box.open` and `open`."""
    words = title[:_HEADING_CHARS].partition("(")[0].split()
    if not words or (level < TERM_LEVEL and len(words) > 1):
        return set()
    names = [words[-1].rstrip(",").lstrip("*")]
    if level == TERM_LEVEL and anchor.endswith(f".{names[0].rpartition('.')[2]}"):
        names.append(anchor[:_HEADING_CHARS])  # Generators put the qualified name there.
    parts = [name.split(".") for name in names if name.isascii()]
    return {definition_term(".".join(each[at:])) for each in parts for at in range(len(each))}


class _Counter:
    def __init__(self) -> None:
        self.tokenize = Tokenizer()
        self.in_passages: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
        self.in_pages: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))

    def add(self, page_number: int, first: int, page: IndexedPage, passages: list[Passage]) -> int:
        """Count a page's terms, and give the size of its text."""
        markdown = encode(page.markdown)
        title = self.tokenize(encode(page.title[:_HEADING_CHARS]))
        headings = self._headings(page)
        # A changelog names every feature, but the feature's own page is the better answer.
        page_worth = 0.7 if _CHANGELOG.search(" / ".join((*page.place, page.title))) else 1
        page_terms = title * _TITLE_REPEATS + self.tokenize(encode(" ".join(page.place)))
        in_passages, size, next_mark = self.in_passages, 0, 0
        for number, passage in enumerate(passages, first):
            source = encode(passage.lead) + markdown[passage.start : passage.end]
            text = visible(source)
            terms = self.tokenize(text)
            page_terms += terms
            size += len(text)
            strengths = _strengths(len(text) // 100, page_worth * _worth(source, text))
            base, most = number << 8, strengths[-1]
            for term, count in Counter(terms + title + headings[passage.mark]).items():
                in_passages[term].append(
                    base + (strengths[count] if count < _MOST_REPEATS else most)
                )
            marks, next_mark = page.marks[next_mark : passage.mark + 1], passage.mark + 1
            for term in {term for mark in marks for term in _defined(*mark[1:])}:
                in_passages[term].append(base + most)
        base = page_number << 8
        for term, count in Counter(page_terms).items():
            self.in_pages[term].append(base + (count if count < 255 else 255))
        return size

    def _headings(self, page: IndexedPage) -> list[list[str]]:
        """The terms of each mark and the headings above it; last, none, for the page's top."""
        above: list[tuple[int, list[str]]] = []
        found = []
        for _, level, title, _ in page.marks:
            while above and above[-1][0] >= level:
                above.pop()
            own = [] if title == page.title else self.tokenize(encode(title[:_HEADING_CHARS]))
            above.append((level, (above[-1][1] if above else []) + own))
            found.append(above[-1][1])
        return [*found, []]
