"""Divide what is drawn or tagged as one table into the tables that a reader sees."""

from collections.abc import Callable
from itertools import dropwhile

from web_to_skill.convert.pdf.amounts import ends_with_price, is_amount
from web_to_skill.convert.pdf.records import Block, Cell, Line, Table
from web_to_skill.convert.pdf.tables.cells import (
    Row,
    filled,
    is_bold,
    is_bold_header,
    rebuilt,
    texts_of,
)
from web_to_skill.convert.pdf.tables.side_by_side import lists_side_by_side
from web_to_skill.convert.pdf.tables.stacked import unstacked

_ROWS_AHEAD = 12


def divided(table: Table) -> list[Table]:
    """Return a table for each part that has a header of its own, from the top down."""
    parts = sections(table.rows, lambda row: len(row) == 1)
    if len(parts) == 1:
        return [table]
    tables = [rebuilt([cell for row in rows for cell in row]) for rows in parts]
    tables[0].has_marked_head = table.has_marked_head
    return tables


def sections(rows: list[Row], is_title: Callable[[Row], bool]) -> list[list[Row]]:
    """Cut the rows before each new header, and before the title over it."""
    parts: list[list[Row]] = [[]]
    reach = 0  # The first row that no cell from above covers.
    for place, row in enumerate(rows):
        if place >= reach and _starts_section(
            parts[-1], rows[place : place + _ROWS_AHEAD], is_title
        ):
            parts.append([])
        parts[-1].append(row)
        reach = max([reach, *(place + cell.rows for cell in row)])
    return parts


def with_titles(tables: list[Table]) -> list[Line]:
    """Return the sections of one table as they are read, each after the title in its first row.

    A title is set free, so that it may become a heading. But a heading would also stand over a
    later section that has no title, so then each title stays with its table as a caption.
    """
    titled = list(map(_split_off_title, tables))
    are_free = all(title for title, _ in titled[1:])
    read: list[Line] = []
    for title, table in titled:
        lists, notes = lists_side_by_side(table)
        lists = list(map(unstacked, lists))
        if are_free:
            read += title
            for line in title[:1]:
                line.starts_table_title = True
        else:
            lists[0].caption = title
        read += [*lists, *notes]
    return read


def with_titles_alike(blocks: list[Block]) -> list[Block]:
    """Make paragraphs of the tables' titles, unless they have all become headings.

    One that is a heading would otherwise stand over the tables that the others name. So would
    any other heading that is smaller than the next of these titles.
    """
    titles = {block for block in blocks if block.lines[0].starts_table_title}
    if all(block.kind == "heading" for block in titles) and not any(map(_caption_of, blocks)):
        return blocks
    alike, title_size = [], 0.0
    for block in reversed(blocks):
        if title := block.lines if block in titles else _caption_of(block):
            title_size = max(title_size, title[0].size)
        is_plain = block.kind == "heading" and block.lines[0].size < title_size
        is_plain = is_plain or (block.kind == "heading" and block in titles)
        alike.append(Block("paragraph", block.lines, block.page) if is_plain else block)
        if alike[-1].kind == "heading":
            title_size = 0
    return alike[::-1]


def _caption_of(block: Block) -> list[Line]:
    return block.lines[0].caption if isinstance(block.lines[0], Table) else []


def _starts_section(before: list[Row], rows: list[Row], is_title: Callable[[Row], bool]) -> bool:
    """Return whether the first of `rows` starts a new table, after the rows `before`."""
    if not rows[0] or all(len(filled(row)) < 2 or is_bold_header(row) for row in before):
        return False
    first, *rest = rows
    if is_title(first) and first[0].lines:
        under = list(dropwhile(is_title, rest))
        header = next(row for row in before if len(filled(row)) > 1)
        if is_title(before[-1]) or not under:
            return False
        is_header = is_bold_header(under[0]) and not any(map(is_bold_header, under[1:2]))
        return is_header or texts_of(under[0]) == texts_of(header) or _leaves_columns(before, under)
    if not rest or not is_bold_header(first) or is_bold_header(rest[0]):
        return False
    if len(rest[0]) > 1 and not any(_same_columns(row, rest[0]) for row in before):
        return True
    return _is_styled_as_header(first, before) and any(is_amount(cell.text) for cell in rest[0])


def _is_styled_as_header(row: Row, before: list[Row]) -> bool:
    """Return whether a bold row has other words than the first, and no row of data is bold."""
    header, *body = [other for other in before if len(filled(other)) > 1]
    has_bold_key = any(is_bold(filled(other)[:1]) for other in body)
    return not has_bold_key and texts_of(row) != texts_of(header)


def _leaves_columns(before: list[Row], rows: list[Row]) -> bool:
    """Return whether the first cell of every row runs over several of the columns before."""
    columns = max(before, key=len)
    keys = [row[0].box for row in rows if len(row) > 1]
    return bool(keys) and all(key.x1 > columns[1].box.middle[0] > key.x0 for key in keys)


def _same_columns(row: Row, other: Row) -> bool:
    return len(row) == len(other) and all(
        a.box.x0 < b.box.x1 and b.box.x0 < a.box.x1 for a, b in zip(row, other, strict=True)
    )


def _split_off_title(table: Table) -> tuple[list[Line], Table]:
    """Return the lines of the first rows that only hold a title over the header, and the rest."""
    count = next((n for n, row in enumerate(table.rows) if len(row) != 1), 0)
    title, rest = [row[0] for row in table.rows[:count]], table.rows[count:]
    if not title or any(cell.rows > 1 for cell in title):
        return [], table
    if not names_columns(rest[0], next((row for row in rest[1:] if len(row) > 1), [])):
        # The last of the titles then names the rows under it.
        title, rest = title[:-1], table.rows[count - 1 :]
    if not title:
        return [], table
    return [line for c in title for line in c.lines], rebuilt([c for row in rest for c in row])


def names_columns(row: list[Cell], under: list[Cell]) -> bool:
    """Return whether a row has no numbers, and is bold or stands over some."""
    if any(is_amount(cell.text) or ends_with_price(cell.text) for cell in row):
        return False
    return is_bold(row) or any(is_amount(cell.text) for cell in under)
