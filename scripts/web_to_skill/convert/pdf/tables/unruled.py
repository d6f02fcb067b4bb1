"""Tables with no rules. One of two columns is left as lines, since it reads well that way."""

from web_to_skill.convert.pdf.amounts import is_price
from web_to_skill.convert.pdf.code import is_code
from web_to_skill.convert.pdf.lines import split_at_gaps
from web_to_skill.convert.pdf.markers import is_marker
from web_to_skill.convert.pdf.records import Box, Line, Table
from web_to_skill.convert.pdf.tables.cells import filled
from web_to_skill.convert.pdf.tables.columns import gutters
from web_to_skill.convert.pdf.tables.level_ruled import table_from_text
from web_to_skill.convert.pdf.tables.stacked import unstacked
from web_to_skill.convert.pdf.wrapping import has_leader

_LEAST_COLUMNS = _LEAST_ROWS = 3
_GAP = 0.7  # In ems.
_MAX_LINES = 200


def with_unruled_tables(lines: list[Line]) -> list[Line]:
    """Return a page's lines, in reading order, with each run of aligned rows as a table."""
    kept: list[Line] = []
    start = 0
    while start < len(lines):
        run = _aligned(lines[start : start + _MAX_LINES]) if _is_row(lines[start]) else []
        table = _table(run) if len(run) > 1 else None
        kept += [unstacked(table)] if table else run or [lines[start]]
        start += len(run) or 1
    return kept


def _is_row(line: Line) -> bool:
    groups = split_at_gaps(line, _GAP)
    return (
        not isinstance(line, Table) and len(groups) - is_marker(groups[0][0].text) >= _LEAST_COLUMNS
    )


def _aligned(lines: list[Line]) -> list[Line]:
    """Return the first lines, as far as they leave the same strips free."""
    run, words = [lines[0]], list(lines[0].words)
    strips = gutters(words, _GAP)
    for line in lines[1:]:
        if isinstance(line, Table) or abs(line.y - run[-1].y) > 3.5 * line.size:
            break
        remaining = gutters(words + line.words, _GAP)
        if len(remaining) < max(len(strips) - (len(run) < 2), _LEAST_COLUMNS - 1):
            break
        run, words, strips = [*run, line], words + line.words, remaining
    while strips and run[-1].x1 < strips[0]:  # A short line after the table.
        run.pop()
    return run


def _table(run: list[Line]) -> Table | None:
    words = [word for line in run for word in line.words]
    if sum(map(is_code, run)) > 0.8 * len(run) or any(map(has_leader, run)):
        return None
    box = Box.around(run)
    table = table_from_text(words, box, [box.top, box.bottom], [])
    rows = [row for row in table.rows if len(filled(row)) >= _LEAST_COLUMNS] if table else []
    # Two rows are enough where one names the prices in the other.
    prices = [sum(is_price(cell.text) for cell in row) for row in rows]
    is_price_list = len(rows) == 2 and not prices[0] and prices[1] >= _LEAST_COLUMNS
    return table if len(rows) >= _LEAST_ROWS or is_price_list else None
