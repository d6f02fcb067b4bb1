"""Tables that have both level and upright rules."""

from collections import defaultdict
from itertools import pairwise

from web_to_skill.convert.pdf.code import is_code
from web_to_skill.convert.pdf.markers import is_marker
from web_to_skill.convert.pdf.records import Line, Table, Word
from web_to_skill.convert.pdf.tables.cells import MAX_PLACES, make_table
from web_to_skill.convert.pdf.tables.columns import column_edges, index_in, phrases_of
from web_to_skill.convert.pdf.tables.free_words import FreeWords
from web_to_skill.convert.pdf.tables.grids import Grid, distinct
from web_to_skill.convert.pdf.tables.rows import row_edges
from web_to_skill.convert.pdf.tables.spans import Borders

_LIST_ROWS = 4  # A frame with no inner upright rule is a table if it has this many short rows.


def ruled_table(grid: Grid, free: FreeWords) -> Table | None:
    """Return the table that a grid holds, or None if its rules do not show the columns."""
    box = grid.box
    words = free.within(box)
    xs = distinct([box.x0, box.x1, *(rule.x0 for rule in grid.upright)])
    ys = distinct([box.top, box.bottom, *(rule.top for rule in grid.level)])
    if len(xs) < 2 or len(ys) < 2 or len(xs) * len(ys) > MAX_PLACES or not words:
        return None
    if len(xs) == 2:
        return _framed_list(words, xs, ys)
    if _are_most_rows_open(grid, xs, ys):
        return None  # The text must show the columns.
    if sum(rule.width for rule in grid.level) < 0.5 * len(ys) * box.width:
        return None  # Most rules are those of a smaller table, which touches a frame.
    unruled = _unruled_columns(words, xs)
    xs = sorted([*xs, *unruled])
    rows = _rows(words, xs, ys)
    if len(xs) * len(rows) > MAX_PLACES:
        return None
    borders = Borders(xs, rows, phrases_of(words))
    borders.join_unruled_columns(grid.upright, unruled)
    borders.join_unruled_rows(grid.level, only_empty=len(rows) > len(ys))
    return make_table(words, xs, rows, borders.owners())


def _are_most_rows_open(grid: Grid, xs: list[float], ys: list[float]) -> bool:
    """Return whether most rows lack upright rules. In a form, each part has its own columns."""
    inner = [rule for rule in grid.upright if xs[1] <= rule.x0 < xs[-1]]
    if sum(rule.height for rule in inner) >= 0.3 * (len(xs) - 2) * (ys[-1] - ys[0]):
        return False
    divided = (
        bottom - top
        for top, bottom in pairwise(ys)
        if any(rule.top < (top + bottom) / 2 < rule.bottom for rule in inner)
    )
    return sum(divided) < 0.5 * (ys[-1] - ys[0])


def _framed_list(words: list[Word], xs: list[float], ys: list[float]) -> Table | None:
    phrases = phrases_of(words)
    filled = {index_in(ys, word.middle[1]) for word in words}
    is_list = len(filled) >= _LIST_ROWS and len(phrases) <= 2 * len(filled)
    if not is_list or column_edges(phrases) or is_code(Line(words)):
        return None
    return make_table(words, xs, row_edges(words, xs, ys), {})


def _unruled_columns(words: list[Word], xs: list[float]) -> list[float]:
    """Return further column edges, where nearly every line between two rules has a wide gap."""
    by_column: defaultdict[int, list[Word]] = defaultdict(list)
    for word in words:
        by_column[index_in(xs, word.middle[0])].append(word)
    edges = []
    for column, own in by_column.items():
        phrases = phrases_of(own)
        divided = [row for row in phrases if len(row) > 1 and not is_marker(row[0].text)]
        if len(divided) > max(1, 0.6 * len(phrases)) and not is_code(Line(own)):
            edges += [x for x in column_edges(phrases) if xs[column] < x < xs[column + 1]]
    return edges


def _rows(words: list[Word], xs: list[float], ys: list[float]) -> list[float]:
    """Return the rules' edges, or those of the text if the rules only set off groups of rows."""
    rows = row_edges(words, xs, ys)
    signs = (len(rows) > 2 * len(ys), len(xs) > 3)  # Many rows, and more than two columns.
    if all(signs) or len(rows) == len(ys):
        return rows
    # A few lines may be one row's wrapped text, and two columns may be two lists. Either leaves
    # some cells empty.
    table = make_table(words, xs, rows, {}) if any(signs) else None
    is_full = table and all(cell.lines for row in table.rows[1:] for cell in row)
    return rows if is_full else row_edges(words, xs, ys, only_sure=True)
