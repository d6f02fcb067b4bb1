"""Tell two tables that stand side by side from one table with an empty column in it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from web_to_skill.convert.sheets.cells import Row

# Each gap that is tried costs a pass over the sheet. A very long sheet is an export of one table.
_MOST_GAPS, _MOST_ROWS = 20, 5_000
_LEAST_ROWS, _LEAST_ROWS_ALONE = 3, 2


def one_below_another(rows: list[Row]) -> Iterator[list[Row]]:
    """Yield the rows of each part of a sheet, from left to right. Most sheets are one part."""
    columns = sorted(set[int]().union(*(row.cells for row in rows)))
    gaps = [right for left, right in pairwise(columns) if right > left + 1]
    for first in gaps[:_MOST_GAPS] if len(rows) <= _MOST_ROWS else ():
        left = [_with_columns(row, range(first)) for row in rows]
        right = [_with_columns(row, range(first, columns[-1] + 1)) for row in rows]
        if _are_two_tables(left, right):
            yield left
            rows = right
    yield rows


def _with_columns(row: Row, columns: range) -> Row:
    cells = {column: html for column, html in row.cells.items() if column in columns}
    # A title that is merged across both sides stays with the left one.
    own = cells.keys() - row.from_left
    cells = {column: html for column, html in cells.items() if own and column >= min(own)}
    return replace(row, cells=cells, from_left=row.from_left.intersection(cells))


def _are_two_tables(left: list[Row], right: list[Row]) -> bool:
    """Return whether the right side cannot be further columns of the left side's rows.

    That is so if both have the same header, or if the right side goes on after the left has ended.
    """
    on_left, on_right = (
        [number for number, row in enumerate(side) if len(row.cells) - len(row.from_left) > 1]
        for side in (left, right)
    )
    if not (on_left and on_right):
        return False
    if on_left[0] == on_right[0] and left[on_left[0]].own_cells == right[on_left[0]].own_cells:
        return True
    alone = [number for number in on_right if number > on_left[0] and not left[number].cells]
    return (
        len(on_left) >= _LEAST_ROWS and len(alone) >= _LEAST_ROWS_ALONE and alone[0] > on_left[-1]
    )
