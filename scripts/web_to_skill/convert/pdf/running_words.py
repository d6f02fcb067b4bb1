"""Keep the words of running headers and footers once. They may be a document's only title."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from web_to_skill.convert.pdf.lines import split_at_gaps
from web_to_skill.convert.pdf.outline import letters, spellings
from web_to_skill.convert.pdf.records import Line, Page, Tag, characters_in

RUNNING = Tag("Running")  # Marks the words that are kept, and stand outside the flow of the text.
PAGE_NUMBER = re.compile(
    r"[-–—\[ ]*(?:page |第 ?)?(\d{1,4}|[ivx]{1,6})(?: ?页)?[-–—\] ]*"
    r"(?:(?:of|/|[,，]? ?共) ?\d+ ?页?)?",
    re.I,
)
NUMBER_IN_MARGIN = re.compile(
    r"^\W*(?:\d{1,4}|[ivx]{1,6})\b|\b(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?\W*$"
    r"|(?:page|第) ?\d+",
    re.I,
)
PRINTED_BY_BROWSER = re.compile(r"^(?:https?|file)://\S+ +\d+/\d+$|^[\d/.-]{6,10},? .{0,3}\d+:\d\d")

_HEADING = Tag("H")
_ROMAN = re.compile(r"^[ivx]{1,6}\b|\b[ivx]{1,6}$")
_LARGE = 1.1
_PAGES_BACK = 4


class Band(NamedTuple):
    """The running lines at one height, which have been taken out of their pages."""

    at_top: bool
    rows: list[tuple[Page, list[Line]]]


class _Part(NamedTuple):
    """Some words of a running line that stand apart from its others."""

    page: Page
    line: Line
    key: str  # What stays the same from page to page.


def restore_running_words(bands: list[Band], pages: list[Page], body_size: float) -> None:
    """Put back words where they first stand, unless the text has them. Titles become headings."""
    seen: set[str] = set()
    kept: list[tuple[bool, _Part]] = []
    for band in bands:
        parts = list(_parts(band))
        places = {(part.page.number, part.key) for part in parts}
        starts = [part for part in parts if (part.page.number - 1, part.key) not in places]
        quoted = {part.key for part in starts if is_in_the_text(part.line, part.page, pages)}
        starts = [part for part in starts if part.key not in quoted]
        lasting = [part for part in starts if (part.page.number + 1, part.key) in places]
        names_sections = any(_follows(*pair, places) for pair in pairwise(lasting))
        for part in starts:
            is_title = band.at_top and (names_sections or part.line.size >= _LARGE * body_size)
            if is_title or part.key not in seen:
                seen.add(part.key)
                for word in part.line.words:
                    word.tag = _HEADING if is_title else RUNNING
                kept.append((band.at_top, part))
    # The outermost bands come first, and must end up outermost on their pages.
    for at_top, part in reversed(kept):
        part.page.lines.insert(0 if at_top else len(part.page.lines), part.line)
        part.page.source_characters += characters_in([part.line])


def is_in_the_text(part: Line, page: Page, pages: list[Page]) -> bool:
    """Return whether words only repeat a title from this page or one before, as in a manual."""
    title = spellings(NUMBER_IN_MARGIN.sub("", part.text).strip())
    near = pages[max(page.number - _PAGES_BACK, 0) : page.number + 1]
    others = (line for other in near for line in other.lines if part.words[0] not in line.words)
    text = letters("".join(line.text for line in others if line.size > part.size / _LARGE))
    return not title or any(spelling in text for spelling in title)


def parts_of(lines: list[Line]) -> list[Line]:
    """Return what stands on the left, in the middle and on the right of a running line."""
    return [Line(words) for line in lines for words in split_at_gaps(line, 2)]


def _parts(band: Band) -> Iterator[_Part]:
    """Yield the parts that say something, without page numbers and what a browser has printed."""
    found = [
        (page, part)
        for page, lines in band.rows
        if not PRINTED_BY_BROWSER.fullmatch(" ".join(line.text for line in lines))
        for part in parts_of(lines)
        if not PRINTED_BY_BROWSER.search(part.text)
    ]
    texts = Counter(part.text for _, part in found)
    counting = Counter(way for page, part in found for way in _ways_to_count(part.text, page))
    for page, part in found:
        if texts[part.text] > max(1, len(band.rows) / 2):
            yield _Part(page, part, letters(part.text))
        elif any(map(str.isalpha, part.text)) and not PAGE_NUMBER.fullmatch(part.text):
            # A number that does not count up with the pages, such as a year, says something.
            rests = [way[1] for way in _ways_to_count(part.text, page) if counting[way] > 1]
            yield _Part(page, part, min(rests, default=letters(_ROMAN.sub("", part.text))))


def _ways_to_count(text: str, page: Page) -> set[tuple[int, str]]:
    """Return, for each number in a text, its distance from the page's number, and the rest."""
    return {
        (int(number[0]) - page.number, letters(text[: number.start()] + text[number.end() :]))
        for number in re.finditer(r"\d{1,4}", text)
    }


def _follows(part: _Part, later: _Part, places: set[tuple[int, str]]) -> bool:
    """Return whether other words have taken the place of a part by a later page."""
    return later.key != part.key and (later.page.number, part.key) not in places
