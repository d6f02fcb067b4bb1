"""Write an index file. README.md in this folder gives its layout."""

import json
import struct
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, groupby, starmap
from typing import BinaryIO, NamedTuple

from zlib_ng import zlib_ng

from web_to_skill.index.abbreviations import Abbreviations
from web_to_skill.index.counted import CountedPage, counted
from web_to_skill.index.folding import folding, pairs_for
from web_to_skill.index.passages import cut, pdf_pages
from web_to_skill.processes.workers import feed_worker
from web_to_skill.runtime.search.index import BLOCK_BYTES, FORMAT, MAGIC, Correction, IndexedPage
from web_to_skill.runtime.search.synonyms import synonym_table
from web_to_skill.runtime.search.terms import Tokenizer, encode

Sources = Sequence[tuple[str, int, int, bool]]
"""As `runtime.search.sources` reads them."""

_BATCH_BYTES = 8 * BLOCK_BYTES
_THREADS = 6  # Each waits for the GIL after every block, so one alone would fall behind.
_OUTLINE_PAGES = 12
_PAGES_BYTES = 300_000


class _Group(NamedTuple):
    """Some terms in order, with their counts and postings."""

    terms: list[str]
    counts: list[int]
    postings: bytes


class _Words(NamedTuple):
    """The pages' plain words, in order."""

    words: list[bytes]


def write_index(
    documents: Iterable[IndexedPage],
    aliases: Sequence[Sequence[str]],
    out: BinaryIO,
    sources: Sources = (),
    days: Sequence[int] = (),
    corrections: Iterable[Correction] = (),
    meanwhile: Callable[[], None] = lambda: None,
) -> None:
    """Index the pages and store them in `out`. The same input gives the same bytes.

    `days` has the day on which each page was last checked, counted from 1970.
    `corrections` is read after the last page.
    `meanwhile` is other work, which is done while a second process finishes the postings.
    """
    with ThreadPoolExecutor(_THREADS) as pool:
        builder = _Builder(_Stream(out, pool), days)
        with feed_worker(_count_terms, _batches(map(builder.add, documents))) as found:
            meanwhile()
            builder.add_terms(found)
        builder.finish(aliases, sources, corrections)


def _count_terms(batches: Iterable[list[CountedPage]]) -> Iterator[_Group | _Words]:
    """Count the terms of all pages, and then yield their postings and the pages' words."""
    from web_to_skill.index.postings import Postings  # Only the process that counts needs NumPy.

    postings = Postings()
    for page in chain.from_iterable(batches):
        postings.add(page)
    yield from starmap(_Group, postings.groups())
    yield _Words(postings.plain_words())


def _batches(pages: Iterable[CountedPage]) -> Iterator[list[CountedPage]]:
    """Group the pages, since each message to another process has a cost of its own."""
    batch: list[CountedPage] = []
    size = 0
    for page in pages:
        batch.append(page)
        if (size := size + page.size) > _PAGES_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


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
        return self.put(_json(value))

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


def _json(value: object) -> bytes:
    return encode(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def _planes(numbers: Sequence[int]) -> bytes:
    """Return all the numbers' lowest bytes, then the next, and so on. This compresses well."""
    packed = struct.pack(f"<{len(numbers)}I", *numbers)
    return b"".join(packed[plane::4] for plane in range(4))


def _compress(batch: bytearray) -> list[bytes]:
    starts = range(0, len(batch), BLOCK_BYTES)
    return [zlib_ng.compress(batch[start : start + BLOCK_BYTES], 4) for start in starts]


class _Builder:
    """Writes the pages as they come, and the tables after them."""

    def __init__(self, stream: _Stream, days: Sequence[int]) -> None:
        self._stream, self._days = stream, array("I", days)
        self._page_sizes = array("I")
        self._abbreviations = Abbreviations()
        self._urls: list[str] = []
        self._page_starts: list[int] = []
        self._first_passages = array("I", [0])
        self._outline: dict[str, tuple[str, str]] = {}
        self._pages_end = 0
        self._first_terms: list[str] = []  # Of each group.
        self._groups: list[bytes] = []
        self._characters: list[str] = []  # The terms that are one character long.
        self._words: list[bytes] = []

    def add(self, page: IndexedPage) -> CountedPage:
        passages = list(cut(page.markdown, page.marks))
        page_starts = pdf_pages(page.markdown, page.marks)
        record = [*page[:5], page.marks, passages, page_starts, dict(page.notes)]
        self._page_starts += self._stream.put_json(record)
        self._abbreviations.add(page.markdown)
        _, self._pages_end = self._stream.put(markdown := encode(page.markdown))
        self._urls.append(page.url)
        self._first_passages.append(self._first_passages[-1] + len(passages))
        if len(self._outline) < _OUTLINE_PAGES:
            part = page.place[0] if page.place else page.title
            self._outline.setdefault(part, (part, page.url))
        parts = counted(page, markdown, passages)
        self._page_sizes.append(parts.size)
        return parts

    def add_terms(self, found: Iterable[_Group | _Words]) -> None:
        """Write the postings, and keep what the tables need to know of the terms."""
        for part in found:
            if isinstance(part, _Words):
                self._words = part.words
                continue
            start, _ = self._stream.put(part.postings)
            self._groups.append(_json([start, part.terms, part.counts]))
            self._first_terms.append(part.terms[0])
            self._characters += (term for term in part.terms if len(term) == 1)

    def finish(
        self,
        aliases: Sequence[Sequence[str]],
        sources: Sources,
        corrections: Iterable[Correction],
    ) -> None:
        stream = self._stream
        starts = [*self._page_starts, self._pages_end]
        sizes, tokenize = self._page_sizes, Tokenizer(folding)
        groups = [*aliases, *self._abbreviations.groups()]
        synonyms = synonym_table(groups, lambda phrase: tokenize(encode(phrase)))
        group_starts = [*(stream.put(group)[0] for group in self._groups), stream.at]
        corrected = [
            [each.url, each.title, each.text, each.pages, " ".join(tokenize(encode(each.words())))]
            for each in corrections
        ]
        all_terms = [*self._characters, *synonyms, *"".join(str(each[-1]) for each in corrected)]
        stream.close(
            {
                "first_terms": self._first_terms,
                "groups": group_starts,
                "folding": stream.put(encode(pairs_for(all_terms))),
                "words": {
                    chr(initial): stream.put(b" ".join(group))
                    for initial, group in groupby(self._words, lambda word: word[0])
                },
                "sources": sources,
                "corrections": stream.put_json(corrected),
                "urls": stream.put_json(self._urls),
                "outline": stream.put_json(list(self._outline.values())),
                "page_starts": stream.put(struct.pack(f"<{len(starts)}Q", *starts)),
                "page_sizes": stream.put(_planes(sizes)),
                "days": stream.put(_planes(self._days)),
                "first_passages": stream.put(_planes(self._first_passages)),
                "passage_count": self._first_passages[-1],
                "mean_page_size": sum(sizes) // max(len(self._urls), 1) + 1,
                "synonyms": stream.put(encode(synonyms)),
            }
        )
