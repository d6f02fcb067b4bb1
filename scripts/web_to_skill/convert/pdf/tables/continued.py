"""Decide which row heads a table, and mend a table that goes on over a page break.

Each page keeps a table of its own, so that a search result cites the right page.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from web_to_skill.convert.pdf.amounts import is_amount
from web_to_skill.convert.pdf.characters import CJK
from web_to_skill.convert.pdf.records import Block, Cell, Line, Table
from web_to_skill.convert.pdf.tables.broken_words import may_be_broken
from web_to_skill.convert.pdf.tables.cells import (
    Row,
    by_place,
    edges_of,
    filled,
    is_bold,
    is_bold_header,
    texts_of,
)
from web_to_skill.convert.pdf.tables.columns import index_in
from web_to_skill.convert.pdf.wrapping import ends_sentence, is_full

_SAMPLE_ROWS = 5
_DIGIT = re.compile(r"\d")


def with_tables_continued(blocks: list[Block]) -> list[Block]:
    """Give a continued table its header, and join the two parts of a row that a page break cut."""
    kept: list[Block] = []
    before: Table | None = None
    head: list[Row] = []
    # A page's header or footer may have been kept. Tags call it an artifact, or else it repeats.
    places = Counter(_text_and_height(b.lines[0]) for b in blocks if b.kind != "table")
    for block in blocks:
        table = block.lines[0]
        if not isinstance(table, Table):
            is_running = table.role == "Artifact" or places[_text_and_height(table)] > 1
            before = before if is_running else None
        elif before and (rows := _continued_rows(before, table)):
            table.rows = rows
            if before.has_head and texts_of(rows[0]) == texts_of(before.rows[0]):
                head = _head_rows(table)
                del rows[: len(head)]
                _move_last_title(before, table)
            else:
                table.has_head = bool(head)
            _mend_first_row(before, table)
            if not rows:
                continue
            if before.rows == head and not before.caption:  # Only the header fitted on that page.
                kept = [other for other in kept if other.lines[0] is not before]
            rows[:0] = head
            before = table
        else:
            is_group = _starts_with_group_title(table)
            is_sure = not is_group and _is_surely_head(table)
            table.has_head = is_sure or not (is_group or _is_like_next_row(table))
            head = _head_rows(table) if is_sure else []
            before = table
        kept.append(block)
    return kept


def _text_and_height(line: Line) -> tuple[str, int]:
    return _form(line.text), round(line.y)


def _continued_rows(before: Table, table: Table) -> list[Row]:
    """Return a table's rows in the columns of the one before, or none if it is a new table."""
    if before.column == table.column or table.caption:
        return []
    # Tags tell nothing here, since Word marks the first row of every page as a header.
    if texts_of(table.rows[0]) != texts_of(before.rows[0]) and _is_stressed(table):
        return []
    if _width(before) == _width(table):
        return table.rows
    return _with_empty_columns(table, edges_of(before)) if table.page == before.page + 1 else []


def _columns_within(table: Table, xs: list[float]) -> list[int]:
    """Return the column between `xs` that each of a table's own stands in, or none if one fails."""
    texts: defaultdict[int, list[Line]] = defaultdict(list)
    for row in by_place(table.rows):
        for column, cell in enumerate(row):
            texts[column] += cell.lines if cell.columns == 1 else []
    places = []
    for lines in texts.values():
        spans = [(line.x0 + 1, line.x1 - 1) for line in lines]
        fitting = [
            index_in(xs, x0)
            for x0, x1 in spans
            if xs[0] < x0 and x1 < xs[-1] and index_in(xs, x0) == index_in(xs, x1)
        ]
        # A line of a cell that spans, such as "Total", may have been taken for a column's own.
        if len(set(fitting)) != 1 or 2 * len(fitting) < len(lines):
            return []
        places.append(fitting[0])
    return places if places == sorted(set(places)) and 2 * len(places) >= len(xs) - 1 else []


def _with_empty_columns(table: Table, xs: list[float]) -> list[Row]:
    """Return the rows with the columns that are empty on this page, if the others fit the edges."""
    if not (places := _columns_within(table, xs)):
        return []
    rows = []
    for own, covered in zip(table.rows, by_place(table.rows), strict=True):
        spans = {
            c: (places[covered.index(c)], places[covered.index(c) + c.columns - 1]) for c in covered
        }
        used = {column for first, last in spans.values() for column in range(first, last + 1)}
        lowest = min(covered, key=lambda cell: cell.box.height).box
        row = [
            replace(c, columns=last - first + 1, box=c.box._replace(x0=xs[first], x1=xs[last + 1]))
            for c, (first, last) in spans.items()
            if c in own
        ]
        for column in set(range(len(xs) - 1)) - used:
            row.append(Cell([], lowest._replace(x0=xs[column], x1=xs[column + 1])))
        rows.append(sorted(row, key=lambda cell: cell.box.x0))
    table.x0, table.x1 = xs[0], xs[-1]
    return rows


def _move_last_title(before: Table, table: Table) -> None:
    """Make a title that a page break left behind the caption of the rows that it names."""
    last = by_place(before.rows)[-1]
    if len(before.rows) > 2 and len(last) > 1 and set(last) == {*before.rows[-1][:1]}:
        lines = last[0].lines
        if lines and lines[0].bold and table.rows:
            table.caption = lines
            before.rows.pop()


def _head_rows(table: Table) -> list[Row]:
    """Return the first row, and those that its cells reach down into, if no number is in them."""
    rows = table.rows[: max(cell.rows for cell in table.rows[0])]
    is_closed = all(n + cell.rows <= len(rows) for n, row in enumerate(rows) for cell in row)
    has_data = any(is_amount(cell.text) for row in rows[1:] for cell in row)
    return rows if is_closed and not has_data else []


