"""Which parts of a page are indexed, and the weight of each."""

from typing import NamedTuple

from web_to_skill.index.passages import Passage
from web_to_skill.runtime.search.index import PAGE_LEVEL, TERM_LEVEL, IndexedPage, starts_section
from web_to_skill.runtime.search.terms import (
    definition_term,
    encode,
    heading_terms,
    link_share,
    visible,
)

_HEADING_CHARS = 200  # A heading counts in each passage below it, so a runaway one is cut.


class CountedPage(NamedTuple):
    """The parts of a page whose terms are indexed."""

    title: bytes
    place: bytes
    headings: list[tuple[int, bytes]]  # Each mark's level and title.
    passages: list[tuple[bytes, float, int, set[str]]]  # Text, worth, mark, the terms it defines.

    @property
    def size(self) -> int:
        return sum(len(passage[0]) for passage in self.passages)


def counted(page: IndexedPage, markdown: bytes, passages: list[Passage]) -> CountedPage:
    parts, next_mark = [], 0
    for passage in passages:
        source = encode(passage.lead) + markdown[passage.start : passage.end]
        text = visible(source)
        marks, next_mark = page.marks[next_mark : passage.mark + 1], passage.mark + 1
        defined = {term for mark in filter(starts_section, marks) for term in _defined(*mark[1:])}
        parts.append((text, _worth(source, text), passage.mark, defined))
    headings = [
        (mark[1], b"" if mark[2] == page.title else encode(mark[2][:_HEADING_CHARS]))
        if starts_section(mark)
        else (PAGE_LEVEL, b"")
        for mark in page.marks
    ]
    title, place = encode(page.title[:_HEADING_CHARS]), encode(" ".join(page.place))
    return CountedPage(title, place, headings, parts)


def _worth(markdown: bytes, text: bytes) -> float:
    """Return a passage's weight. A list of links only names topics, so it gets less than 1."""
    share = link_share(markdown, text)
    return 1 if share < 0.5 else 0.75 if share < 0.75 else 0.5


def _defined(level: int, title: str, anchor: str) -> set[str]:
    """Return the terms for the names that a mark defines.

    `Box.open(mode)` defines `Box.open` and `open`.
    """
    words = title[:_HEADING_CHARS].partition("(")[0].split()
    if not words or (level < TERM_LEVEL and len(words) > 1):
        return heading_terms(" ".join(words))
    names = [words[-1].rstrip(",").lstrip("*")]
    if level >= TERM_LEVEL and anchor.endswith(f".{names[0].rpartition('.')[2]}"):
        names.append(anchor[:_HEADING_CHARS])  # Generators put the qualified name there.
    parts = [name.split(".") for name in names if name.isascii()]
    return {definition_term(".".join(each[at:])) for each in parts for at in range(len(each))}
