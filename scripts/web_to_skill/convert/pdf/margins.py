"""Drop running headers, footers, page numbers and watermarks."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from web_to_skill.convert.pdf.outline import letters
from web_to_skill.convert.pdf.records import Line, Page, Table
from web_to_skill.convert.pdf.running_words import (
    NUMBER_IN_MARGIN,
    PAGE_NUMBER,
    PRINTED_BY_BROWSER,
    Band,
    is_in_the_text,
    parts_of,
    restore_running_words,
)

_MARGIN = 0.2  # The share of a page's height in which they are looked for.
_ROWS = 3
_EDGE = 26
_ROMAN = {  # A preface's page numbers.
    "x" * tens + ones: 10 * tens + worth
    for tens in range(4)
    for worth, ones in enumerate(("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"))
}


class _Row(NamedTuple):
    """The lines on one baseline at the top or the foot of a page."""

    page: Page
    lines: list[Line]
    text: str
    size: float
    depth: float  # How far its baseline is from the edge of the paper.
    apart: bool  # Whether more than a line's room lies between it and the rest.

    def without_page_number(self) -> str:
        """Return its letters and digits, less a number at either end or after "page"."""
        return letters(NUMBER_IN_MARGIN.sub("", self.text))

    def signs(self) -> Iterator[str | int]:
        """Yield what a running line would share with those of other pages."""
        if not self.lines[0].words[0].font.monospaced:  # Listings repeat their lines.
            yield self.text
        for number in re.findall(r"(?<![\d.])\d{1,4}(?![\d.])", self.text):
            yield int(number) - self.page.number
        words = self.text.split()
        for numeral in {*words[:1], *words[-1:]} & _ROMAN.keys():
            yield _ROMAN[numeral] - self.page.number


def drop_spilled_lines(pages: list[Page]) -> None:
    """Drop the second copy of a cell's text, which Excel paints off the left of the next page."""
    for before, page in pairwise(pages):
        if outside := [line for line in page.lines if line.x0 < page.box.x0]:
            page.leave_out(
                line
                for line in outside
                if any(abs(n.y - line.y) < 1 and n.text.endswith(line.text) for n in before.lines)
            )


def drop_running_lines(pages: list[Page], body_size: float) -> None:
    """Drop the lines at a height where most pages repeat words or count up, but for one copy."""
    dropped: list[Band] = []
    for at_top in (True, False):
        for _ in range(_ROWS):
            bands: defaultdict[int, list[_Row]] = defaultdict(list)
            for page in pages:
                if row := _outer_row(page, at_top):
                    height = round(row.depth)
                    near = (other for other in (height - 1, height + 1) if other in bands)
                    bands[next(near, height)].append(row)
            depths = sorted(height for height, rows in bands.items() for _ in rows)
            running = [
                _running(rows, pages, body_size)
                for height, rows in bands.items()
                # A margin is where few other pages have text.
                if len(rows) > 0.45 * bisect_right(depths, height + 0.8 * body_size)
            ]
            if not any(running):
                break
            for rows in running:
                dropped.append(Band(at_top, [(row.page, row.lines) for row in rows]))
                for row in rows:
                    row.page.leave_out(row.lines)
    restore_running_words(dropped, pages, body_size)


def drop_watermarks(pages: list[Page], body_size: float) -> None:
    """Drop very large words that stand in the same place on nearly every page."""
    large = [
        (page, line)
        for page in pages
        for line in page.lines
        # At the top of the page, they are a title.
        if line.size > 2.5 * body_size and line.y > page.box.top + _MARGIN * page.box.height
    ]
    counts = Counter((line.text, round(line.y)) for _, line in large)
    gone = {
        line for _, line in large if counts[line.text, round(line.y)] > max(2, 0.8 * len(pages))
    }
    for page in pages:
        page.leave_out(gone.intersection(page.lines))


def drop_slanted_repeats(pages: list[Page]) -> None:
    """Keep only the first of a slanted text that stands many times, as a tiled watermark does."""
    counts = Counter(line.text for page in pages for line in page.slanted_lines)
    firsts = {line.text: line for page in pages[::-1] for line in page.slanted_lines[::-1]}
    for page in pages:
        page.slanted_lines = [
            line
            for line in page.slanted_lines
            if counts[line.text] < 3 or firsts[line.text] is line
        ]


def without_chapter_word(lines: list[Line]) -> list[Line]:
    """Drop the words "CHAPTER" and "TWELVE" that Sphinx sets above a chapter's title."""
    opening = " ".join(line.text for line in lines[:2])
    return (
        lines[2:]
        if re.fullmatch("CHAPTER [A-Z-]{3,13}", opening) and lines[0].text == "CHAPTER"
        else lines
    )


def _outer_row(page: Page, at_top: bool) -> _Row | None:
    sign = 1 if at_top else -1
    ordered = sorted(page.lines, key=lambda line: sign * (line.top if at_top else line.bottom))
    if not ordered or isinstance(outer := ordered[0], Table):
        return None
    depth = outer.y - page.box.top if at_top else page.box.bottom - outer.y
    if depth > _MARGIN * page.box.height:
        return None
    lines = [
        n for n in ordered if abs(n.y - outer.y) < 0.5 * outer.size and not isinstance(n, Table)
    ]
    rest = ordered[len(lines) :]
    room = (rest[0].top - outer.bottom if at_top else outer.top - rest[0].bottom) if rest else depth
    text = " ".join(line.text for line in sorted(lines, key=lambda line: line.x0))
    return _Row(page, lines, text, outer.size, depth, room > 0.9 * outer.size)


def _running(rows: list[_Row], pages: list[Page], body_size: float) -> list[_Row]:
    """Return those of the rows at one height that repeat, and so are no part of the text."""
    counts = Counter(sign for row in rows for sign in set(row.signs()))
    most_pages = max(2, 0.6 * len(pages))
    # Headings that open pages repeat and count up too, but they are larger.
    small = [row for row in rows if row.size < 1.12 * body_size or counts[row.text] > most_pages]
    shared = [row for row in small if any(counts[sign] > 1 for sign in row.signs())]
    stand_apart = sum(row.apart for row in shared) > 0.6 * len(shared)
    if len(shared) >= max(2, 0.6 * len(rows)) and (stand_apart or len(shared) > most_pages):
        rests = Counter(row.without_page_number() for row in rows)
        return [
            row
            for row in (small if len(shared) > 2 else shared)
            if rests[row.without_page_number()] > 1
            or row.size > 1.05 * body_size  # A slide's title, which others around it repeat.
            or _quotes_the_text(row, pages)
        ]
    # On a single page nothing repeats, but a browser prints its date and address at the very edge.
    if len(pages) == 1 and rows[0].depth < _EDGE and PRINTED_BY_BROWSER.search(rows[0].text):
        return rows
    numbers = [row for row in rows if row.apart and PAGE_NUMBER.fullmatch(row.text)]
    if len(numbers) <= 0.5 * len(rows):
        return []
    return [row for row in numbers if row.size < 1.3 * body_size]


def _quotes_the_text(row: _Row, pages: list[Page]) -> bool:
    """Return whether a row only repeats titles from this page or those before, as in a manual."""
    if all(line.role == "Artifact" for line in row.lines):
        return True
    return all(is_in_the_text(part, row.page, pages) for part in parts_of(row.lines))
