"""Read an index file. The project's web_to_skill/index/README.md gives its layout."""

from __future__ import annotations

import json
import re
import sys
import zlib
from array import array
from bisect import bisect_right
from collections import namedtuple

from web_to_skill.runtime.errors import Failure, WrongCall
from web_to_skill.runtime.search.sources import Sources
from web_to_skill.runtime.search.terms import Tokenizer, decode, encode, visible

TYPE_CHECKING = False  # Importing typing would cost every search several milliseconds.
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, BinaryIO, NamedTuple

    Mark = tuple[int, int, str, str]

    class IndexedPage(NamedTuple):
        """A page as it is written to the index."""

        url: str
        title: str
        place: tuple[str, ...]  # The navigation groups above the page.
        html_path: str
        html_anchor: str
        markdown: str
        marks: tuple[Mark, ...]
        # Keys and values that each result from the page shows, such as ("unconfirmed", True).
        notes: tuple[tuple[str, str | bool], ...] = ()

else:
    IndexedPage = namedtuple(
        "IndexedPage", "url title place html_path html_anchor markdown marks notes", defaults=[()]
    )

MAGIC = b"W2SINDEX"
FORMAT = 2
BLOCK_BYTES = 1 << 15
TERM_LEVEL = 7  # The level of a mark that is a definition's term, not a heading.
PAGE_LEVEL = 8  # The level of a mark that only says where a page of a PDF begins.
PAGE_ANCHOR = "page="
LEAST_CHARS, DEFAULT_CHARS = 200, 6000
_CALLOUTS = (
    "Note",
    "Tip",
    "Warning",
    "Caution",
    "Important",
    "注意",
    "提示",
    "警告",
    "小心",
    "重要",
)
_CACHED_BLOCKS, _CACHED_ENTRIES, _CACHED_WORDS = 512, 512, 100_000
_LONGEST_RECORD = 1 << 28


def _damaged() -> Failure:
    return Failure("The search index is damaged. Unpack the skill again, or build it again.")


def check_size(max_chars: int) -> None:
    """Refuse an output size that leaves no room to say how to get the rest."""
    if max_chars < LEAST_CHARS:
        raise WrongCall(f"--max-chars must be {LEAST_CHARS} or more.")


def starts_section(mark: Mark) -> bool:
    """Return whether a mark starts a section. A PDF's page or a callout's label does not."""
    return mark[1] != PAGE_LEVEL and (bool(mark[3]) or mark[2] not in _CALLOUTS)


def trail(marks: Sequence[Mark], number: int) -> list[Mark]:
    """Return a mark and the headings above it, outermost first.

    Number -1 is the top of the page.
    """
    found: list[Mark] = []
    for at in range(number, -1, -1):
        if (not found or marks[at][1] < found[-1][1]) and starts_section(marks[at]):
            found.append(marks[at])
    return found[::-1]


def section_span(entry: Entry, mark: int) -> tuple[int, int]:
    """Return the bytes at which a mark's own text starts and ends, without its subsections."""
    own = [passage for passage in entry.passages if passage[2] == mark]
    return own[0][0], own[-1][1]


def span_with_subsections(entry: Entry, mark: int) -> tuple[int, int]:
    """Return the bytes at which a section starts and ends. Mark -1 stands for the whole page."""
    marks, end = entry.marks, len(entry.marks)
    if mark >= 0:
        later = (at for at in range(mark + 1, end) if marks[at][1] <= marks[mark][1])
        end = next((at for at in later if starts_section(marks[at])), end)
    inside = [passage for passage in entry.passages if mark <= passage[2] < end]
    return inside[0][0], inside[-1][1]


def section_anchor(headings: Sequence[Mark]) -> str:
    """Return the anchor of the innermost of a trail's headings that has one."""
    return next((mark[3] for mark in reversed(headings) if mark[3]), "")


def pdf_page_anchor(entry: Entry, byte: int) -> str:
    """Return the anchor of the PDF's page that holds this byte of the Markdown."""
    return next((anchor for start, anchor in reversed(entry.pdf_pages) if start <= byte), "")


def section_url(url: str, anchor: str) -> str:
    """Return the address of a section. A hash route has used up the `#`, so it takes `id=`."""
    if not anchor:
        return url
    anchor = anchor.replace("%", "%25").replace(" ", "%20").replace("#", "%23")
    if anchor[0] in "/!":  # It would read as a route.
        anchor = f"%{ord(anchor[0]):X}{anchor[1:]}"
    if "#" not in url:
        return f"{url}#{anchor}"
    return f"{url}{'&' if '?' in url.partition('#')[2] else '?'}id={anchor}"


