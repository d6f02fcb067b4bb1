"""Tables whose tags give the rows and the cells, but not the columns.

Chromium leaves out empty cells, Word those that are not on this page, and Excel lists them out
of order. So the columns are taken from where the cells stand.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from statistics import median

from web_to_skill.convert.pdf.records import Box, Cell, Line, Table, Word
from web_to_skill.convert.pdf.tables.cells import (
    MAX_PLACES,
    Row,
    edges_between,
    is_bold,
    table_of_cells,
)
from web_to_skill.convert.pdf.tables.columns import baselines
from web_to_skill.convert.pdf.tables.sections import sections
from web_to_skill.convert.pdf.tables.spans import Place

_Extent = tuple[float, float]


def tables_of_rows(tagged: list[list[list[Word]]]) -> list[Table]:
    """Return the tables that rows of cells make, or none if the cells keep to no columns."""
    rows = [
        sorted((_cell(words) for words in row if words), key=lambda cell: cell.box.x0)
        for row in tagged
        if any(row)
    ]
    if len(rows) < 2 or len(rows) * max(map(len, rows)) > MAX_PLACES:
        return []
    is_title = partial(_is_title, usual_size=median(row[0].lines[0].size for row in rows))
    tables = [_table(part, is_title) for part in sections(rows, is_title)]
    return [table for table in tables if table] if all(tables) else []


def _cell(words: list[Word]) -> Cell:
    lines = baselines(words)
    return Cell([Line(words)], Box.around(lines))


def _table(rows: list[Row], is_title: Callable[[Row], bool]) -> Table | None:
    columns = _columns([row for row in rows if not is_title(row)])
    if len(columns) < 2:
        return None
    held: dict[Place, list[Word]] = {}
    owners: dict[Place, Place] = {}
    for number, row in enumerate(rows):
        spans = [range(len(columns))] if is_title(row) else _spans(row, columns)
        if not spans:
            return None
        for cell, span in zip(row, spans, strict=True):
            held[number, span[0]] = cell.words
            owners.update({(number, column): (number, span[0]) for column in span})
    boxes = [Box.around(cell.box for cell in row) for row in rows]
    whole = Box.around(boxes)
    xs = edges_between(columns, whole.x0, whole.x1)
    ys = edges_between([(box.top, box.bottom) for box in boxes], whole.top, whole.bottom)
    if xs != sorted(set(xs)) or ys != sorted(set(ys)):
        return None
    return table_of_cells([word for words in held.values() for word in words], held, xs, ys, owners)


def _is_title(row: Row, usual_size: float) -> bool:
    return len(row) == 1 and (is_bold(row) or row[0].lines[0].size > 1.15 * usual_size)


def _columns(rows: list[Row]) -> list[_Extent]:
    """Return where the text of each column starts and ends. The fullest rows show that best."""
    columns: list[_Extent] = []
    for row in sorted(rows, key=len, reverse=True):
        met: defaultdict[int, list[Box]] = defaultdict(list)
        for place, cell in enumerate(row):
            under = _under(cell.box, columns)
            if len(under) == 1:
                met[under[0]].append(cell.box)
            elif not under:
                # A long text may be cut off by the next cell, and is still all in the file.
                end = min([cell.box.x1, *(after.box.x0 for after in row[place + 1 :])])
                columns.append((cell.box.x0, end))
        for column, (box, *others) in met.items():
            if not others:
                columns[column] = min(columns[column][0], box.x0), max(columns[column][1], box.x1)
    return sorted(columns)


def _under(box: Box, columns: list[_Extent]) -> list[int]:
    return [n for n, (x0, x1) in enumerate(columns) if x0 < box.x1 and box.x0 < x1]


def _spans(row: Row, columns: list[_Extent]) -> list[range]:
    """Return the columns of each cell, or nothing if two cells stand in the same one."""
    spans: list[range] = []
    limit = len(columns)
    for cell in reversed(row):
        under = [column for column in _under(cell.box, columns) if column < limit]
        if not under:
            return []
        spans.insert(0, range(under[0], under[-1] + 1))
        limit = under[0]
    return spans
