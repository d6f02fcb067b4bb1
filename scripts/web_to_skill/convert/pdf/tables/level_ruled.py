"""Tables that have rules or shading only between their rows."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from web_to_skill.convert.pdf.amounts import is_amount
from web_to_skill.convert.pdf.code import is_code
from web_to_skill.convert.pdf.records import Box, Line, Table, Word
from web_to_skill.convert.pdf.tables.cells import MAX_PLACES, make_table
from web_to_skill.convert.pdf.tables.columns import baselines, column_edges, gutters, phrases_of
from web_to_skill.convert.pdf.tables.free_words import FreeWords
from web_to_skill.convert.pdf.tables.grids import NEAR, distinct
from web_to_skill.convert.pdf.tables.rows import row_edges
from web_to_skill.convert.pdf.tables.spans import Borders

_LONGEST_CELL = 20  # In ems. Two columns of prose between a header and a footer are wider.

_Run = tuple[list[float], list[Word]]  # The heights of some rules, and the words between them.


def level_ruled_tables(stack: list[Box], level: list[Box], free: FreeWords) -> list[Table]:
    """Return the tables between rules of one width. `level` has all the page's level rules."""
    x0, x1 = stack[0].x0, stack[0].x1
    tables = []
    for ys, words in list(_runs(stack, free)):
        if not (words := free.remaining(words)):
            continue
        ys, words = _with_outer_rows(ys, words, stack[0], free)
        bands = [free.within(Box(x0, top, x1, bottom)) for top, bottom in pairwise(ys)]
        if _is_table([band for band in bands if band]):
            box = Box(x0, ys[0], x1, ys[-1])
            if table := table_from_text(words, box, ys, _short_rules(box, ys, level, words)):
                free.take(table.words)
                tables.append(table)
    return tables


def table_from_text(
    words: list[Word], box: Box, ys: list[float], short_rules: list[Box]
) -> Table | None:
    """Return a table whose columns, and any rows that `ys` lacks, show only by its text."""
    phrases = phrases_of(words)
    edges = [x for x in column_edges(phrases) if box.x0 < x < box.x1]
    if not edges or len(edges) * len(phrases) > MAX_PLACES:
        return None
    xs = [box.x0, *edges, box.x1]
    # A rule that leaves out only the first columns divides rows that share their first cells.
    floors = [r for r in short_rules if r.x1 > xs[-2] + NEAR and r.width > 0.5 * box.width]
    rows = row_edges(words, xs, distinct([*ys, *(rule.top for rule in floors)]))
    # A header over several columns is a row of its own.
    for above, below in pairwise(phrases):
        is_header = len(above) < len(below) and any(p.x0 < x < p.x1 for p in above for x in edges)
        if is_header and not any(above[0].y < y < below[0].y for y in rows):
            rows.append((above[0].bottom + below[0].top) / 2)
    rows = distinct([*rows, *(rule.top for rule in short_rules)])
    borders = Borders(xs, rows, phrases)
    borders.join_crossed(edges)
    for rule in short_rules:
        borders.join_underlined(rule)
    borders.join_unruled_rows(floors, only_empty=True)
    return make_table(words, xs, rows, borders.owners())


def _runs(stack: list[Box], free: FreeWords) -> Iterator[_Run]:
    """Yield each run of neighbouring bands whose text keeps to the same columns."""
    ys: list[float] = []
    words: list[Word] = []
    for above, below in pairwise(stack):
        band = Box(stack[0].x0, above.top + 0.01, stack[0].x1, below.top)
        own = free.within(band)
        if ys and not own and band.height < 3 * words[0].size:  # A double rule, or an empty row.
            ys.append(below.top)
            continue
        is_row = (
            bool(own) and not _is_no_row(own, band) and not _is_between_tables(own, words, band)
        )
        if is_row and ys and _share_columns(words, own):
            ys.append(below.top)
            words += own
            continue
        if ys:
            yield ys, words
        ys, words = ([above.top, below.top], own) if is_row and _is_divided(own) else ([], [])
    if ys:
        yield ys, words


