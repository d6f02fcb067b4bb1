"""Give a table the rows that stand under it after a blank row, such as its total.

Excel tags such rows as another table, and they often lie outside the rules or the shading.
"""

from web_to_skill.convert.pdf.amounts import is_amount
from web_to_skill.convert.pdf.lines import split_at_gaps
from web_to_skill.convert.pdf.records import Box, Cell, Line, Table
from web_to_skill.convert.pdf.tables.cells import by_place, edges_of, filled, is_bold, rebuilt
from web_to_skill.convert.pdf.tables.columns import index_in

_REACH = 3.2  # In ems, from one baseline to the next: two rows.
_GAP = 1  # In ems.

_Texts = list[list[Line]]  # The lines of each cell of a row.


def with_rows_below(lines: list[Line]) -> list[Line]:
    """Return a page's lines, with each row that goes on with a table moved into that table."""
    tables = sorted((line for line in lines if isinstance(line, Table)), key=lambda t: t.top)
    for table in tables:
        while table in lines and (below := _next_below(table, lines)):
            longer = _extended(table, below)
            if not longer:
                break
            lines = [longer if line is table else line for line in lines if line is not below]
            table = longer
    return lines


def _next_below(table: Table, lines: list[Line]) -> Line | None:
    """Return the nearest text under a table, if no more than a blank row lies between them."""
    last = max(word.y for word in table.words)
    under = (n for n in lines if n.top > last and n.x0 < table.x1 and table.x0 < n.x1)
    below = min(under, key=lambda line: line.top, default=None)
    if below and min(word.y for word in below.words) - last < _REACH * table.size:
        return below if below.size < 1.15 * table.size else None
    return None


def _extended(table: Table, below: Line) -> Table | None:
    """Return the table with more rows, or None if one of them does not fit its columns."""
    if isinstance(below, Table) and _has_own_head(below):
        return None
    xs, top = edges_of(table), table.bottom
    cells = [cell for row in table.rows for cell in row]
    for texts in _rows_of(below):
        columns = _columns_of(texts, table, xs)
        if not columns:
            return None
        bottom = max(top + 1, *(line.bottom for text in texts for line in text))
        for column, text in zip(columns, texts, strict=True):
            cells.append(Cell(text, Box(xs[column], top, xs[column + 1], bottom)))
        top = bottom
    longer = rebuilt(cells)
    longer.caption, longer.has_marked_head = table.caption, table.has_marked_head
    return longer


def _has_own_head(table: Table) -> bool:
    is_stressed = is_bold(table.rows[0]) and not is_bold(table.rows[-1])
    return bool(table.caption) or table.has_marked_head or is_stressed


def _rows_of(below: Line) -> list[_Texts]:
    if isinstance(below, Table):
        return [[cell.lines for cell in filled(row)] for row in below.rows]
    return [[[Line(words)] for words in split_at_gaps(below, _GAP)]]


def _columns_of(texts: _Texts, table: Table, xs: list[float]) -> list[int]:
    """Return the column of each text, if they are a name and amounts that line up with others."""
    if len(texts) < 2 or is_amount(texts[0][0].text):
        return []
    columns = [index_in(xs, text[0].words[0].middle[0]) for text in texts]
    if columns != sorted(set(columns)):
        return []
    rows = by_place(table.rows)
    for place, (column, text) in enumerate(zip(columns, texts, strict=True)):
        above = [line for row in rows for cell in row[column : column + 1] for line in cell.lines]
        if place:
            above = [line for line in above if is_amount(line.text) and is_amount(text[0].text)]
        if not any(_lines_up(line, text[0]) for line in above):
            return []
    return columns


def _lines_up(line: Line, other: Line) -> bool:
    left, right = line.x0 - other.x0, line.x1 - other.x1
    return min(abs(left), abs(right), abs(left + right)) < 0.2 * line.size
