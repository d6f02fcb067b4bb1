"""The rows of one Excel sheet, as the sheet shows them."""

from bisect import bisect_left, bisect_right
from datetime import date, datetime, time, timedelta
from html import escape
from typing import Any

from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape

from web_to_skill.convert.html.cells import REPEATED_CHARS
from web_to_skill.convert.markup import link
from web_to_skill.convert.sheets.cells import Row, cell_html, check_size
from web_to_skill.convert.sheets.excel_fonts import with_tags
from web_to_skill.convert.sheets.excel_layout import Layout
from web_to_skill.convert.sheets.number_formats import show_number, show_text
from web_to_skill.model.unread import UnreadParts

# A file names these formats only by number, and each reader sees them in their own locale. They
# are written here so that no day can be taken for a month. Those from 27 are East Asian.
_LOCAL_FORMATS = {
    14: "yyyy-mm-dd",
    22: "yyyy-mm-dd h:mm",
    **dict.fromkeys((27, 36, 50, 52, 57), "yyyy年m月"),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), "m月d日"),
    30: "yyyy-mm-dd",
    31: "yyyy年m月d日",
    **dict.fromkeys((32, 34, 55), "h:mm"),
    **dict.fromkeys((33, 35, 56), "h:mm:ss"),
}


class RowReader:
    """Reads the sheets of one workbook, and counts their rows and cells against the limits."""

    def __init__(self, epoch: datetime, unread: UnreadParts, reads_fonts: bool) -> None:
        self._epoch, self._unread, self._reads_fonts = epoch, unread, reads_fonts
        self._rows = self._cells = 0

    def visible_rows(self, sheet: Any, layout: Layout) -> list[Row]:
        """Return the rows of one of openpyxl's read-only sheets."""
        rows = self._all_rows(sheet, layout)
        where = f"sheet {sheet.title}"
        for number, column in layout.uncalculated:
            if number not in layout.hidden_rows and column not in layout.hidden_columns:
                what = "a formula with no saved result"
                step = f"formulas in {where} (open the file in Excel, and save it)"
                mark = self._unread.mark("unresolved_reference", what, step)
                rows.setdefault(number, Row({})).cells[column] = escape(mark)
        used_columns = set[int]().union(*(row.cells for row in rows.values()))
        hidden_columns = layout.hidden_columns & used_columns
        self._unread.add("hidden_part", f"rows of {where}", len(layout.hidden_rows & rows.keys()))
        self._unread.add("hidden_part", f"columns of {where}", len(hidden_columns))
        self._spread_merged_cells(rows, layout, sorted(used_columns))
        visible: list[Row] = []
        last = 0
        for number in sorted(rows):
            if number > last + 1:
                visible.append(Row({}))
            last, row = number, rows[number]
            if hidden_columns:
                _drop_columns(row, hidden_columns)
            if number not in layout.hidden_rows:
                visible.append(row)
        return visible

    def _all_rows(self, sheet: Any, layout: Layout) -> dict[int, Row]:
        sheet.reset_dimensions()  # Some programs state a wrong size.
        rows = {}
        for number, cells in enumerate(sheet.iter_rows(), 1):
            filled = [cell for cell in cells if cell.value is not None]
            shown = {cell.column: html for cell in filled if (html := self._html(cell))}
            if not shown:
                continue
            for column, html in shown.items() if layout.links else ():
                shown[column] = link(layout.links.get((number, column), ""), html)
            rows[number] = Row(shown, is_bold=all(cell.font.b for cell in filled))
            self._rows += 1
            self._count_cells(len(shown))
        return rows

    def _html(self, cell: Any) -> str:
        html = cell_html(self._text(cell))
        return with_tags(html, cell.font) if self._reads_fonts else html

    def _text(self, cell: Any) -> str:
        value = cell.value
        code = _LOCAL_FORMATS.get(cell.style_array.numFmtId) or cell.number_format
        if isinstance(value, str) and value.startswith("=DISPIMG("):  # WPS's picture in a cell.
            return self._unread.mark_picture("")
        if isinstance(value, str):
            return show_text(unescape(value) if "_x" in value else value, code)
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, date | time | timedelta):
            value = to_excel(value, self._epoch)  # type: ignore[no-untyped-call]
        return show_number(value, code, self._epoch)

    def _spread_merged_cells(self, rows: dict[int, Row], layout: Layout, used: list[int]) -> None:
        """Put each merged cell in all the rows and columns that it covers and that have text."""
        numbers = sorted(rows)
        for area in layout.merged:
            html = rows[area.min_row].cells.get(area.min_col) if area.min_row in rows else None
            if not html:
                continue
            columns = used[bisect_left(used, area.min_col) : bisect_right(used, area.max_col)]
            covered = numbers[
                bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)
            ]
            self._count_cells(len(covered) * len(columns) - 1)
            repeated = html if len(html) <= REPEATED_CHARS else "(same)"
            for number in covered:
                row = rows[number]
                row.cells.update(dict.fromkeys(columns, repeated))
                row.from_left |= frozenset(columns[1:])
                if number > area.min_row:
                    row.from_above |= frozenset(columns)
            rows[area.min_row].cells[area.min_col] = html

    def _count_cells(self, cells: int) -> None:
        self._cells += cells
        check_size(self._rows, self._cells)


def _drop_columns(row: Row, hidden: set[int]) -> None:
    row.cells = {column: html for column, html in row.cells.items() if column not in hidden}
    # A merged cell whose first column is hidden now starts in its first visible one.
    row.from_left = frozenset(
        column
        for left, column in zip(sorted(row.cells), sorted(row.cells)[1:], strict=False)
        if column in row.from_left and row.cells[column] in (row.cells[left], "(same)")
    )