class Correction:
    """A correction by the skill's owner. `url` is the name by which --read finds it."""

    def __init__(self, url: str, title: str, text: str, pages: list[tuple[int, str, str]]) -> None:
        self.url, self.title, self.text = url, title, text
        self.pages = pages  # Those that it links to: the number, the URL and the link's anchor.
        self.terms: set[str] = set()  # Those of `words`, once it is read from an index.

    def words(self) -> str:
        """Return its title and text, without addresses."""
        text = decode(visible(encode(f"{self.title}\n{self.text}")))
        return re.sub(r"https?://[!-~]+|\]\([^\s()]*\)", " ", text)


class Entry:
    """What the index holds on a page, apart from its Markdown, which starts at `text_at`."""

    def __init__(self, record: list[Any], text_at: int) -> None:
        self.url: str = record[0]
        self.title: str = record[1]
        self.place: list[str] = record[2]
        self.html_path: str = record[3]
        self.html_anchor: str = record[4]
        self.marks: list[Mark] = record[5]
        # Start and end in bytes, mark number, and the text that completes a cut table or fence.
        self.passages: list[tuple[int, int, int, str, str]] = record[6]
        # Where in the Markdown's bytes each page of a PDF begins, and its anchor.
        self.pdf_pages: list[tuple[int, str]] = record[7] if len(record) > 7 else []
        self.notes: dict[str, str | bool] = record[8] if len(record) > 8 else {}
        self.text_at = text_at
        self.source = ""


class TermTable:
    """Terms, each with the passages and pages that have it."""

    def __init__(self, index: Index, table: dict[str, Any]) -> None:
        self._index = index
        self._firsts: list[str] = table["first_terms"]
        self._starts: list[int] = table["groups"]
        self._groups: dict[int, Any] = {}

    def lookup(self, term: str) -> tuple[int, int, int]:
        """Return where a term's postings start, and how many passages and pages hold it."""
        number = bisect_right(self._firsts, term) - 1
        if number >= 0:
            if number not in self._groups:
                self._groups[number] = self._index.json(*self._starts[number : number + 2])
            start, terms, counts = self._groups[number]
            if term in terms:
                at = 2 * terms.index(term)
                return start + 4 * sum(counts[:at]), counts[at], counts[at + 1]
        return 0, 0, 0

    def postings(self, term: str) -> tuple[array[int], array[int]]:
        """Return a term's passages and pages, ascending: each is a number * 256 + a strength."""
        start, passages, pages = self.lookup(term)
        both = self._index.numbers(start, start + 4 * (passages + pages))
        return both[:passages], both[passages:]


