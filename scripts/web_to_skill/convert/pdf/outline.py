"""Find the lines that the entries of a PDF's outline (its bookmarks) stand for."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from web_to_skill.convert.pdf.lines import split_at_gaps
from web_to_skill.convert.pdf.records import Block, Line, Page, Table

_MAX_ENTRIES = 50_000
_MAX_LINES = 4
_LABEL = re.compile(
    r"(?:(?:chapter|appendix|part|section|chapitre|kapitel|附 ?录) ?|第 ?)?"
    r"(?:[\d一二三四五六七八九十]+|[a-z]\b|[ivx]+\b)(?:\.\d+)*(?: ?[章节部篇]分?)?[.:、]? ?",
    re.I,
)


class Entry(NamedTuple):
    """One bookmark."""

    title: str
    level: int
    page: int


def read_outline(document: Any) -> list[Entry]:
    """Return the bookmarks that lead to a page."""
    entries = []
    for bookmark in islice(document.get_toc(), _MAX_ENTRIES):
        destination = bookmark.get_dest()
        if destination is not None and (index := destination.get_index()) is not None:
            try:
                entries.append(Entry(bookmark.get_title(), bookmark.level + 1, index + 1))
            except UnicodeDecodeError:
                continue
    return entries


def letters(text: str) -> str:
    """Return the letters and digits of a title, which all its spellings share."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def spellings(text: str) -> set[str]:
    """Return the letters of a title, with and without a number such as "Chapter 3"."""
    label = _LABEL.match(text)
    return {letters(text), letters(text[label.end() :] if label else text)} - {""}


def outline_headings(entries: Sequence[Entry], pages: list[Page]) -> Iterator[Block]:
    """Yield the heading of each bookmark whose title is found on its page."""
    indexes: dict[int, dict[str, list[list[Line]]]] = {}
    taken: set[Line] = set()
    for entry in entries:
        # A bookmark may be set just before the page break that precedes its heading.
        for page in pages[entry.page - 1 : entry.page + 1]:
            if page.number not in indexes:
                indexes = {
                    number: index for number, index in indexes.items() if number == page.number - 1
                }
                indexes[page.number] = _index(page)
            lines = page.lines
            found = [
                run
                for spelling in sorted(spellings(entry.title))
                for run in indexes[page.number].get(spelling, ())
                if taken.isdisjoint(run) and (page.number == entry.page or run[0] in lines[:2])
            ]
            if found:
                run = max(
                    found,
                    key=lambda run: (
                        run[-1].size,
                        run[-1].bold,
                        len(run),
                        run[0].text[0].isdigit(),
                    ),
                )
                taken.update(run)
                yield Block("heading", run, page.number, entry.level)
                break


def _index(page: Page) -> dict[str, list[list[Line]]]:
    """Return each run of lines that could be a heading, by its spellings."""
    index: dict[str, list[list[Line]]] = {}
    for start in range(len(page.lines)):
        run: list[Line] = []
        for line in page.lines[start : start + _MAX_LINES]:
            if isinstance(line, Table) or (run and not _may_follow(run[-1], line)):
                break
            run = [*run, line]
            found = spellings(" ".join(line.text for line in run))
            if len(run) == 1 and len(groups := split_at_gaps(line, 2)) == 2:
                found |= spellings(Line(groups[0]).text)  # A function's name, then its summary.
            for spelling in found:
                index.setdefault(spelling, []).append(run)
    return index


def _may_follow(last: Line, line: Line) -> bool:
    if is_label(last):
        return True
    return abs(line.size - last.size) < 0.2 * line.size and line.y - last.y < 2.2 * line.size


def is_label(line: Line) -> bool:
    """Return whether a line is only a heading's number, such as "Chapter 3"."""
    return bool(_LABEL.fullmatch(line.text))
