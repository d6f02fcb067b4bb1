"""Find the columns of a table from where its text stands."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import accumulate, pairwise
from typing import NamedTuple

from web_to_skill.convert.pdf.amounts import CURRENCY_SIGN
from web_to_skill.convert.pdf.lines import split_at_gaps
from web_to_skill.convert.pdf.records import Line, Word

_CELL_GAP = 0.65  # In ems. A space between words is narrower.
_CURRENCY = re.compile(CURRENCY_SIGN)
_HEADER_LINES = 2

Phrases = list[list[Line]]  # For each baseline from the top, its text in pieces from the left.


class _Gutter(NamedTuple):
    """An upright strip that fewer phrases cross than on either side of it."""

    x: float
    width: float
    crossings: int


def gutters(words: list[Word], ems: float = _CELL_GAP) -> list[float]:
    """Return the middle of each upright strip, at least so wide, that no word crosses."""
    ordered = sorted(words, key=lambda word: word.x0)
    found, reach = [], ordered[0].x1
    for word in ordered:
        if word.x0 - reach > ems * word.size:
            found.append((reach + word.x0) / 2)
        reach = max(reach, word.x1)
    return found


def baselines(words: list[Word]) -> list[Line]:
    """Return the words as lines that run across all columns, from the top down."""
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.middle[1]):
        first = rows[-1][0] if rows else None
        if not first or word.middle[1] - first.middle[1] > 0.55 * max(word.size, first.size):
            rows.append([])
        rows[-1].append(word)
    return [Line(sorted(row, key=lambda word: word.x0)) for row in rows]


def phrases_of(words: list[Word]) -> Phrases:
    """Cut each line at wide gaps, and at any space where other lines start a column."""
    rows = [split_at_gaps(line, _CELL_GAP) for line in baselines(words)]
    starts = Counter(round(2 * group[0].x0) for row in rows for group in row[1:])
    phrases = []
    for row in rows:
        groups: list[list[Word]] = []
        for group in row:
            for place, word in enumerate(group):
                if not place or (
                    word.spaced and starts[round(2 * word.x0)] > max(2, len(rows) / 2)
                ):
                    groups.append([])
                groups[-1].append(word)
        phrases.append(list(map(Line, groups)))
    return phrases


def column_edges(phrases: Phrases) -> list[float]:
    """Return where columns meet. A few phrases, such as a header over two columns, may cross."""
    found = _gutters_with_crossings(phrases)
    while found:
        columns = _columns(phrases, [gutter.x for gutter in found])
        needless = [
            gutter
            for gutter, (left, right) in zip(found, pairwise(columns), strict=True)
            if not _divides(gutter, left, right)
        ]
        if not needless:
            break
        found.remove(max(needless, key=lambda gutter: (gutter.crossings, -gutter.width)))
    return [gutter.x for gutter in found]


def _gutters_with_crossings(phrases: Phrases) -> list[_Gutter]:
    changes: Counter[float] = Counter()
    for phrase in (phrase for row in phrases for phrase in row):
        changes[phrase.x0] += 1
        changes[phrase.x1] -= 1
    xs = sorted(x for x, change in changes.items() if change)
    depths = accumulate(changes[x] for x in xs)
    return [
        _Gutter((start + end) / 2, end - start, depth)
        for (start, end), depth in zip(pairwise(xs), depths, strict=False)
        if changes[start] < 0 < changes[end] and 3 * depth <= len(phrases)
    ]


def _columns(phrases: Phrases, edges: list[float]) -> list[dict[int, Line]]:
    """Return, for each column, a phrase of each line that lies wholly within it."""
    columns: list[dict[int, Line]] = [{} for _ in range(len(edges) + 1)]
    for number, row in enumerate(phrases):
        for phrase in row:
            if (column := bisect_right(edges, phrase.x0)) == bisect_right(edges, phrase.x1):
                columns[column][number] = phrase
    return columns


def _divides(gutter: _Gutter, left: dict[int, Line], right: dict[int, Line]) -> bool:
    """Return whether the text on the two sides of a gutter makes two columns."""
    if not left or not right:
        return False
    # Spreadsheets set a currency sign at the left of its cell, far from the amount.
    texts = [phrase.text for number, phrase in left.items() if number in right]
    if texts and all(_CURRENCY.fullmatch(text) or text == "•" for text in texts):
        return False
    size = next(iter(left.values())).size
    if gutter.crossings or gutter.width < _CELL_GAP * size:
        return len(texts) >= max(2, 2 * gutter.crossings)
    # A centred header may stand clear of the short values under it.
    return bool(texts) or min(max(left), max(right)) >= _HEADER_LINES or len(left) == len(right)


def index_in(edges: list[float], value: float) -> int:
    """Return the column or row that a value falls in, or the nearest one."""
    return min(max(bisect_right(edges, value) - 1, 0), len(edges) - 2)