class Index:
    """An open index. Only the blocks that a call needs are read."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._blocks: dict[int, bytes] = {}
        self._folding: dict[int, str] | None = None
        self._corrections: list[Correction] | None = None
        self._numbers: dict[str, int] = {}
        self._entries: dict[int, Entry] = {}
        self._tokenizer = Tokenizer(self.folding)
        file.seek(0)
        header = file.read(12)
        if header[:8] != MAGIC:
            raise Failure("This is not a search index. Name a skill's references/search.idx.")
        size = file.seek(0, 2)
        if size < 36:
            raise _damaged()
        version = int.from_bytes(header[8:], "little")
        if not 1 <= version <= FORMAT:
            raise Failure(
                f"The search index has format {version}, and this program reads up to {FORMAT}. "
                "Use the skill's own scripts/search_index.py, or upgrade web-to-skill."
            )
        file.seek(size - 24)
        table_at, root_at, root_end = _little_endian("Q", file.read(24))
        if table_at >= size - 24 or (size - table_at) % 8:
            raise _damaged()
        file.seek(table_at)
        self._block_starts = _little_endian("Q", file.read(size - 24 - table_at))
        self._size = size
        self._root = root = self.json(root_at, root_end)
        try:
            # Those beside the table of synonyms: format 1's, or one that a check tries out.
            self.aliases: list[list[str]] = root.get("aliases", [])
            self.passage_count: int = root["passage_count"]
            self.mean_page_size: float = root["mean_page_size"]
            self.page_sizes = self.numbers(*root["page_sizes"])
            self.first_passages = self.numbers(*root["first_passages"])
            self._page_starts = _little_endian("Q", self.span(*root["page_starts"]))
            self.terms = TermTable(self, root)
            self.sources = Sources(root.get("sources", []), self.first_passages)
            self.days: Sequence[int] = self.numbers(*root.get("days", (0, 0)))
        except (KeyError, TypeError, ValueError):
            raise _damaged() from None

    def file_content(self) -> bytes:
        """Return the whole file, from which another process can open the same index."""
        self._file.seek(0)
        return self._file.read()

    def urls(self) -> list[str]:
        """Return every page's URL, in the order written."""
        return list(self.json(*self._root["urls"]))

    def page(self, url: str) -> IndexedPage | None:
        """Return the page written under exactly this URL."""
        if not self._numbers:
            self._numbers = {url: number for number, url in enumerate(self.urls())}
        number = self._numbers.get(url)
        if number is None:
            return None
        entry = self.entry(number)
        markdown = decode(self.markdown(number))
        marks = tuple((at, level, title, anchor) for at, level, title, anchor in entry.marks)
        place, notes = tuple(entry.place), tuple(entry.notes.items())
        return IndexedPage(
            url, entry.title, place, entry.html_path, entry.html_anchor, markdown, marks, notes
        )

    def markdown(self, number: int) -> bytes:
        return self.span(*self._page_starts[2 * number + 1 : 2 * number + 3])

    def entry(self, number: int) -> Entry:
        if number not in self._entries:
            if len(self._entries) >= _CACHED_ENTRIES:
                self._entries.clear()
            start, text_at = self._page_starts[2 * number : 2 * number + 2]
            self._entries[number] = Entry(self.json(start, text_at), text_at)
            self._entries[number].source = self.sources.label_of(number)
        return self._entries[number]

    def tokenizer(self) -> Tokenizer:
        """Return the tokenizer. It remembers words from one question to the next."""
        if len(self._tokenizer) > _CACHED_WORDS:
            self._tokenizer.clear()
        return self._tokenizer

    def corrections(self, source: str | None = None) -> list[Correction]:
        """Return the owner's corrections. With `source`, not those for other sources' pages."""
        if self._corrections is None:
            self._corrections = []
            where = self._root.get("corrections")
            for *fields, terms in self.json(*where) if where else ():
                self._corrections.append(Correction(*fields))
                self._corrections[-1].terms = set(terms.split())
        if source is None or not self._corrections:
            return self._corrections
        searched = set(self.sources.pages(source))
        return [
            each
            for each in self._corrections
            if not each.pages or any(page in searched for page, _, _ in each.pages)
        ]

    def outline(self) -> list[list[str]]:
        """Return the title and URL of a page from each main part of the site."""
        return list(self.json(*self._root["outline"]))

    def words(self, initial: str) -> list[str]:
        """Return the site's plain words that start with a letter."""
        where = self._root["words"].get(initial)
        return self.span(*where).decode().split() if where else []

    def table(self, name: str) -> str:
        """Return one of the root's texts; empty if the index is too old to have it."""
        return decode(self.span(*self._root.get(name, (0, 0))))

    def folding(self) -> dict[int, str]:
        """Return the simplified form of each traditional character, as `str.translate` takes it."""
        if self._folding is None:
            pairs = self.table("folding")
            self._folding = {ord(pairs[at]): pairs[at + 1] for at in range(0, len(pairs), 2)}
        return self._folding

    def page_of(self, passage: int) -> int:
        return bisect_right(self.first_passages, passage) - 1

    def span(self, start: int, end: int) -> bytes:
        """Return a range of the uncompressed stream."""
        if start == end:
            return b""
        first, last = start // BLOCK_BYTES, (end - 1) // BLOCK_BYTES
        if not 0 < end - start <= _LONGEST_RECORD or last + 1 >= len(self._block_starts):
            raise _damaged()
        skip = start % BLOCK_BYTES
        return b"".join(map(self._block, range(first, last + 1)))[skip : skip + end - start]

    def _block(self, number: int) -> bytes:
        if number not in self._blocks:
            if len(self._blocks) >= _CACHED_BLOCKS:
                self._blocks.clear()
            start, end = self._block_starts[number : number + 2]
            if not start < end <= min(self._size, start + 2 * BLOCK_BYTES):
                raise _damaged()
            self._file.seek(start)
            inflater = zlib.decompressobj()
            try:
                block = inflater.decompress(self._file.read(end - start), BLOCK_BYTES + 1)
            except zlib.error:
                raise _damaged() from None
            if not inflater.eof:
                raise _damaged()
            self._blocks[number] = block
        return self._blocks[number]

    def json(self, start: int, end: int) -> Any:
        try:
            return json.loads(decode(self.span(start, end)))
        except ValueError:
            raise _damaged() from None

    def numbers(self, start: int, end: int) -> array[int]:
        planes = self.span(start, end)
        count, joined = len(planes) // 4, bytearray(len(planes))
        for plane in range(4):
            joined[plane::4] = planes[plane * count : (plane + 1) * count]
        return _little_endian("I", joined)


def _little_endian(kind: str, raw: bytes | bytearray) -> array[int]:
    numbers = array(kind, raw)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
