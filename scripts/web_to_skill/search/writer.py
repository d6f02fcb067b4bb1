"""Write an index file. references/search.md gives its layout; `index` reads it."""

from __future__ import annotations

import json
import re
import struct
import sys
import zlib
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from itertools import groupby
from typing import BinaryIO

from web_to_skill.search.index import BLOCK_BYTES, FORMAT, MAGIC, TERM_LEVEL, IndexedPage
from web_to_skill.search.passages import cut
from web_to_skill.search.terms import Tokenizer, definition_term, encode, visible

__all__ = ["SHIPPED", "IndexedPage", "write_index"]

SHIPPED: tuple[str, ...] = (
    "__init__.py",
    "answer.py",
    "index.py",
    "query.py",
    "rank.py",
    "read.py",
    "terms.py",
)
"""The files of this package that a skill needs beside `launcher.py`."""

_GROUP_TERMS = 128
_BATCH_BYTES = 8 * BLOCK_BYTES
_THREADS = 6  # Each waits for the GIL after every block, so one alone would fall behind.
_OUTLINE_PAGES = 12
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


def write_index(
    documents: Iterable[IndexedPage], aliases: Sequence[Sequence[str]], out: BinaryIO
) -> None:
    """Index the pages and store them in `out`. The same input gives the same bytes."""
    with ThreadPoolExecutor(_THREADS) as pool:
        builder = _Builder(_Stream(out, pool))
        for page in documents:
            builder.add(page)
        builder.finish(aliases)


class _Stream:
    """One run of bytes, compressed in blocks on other threads, so that any part can be read."""

    def __init__(self, out: BinaryIO, pool: ThreadPoolExecutor) -> None:
        self.at = 0
        self._out, self._pool = out, pool
        self._waiting = bytearray()
        self._batches: deque[Future[list[bytes]]] = deque()
        header = MAGIC + struct.pack("<I", FORMAT)
        out.write(header)
        self._block_starts = [len(header)]

    def put(self, raw: bytes) -> tuple[int, int]:
        """Append bytes; return where they start and end."""
        self._waiting += raw
        while len(self._waiting) >= _BATCH_BYTES:
            self._flush(keep=4 * _THREADS)
        self.at += len(raw)
        return self.at - len(raw), self.at

    def put_json(self, value: object) -> tuple[int, int]:
        return self.put(encode(json.dumps(value, ensure_ascii=False, separators=(",", ":"))))

    def put_numbers(self, numbers: array[int]) -> tuple[int, int]:
        """Append all the lowest bytes, then the next, and so on: ascending numbers shrink so."""
        raw = numbers.tobytes()
        planes = [raw[0::4], raw[1::4], raw[2::4], raw[3::4]]
        return self.put(b"".join(planes if sys.byteorder == "little" else planes[::-1]))

    def close(self, root: object) -> None:
        where = self.put_json(root)
        self._flush(keep=0)
        table = [*self._block_starts, self._block_starts[-1], *where]
        self._out.write(struct.pack(f"<{len(table)}Q", *table))

    def _flush(self, keep: int) -> None:
        self._batches.append(self._pool.submit(_compress, self._waiting[:_BATCH_BYTES]))
        del self._waiting[:_BATCH_BYTES]
        while len(self._batches) > keep:
            for block in self._batches.popleft().result():
                self._out.write(block)
                self._block_starts.append(self._block_starts[-1] + len(block))


def _compress(batch: bytearray) -> list[bytes]:
    starts = range(0, len(batch), BLOCK_BYTES)
    return [zlib.compress(batch[start : start + BLOCK_BYTES], 6) for start in starts]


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


class _Builder:
    def __init__(self, stream: _Stream) -> None:
        self._stream = stream
        self._tokenize = Tokenizer()
        self._in_passages: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
        self._in_pages: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
        self._urls: list[str] = []
        self._page_starts: list[int] = []
        self._page_sizes = array("I")
        self._first_passages = array("I", [0])
        self._outline: dict[str, tuple[str, str]] = {}

    def add(self, page: IndexedPage) -> None:
        markdown, passages = encode(page.markdown), list(cut(page.markdown, page.marks))
        title = self._tokenize(encode(page.title[:_HEADING_CHARS]))
        headings = self._headings(page)
        # A changelog names every feature, but the feature's own page is the better answer.
        page_worth = 0.7 if _CHANGELOG.search(" / ".join((*page.place, page.title))) else 1
        page_terms = title * _TITLE_REPEATS + self._tokenize(encode(" ".join(page.place)))
        in_passages, size, next_mark = self._in_passages, 0, 0
        for number, passage in enumerate(passages, self._first_passages[-1]):
            source = encode(passage.lead) + markdown[passage.start : passage.end]
            text = visible(source)
            terms = self._tokenize(text)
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
        base = len(self._urls) << 8
        for term, count in Counter(page_terms).items():
            self._in_pages[term].append(base + (count if count < 255 else 255))
        self._page_starts += self._stream.put_json([*page[:5], page.marks, passages])
        self._stream.put(markdown)
        self._urls.append(page.url)
        self._page_sizes.append(size)
        self._first_passages.append(self._first_passages[-1] + len(passages))
        if len(self._outline) < _OUTLINE_PAGES:
            part = page.place[0] if page.place else page.title
            self._outline.setdefault(part, (part, page.url))

    def _headings(self, page: IndexedPage) -> list[list[str]]:
        """The terms of each mark and the headings above it; last, none, for the page's top."""
        above: list[tuple[int, list[str]]] = []
        found = []
        for _, level, title, _ in page.marks:
            while above and above[-1][0] >= level:
                above.pop()
            own = [] if title == page.title else self._tokenize(encode(title[:_HEADING_CHARS]))
            above.append((level, (above[-1][1] if above else []) + own))
            found.append(above[-1][1])
        return [*found, []]

    def _put_terms(self) -> dict[str, object]:
        terms, nothing = sorted(self._in_passages.keys() | self._in_pages.keys()), array("I")
        groups = []
        for first in range(0, len(terms), _GROUP_TERMS):
            names, start, counts = terms[first : first + _GROUP_TERMS], self._stream.at, []
            for term in names:
                passages = self._in_passages.pop(term, nothing)
                pages = self._in_pages.pop(term, nothing)
                self._stream.put_numbers(passages + pages)
                counts += [len(passages), len(pages)]
            groups.append((start, names, counts))
        starts = [self._stream.put_json(group)[0] for group in groups]
        return {"first_terms": terms[::_GROUP_TERMS], "groups": [*starts, self._stream.at]}

    def finish(self, aliases: Sequence[Sequence[str]]) -> None:
        stream = self._stream
        starts = [*self._page_starts, stream.at]
        plain = (word.rstrip(b".").lower() for word in self._tokenize)
        words = sorted({word for word in plain if word.isalpha() and 3 < len(word) < 30})
        stream.close(
            {
                **self._put_terms(),
                "words": {
                    chr(initial): stream.put(b" ".join(group))
                    for initial, group in groupby(words, lambda word: word[0])
                },
                "urls": stream.put_json(self._urls),
                "outline": stream.put_json(list(self._outline.values())),
                "page_starts": stream.put(struct.pack(f"<{len(starts)}Q", *starts)),
                "page_sizes": stream.put_numbers(self._page_sizes),
                "first_passages": stream.put_numbers(self._first_passages),
                "passage_count": self._first_passages[-1],
                "mean_page_size": sum(self._page_sizes) // max(len(self._urls), 1) + 1,
                "aliases": [list(group) for group in aliases],
            }
        )
