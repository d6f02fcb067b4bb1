"""The pages' saved text, compressed so that a browser unpacks only the page that is opened."""

from base64 import b64encode
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from zlib_ng import zlib_ng

from web_to_skill.runtime.search.index import Index

_BLOCK_BYTES = 256_000
_THREADS = 2


@dataclass
class Texts:
    """The pages' text in compressed blocks, and each page's place in them.

    A place is a block's number, the text's start and end in it, and the page's whole size.
    """

    most_bytes: int | None  # Of one page, if some had to be cut.
    blocks: list[str] = field(default_factory=list)  # Deflated, in Base64.
    places: dict[str, tuple[int, int, int, int]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(map(len, self.blocks))

    @property
    def cut(self) -> int:
        """Return how many pages are there only in part."""
        return sum(end - start < size for _, start, end, size in self.places.values())


def packed_texts(index: Index, room: float) -> Texts:
    """Pack every page whole if that fits in `room` bytes; else cut the longest to one length."""
    texts, sizes = _pack(index, None, room), list[int]()
    while texts.size > room:
        sizes = sizes or sorted(len(text) for _, text in _pages(index))
        taken = sum(e - s for block, s, e, _ in texts.places.values() if block < len(texts.blocks))
        texts = _pack(index, fair_share(sizes, int(0.95 * room * taken / texts.size)), room)
    return texts


def fair_share(sizes: list[int], total: int) -> int:
    """Return the greatest length to cut these ascending sizes at, so that they fit `total`.

    >>> fair_share([10, 100, 500], 110)
    50
    """
    for number, size in enumerate(sizes):
        if size > (share := total // (len(sizes) - number)):
            return share
        total -= size
    return sizes[-1]


def _pages(index: Index) -> Iterator[tuple[str, bytes]]:
    for page in filter(None, map(index.page, index.urls())):
        yield page.url, page.markdown.encode(errors="replace")


def _pack(index: Index, most_bytes: int | None, room: float) -> Texts:
    """Compress the pages into blocks, and stop once they have gone past `room`."""
    texts, waiting = Texts(most_bytes), deque[Future[str]]()
    with ThreadPoolExecutor(_THREADS) as pool:
        for block in _blocks(index, texts):
            waiting.append(pool.submit(_deflated, block))
            if len(waiting) > 2 * _THREADS:
                texts.blocks.append(waiting.popleft().result())
            if texts.size > room:
                break
        texts.blocks += (block.result() for block in waiting)
    return texts


def _blocks(index: Index, texts: Texts) -> Iterator[bytearray]:
    """Yield the pages' text in blocks, and note each page's place in `texts`."""
    number, block = 0, bytearray()
    for url, text in _pages(index):
        if len(block) > _BLOCK_BYTES:
            yield block
            number, block = number + 1, bytearray()
        start = len(block)
        block += text[: texts.most_bytes]
        texts.places[url] = (number, start, len(block), len(text))
    yield block


def _deflated(block: bytearray) -> str:
    return b64encode(zlib_ng.compress(block, 2)).decode()