def _is_divided(words: list[Word]) -> bool:
    return bool(gutters(words) or (not is_code(Line(words)) and column_edges(phrases_of(words))))


def _share_columns(words: list[Word], more: list[Word]) -> bool:
    return bool(gutters(words + more) or (gutters(more) and _is_divided(words + more))) or (
        len(baselines(more)) > 2 and _is_divided(more) and _is_divided(words + more)
    )


def _is_table(bands: list[list[Word]]) -> bool:
    divided = [band for band in bands if _is_divided(band)]
    if all(is_code(Line(band)) for band in divided):
        return False
    if len(divided) > 1:
        return True
    # With no other rule to go by, a bold header must name the columns.
    header, *rows = phrases_of([word for band in bands for word in band])
    is_header = len(header) > 1 and all(name.bold and not is_amount(name.text) for name in header)
    is_short = all(cell.x1 - cell.x0 < _LONGEST_CELL * cell.size for row in rows for cell in row)
    return is_header and is_short and len(rows) > 1


def _is_between_tables(words: list[Word], before: list[Word], band: Box) -> bool:
    """Return whether a band starts with a heading or a sentence, set well apart from any row."""
    first, *rest = phrases_of(words)
    if not before or len(first) > 1:
        return False
    line = first[0]
    if line.size > 1.15 * median(word.size for word in before) and rest:
        return True
    is_apart = bool(rest) and rest[-1][0].top - line.bottom > line.size
    return is_apart and line.x0 < band.x0 + line.size and line.top - band.top > 1.2 * line.size


def _is_no_row(words: list[Word], band: Box) -> bool:
    """Return whether a band's text runs past its rules, has a large blank, or is prose."""
    size = max(word.size for word in words)
    heights = sorted({band.top, band.bottom, *(word.y for word in words)})
    return (
        min(word.x0 for word in words) < band.x0 - size
        or max(word.x1 for word in words) > band.x1 + 3 * size
        or any(below - above > 3 * size for above, below in pairwise(heights))
        or any(
            row[0].x0 < band.x0 + size and row[0].x1 > band.x1 - 0.25 * band.width
            for row in phrases_of(words)
        )
    )


def _with_outer_rows(ys: list[float], words: list[Word], rule: Box, free: FreeWords) -> _Run:
    """Add the rows outside the rules, as where only the header or the rows' borders are ruled."""
    heights = [b - a for a, b in pairwise(ys) if b - a > words[0].size]
    height, columns = min(heights, default=0), len(gutters(words))

    def is_row(more: list[Word]) -> bool:
        return bool(more and gutters(more)) and len(gutters(words + more)) >= max(columns, 1)

    above = free.within(Box(rule.x0, ys[0] - height, rule.x1, ys[0] - 0.01))
    if is_row(above):
        ys, words = [ys[0] - height, *ys], above + words
    while is_row(below := free.within(Box(rule.x0, ys[-1] + 0.01, rule.x1, ys[-1] + height))):
        ys, words = [*ys, ys[-1] + height], words + below
        if len(heights) > 2:  # Each row has its rule, so only the last can lack one.
            break
    return distinct(ys), words


def _short_rules(box: Box, ys: list[float], level: list[Box], words: list[Word]) -> list[Box]:
    """Return the rules within a table that run under only some columns, and underline no word."""
    inside = (
        rule
        for rule in level
        if box.top < rule.top < box.bottom
        and box.x0 - NEAR < rule.x0
        and rule.x1 < box.x1 + NEAR
        and rule.width > 3 * words[0].size
        and all(abs(rule.top - y) > NEAR for y in ys)
    )
    return [rule for rule in inside if not any(_touches(rule, word) for word in words)]


def _touches(rule: Box, word: Word) -> bool:
    is_level = word.y - word.size < rule.top < word.y + 0.25 * word.size
    return is_level and rule.x0 < word.middle[0] < rule.x1
