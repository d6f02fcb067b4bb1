"""Write the bands that name tables alike, however they were drawn or tagged.

A band is its table's header, since a search result that shows only some rows repeats that. If
the table has a header of its own, the band is a line above it.
"""

from collections.abc import Iterator
from copy import copy

from web_to_skill.convert.pdf.records import Block, Box, Cell, Line, Table
from web_to_skill.convert.pdf.tables.cells import Row, is_bold
from web_to_skill.convert.pdf.tables.sections import names_columns


def with_bands_alike(blocks: list[Block]) -> list[Block]:
    """Return the blocks, with a table for each band and the rows that it names."""
    tables = (block.lines[0] for block in blocks if isinstance(block.lines[0], Table))
    sizes = {table.rows[0][0].lines[0].size for table in tables if _band_numbers(table)}
    alike: list[Block] = []
    for block in blocks:
        table = block.lines[0]
        if not isinstance(table, Table):
            alike.append(block)
            continue
        if alike and _is_loose_band(alike[-1], table, sizes):
            table = _with_rows(table, [_band(alike.pop().lines, table), *table.rows])
        alike += _parts(table, block.page)
    return alike


def _is_loose_band(block: Block, table: Table, sizes: set[float]) -> bool:
    """Return whether a line just over a table with no header is set like the bands of others."""
    if block.kind != "paragraph" or len(block.lines) > 1 or table.has_head or table.caption:
        return False
    line = block.lines[0]
    is_just_over = line.page == table.page and 0 < table.top - line.y < line.size
    return is_just_over and line.bold and line.size in sizes and not _is_band(table.rows[0])


def _band(lines: list[Line], table: Table) -> Row:
    width = sum(cell.columns for cell in table.rows[0])
    return [Cell(lines, Box(table.x0, lines[0].top, table.x1, table.top), width)]


def _parts(table: Table, page: int) -> Iterator[Block]:
    starts = _band_numbers(table)
    if not starts:
        yield Block("table", [table], page)
        return
    if table.caption:
        yield Block("paragraph", table.caption, page)
    for start, end in zip(starts, [*starts[1:], len(table.rows)], strict=True):
        rows = table.rows[start:end]
        if len(rows) == 1 or _has_header(rows[1:]):
            yield Block("paragraph", rows.pop(0)[0].lines, page)
        if rows:
            yield Block("table", [_with_rows(table, rows)], page)


def _band_numbers(table: Table) -> list[int]:
    """Return the numbers of the rows that each start a table. The first row is one, or none is."""
    rows = table.rows
    if not _is_band(rows[0]) or len(rows[-1]) < 2:
        return []
    if _has_header(rows[1:]):  # Later bands only name groups of rows under this header.
        return [0]
    width = rows[0][0].columns
    return [n for n, row in enumerate(rows) if _is_band(row) and row[0].columns == width]


def _is_band(row: Row) -> bool:
    is_one_cell = len(row) == 1 and row[0].columns > 1 and row[0].rows == 1
    return is_one_cell and bool(row[0].lines) and is_bold(row)


def _has_header(rows: list[Row]) -> bool:
    return len(rows) > 1 and len(rows[0]) > 1 and names_columns(rows[0], rows[1])


def _with_rows(table: Table, rows: list[Row]) -> Table:
    part = copy(table)
    part.rows, part.caption, part.has_head = rows, [], True
    return part