def _starts_with_group_title(table: Table) -> bool:
    """Return whether the first row is the title of some rows, as a later row is of others."""
    first, *rest = [filled(row) for row in table.rows]
    if len(first) != 1 or _width(table) < 2 or first[0].box.x0 > table.x0:
        return False
    line = first[0].lines[0]
    return is_bold(first) and any(
        len(row) == 1 and is_bold(row) and abs(row[0].lines[0].size - line.size) < 0.5
        for row in rest
    )


def _is_surely_head(table: Table) -> bool:
    """Return whether the first row is marked or stressed, or names a column of numbers."""
    if table.has_marked_head or _is_stressed(table):
        return True
    if len(table.rows) == 1:
        return is_bold_header(table.rows[0])
    first, *rest = table.rows[: _SAMPLE_ROWS + 1]
    rest = [row for row in rest if len(row) == len(first)]
    if not rest or any(is_amount(cell.text) for cell in first):
        return False
    if _names_compared_things(first, rest):
        return True
    return any(
        cell.lines and _names_numbers(cell, [row[column] for row in rest])
        for column, cell in enumerate(first)
    ) or (len(first) > 2 and not first[0].lines and all(row[0].lines for row in rest))


def _names_compared_things(first: Row, rest: list[Row]) -> bool:
    """Return whether a row has several different names, over rows with figures in every cell."""
    names = {cell.text for cell in filled(first[1:]) if not _DIGIT.search(cell.text)}
    with_figures = sum(all(_DIGIT.search(cell.text) for cell in row[1:]) for row in rest)
    return len(names) == len(first) - 1 > 2 and 2 * with_figures > len(rest)


def _names_numbers(head: Cell, under: list[Cell]) -> bool:
    """Return whether a cell stands over numbers, or over dates or codes that have one form."""
    if all(is_amount(cell.text) for cell in under):
        return True
    forms = {_form(cell.text) for cell in under}
    is_one_form = len(under) > 1 and len(forms) == 1 and "9" in forms.pop()
    return is_one_form and not any(map(str.isdigit, head.text))


def _is_stressed(table: Table) -> bool:
    """Return whether the last cell of the first row, and no cell under it, is in its fonts."""
    first, *rest = [
        {word.font for line in row[-1].lines for word in line.words}
        for row in table.rows[: _SAMPLE_ROWS + 1]
        if row
    ]
    is_row_bold = is_bold(table.rows[0])
    if not is_row_bold and any(font.monospaced or font.draws_symbols for font in first):
        return False
    others = set().union(*rest)
    is_own_face = bool(others) and first.isdisjoint(others) and len(rest) > 1
    return bool(first) and (is_own_face or (is_row_bold and not all(font.bold for font in others)))


def _is_like_next_row(table: Table) -> bool:
    """Return whether the first row has a key, and a number in the form of the one under it."""
    if len(table.rows) < 2 or not table.rows[0][0].lines:
        return False
    return any(
        is_amount(cell.text) and _form(cell.text) == _form(under.text)
        for cell, under in zip(table.rows[0], table.rows[1], strict=False)
    )


def _form(value: str) -> str:
    """Return a number with its digits masked. A year, which often heads a column, stays apart."""
    return "year" if re.fullmatch(r"(19|20)\d\d", value) else re.sub(r"\d[\d,]*", "9", value)


def _mend_first_row(before: Table, table: Table) -> None:
    """Move the rest of a cut row back to its start, or repeat the key that the row shares."""
    body = [cell for row in before.rows[int(before.has_head) :] for cell in row]
    lowest = max((cell.box.bottom for cell in body), default=0)
    above = sorted((c for c in body if c.box.bottom == lowest), key=lambda cell: cell.box.x0)
    if not table.rows or len(above) != len(table.rows[0]):
        return
    row = table.rows[0]
    pairs = list(zip(above, row, strict=True))
    runs_on = [_runs_on(upper, lower) for upper, lower in pairs if lower.lines]
    has_no_key = bool(above[0].lines) and not row[0].lines
    has_gap = any(upper.lines and not lower.lines for upper, lower in pairs)
    is_cut = any(runs_on) if has_no_key else has_gap and all(runs_on)
    has_new_amount = any(is_amount(upper.text) and is_amount(lower.text) for upper, lower in pairs)
    if is_cut and runs_on and not has_new_amount and all(cell.rows == 1 for cell in row):
        breaks_words = any(line.ends_within_word for cell in body for line in cell.lines)
        for upper, lower in pairs:
            if breaks_words and upper.lines and lower.lines:
                upper.lines[-1].ends_within_word = may_be_broken(upper.lines[-1], lower.lines[0])
            upper.lines = upper.lines + lower.lines
        del table.rows[0]
    elif has_no_key and (above[0].rows > 1 or all(r[0].lines for r in before.rows[1:] if r)):
        row[0] = replace(row[0], lines=above[0].lines)


def _runs_on(upper: Cell, lower: Cell) -> bool:
    """Return whether a cell ends in the middle of a sentence that the other cell goes on with."""
    if not upper.lines or is_amount(lower.text) or ends_sentence(upper.lines[-1]):
        return False
    last, first = upper.lines[-1], lower.lines[0]
    if CJK.match(first.text):
        return bool(CJK.search(last.text)) and is_full(last, first)
    return (
        " " in upper.text
        and first.text[0].islower()
        and (len(upper.lines) > 1 or is_full(last, first))
    )


def _width(table: Table) -> int:
    return sum(cell.columns for cell in table.rows[0])
