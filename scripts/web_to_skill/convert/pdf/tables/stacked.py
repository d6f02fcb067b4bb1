"""Make rows of a list of names in one cell and the list of their prices in the next."""

from itertools import pairwise

from web_to_skill.convert.pdf.amounts import is_amount, is_price
from web_to_skill.convert.pdf.records import Cell, Line, Table
from web_to_skill.convert.pdf.tables.cells import Row, filled, rebuilt
from web_to_skill.convert.pdf.wrapping import is_full

_MAX_LINES = 150
_PADDING = 1  # In ems, on both sides of a cell together.

_Item = dict[int, list[Line]]  # The lines of one new row, by the number of their cell.


def unstacked(table: Table) -> Table:
    """Return the table with a row for each name and price that were stacked in one row."""
    stacks = list(map(_stacked_cells, table.rows))
    if not any(stacks):
        return table
    cells = []
    for row, stacked in zip(table.rows, stacks, strict=True):
        cells += [cell for cell in row if cell not in stacked] + _split(stacked)
    made = rebuilt(cells)
    made.has_marked_head = table.has_marked_head
    return made


def _stacked_cells(row: Row) -> list[Cell]:
    """Return the cells to divide, if a row has stacked amounts beside a list of names."""
    cells = [cell for cell in filled(row) if cell.rows == 1]
    if not 1 < max((len(cell.lines) for cell in cells), default=0) <= _MAX_LINES:
        return []
    is_even = len({len(cell.lines) for cell in cells}) == 1
    for names, amounts in pairwise(cells):
        prices = sum(is_price(line.text) for line in amounts.lines)
        if prices > 2 and 2 * prices > len(amounts.lines) and len(names.lines) > 1:
            is_stack = not any(is_price(line.text) for line in names.lines)
            is_stack = is_stack and not all(line.text[0].islower() for line in names.lines[1:])
        else:
            # Plain numbers, or two prices, may all be about one item with a long name.
            are_amounts = all(is_amount(line.text) for line in amounts.lines)
            is_pair = is_even or (len(cells) == 2 and prices > 1)
            is_stack = are_amounts and is_pair and _is_list_of_names(names)
        if is_stack:
            return [cell for cell in cells if cell is names or _is_part_of_items(cell)]
    return []


def _is_part_of_items(cell: Cell) -> bool:
    """Return whether a cell's lines belong to single items. Any other cell is about them all."""
    return _is_list_of_names(cell) or any(is_amount(line.text) for line in cell.lines)


def _is_list_of_names(cell: Cell) -> bool:
    """Return whether most lines of a cell were ended by the author, and not by its edge."""
    if all(is_amount(line.text) for line in cell.lines):
        return False
    steps = list(pairwise(cell.lines))
    if len(steps) == 1 and cell.lines[0].bold != cell.lines[1].bold:  # A name and its description.
        return False
    return 2 * sum(not _wraps(line, after, cell) for line, after in steps) > len(steps)


def _wraps(line: Line, after: Line, cell: Cell) -> bool:
    if after.text[0] in "(（" or (after.text[0].islower() and not cell.text[0].islower()):
        return True
    if after.y - line.y > 1.6 * max(line.size, after.size) or line.bold != after.bold:
        return False
    right = line.x0 + cell.box.width - _PADDING * line.size  # The line may be centred.
    return is_full(line, after, right)


def _split(cells: list[Cell]) -> list[Cell]:
    """Return the cells, each cut into one for every item."""
    items: list[_Item] = []
    for number, cell in enumerate(cells):
        items = _with_column(items, number, cell.lines)
    items = _with_wrapped_names_joined(items, cells)
    parts = []
    for number, cell in enumerate(cells):
        box = cell.box
        tops = [box.top + box.height * place / len(items) for place in range(len(items))]
        for item, (top, bottom) in zip(items, pairwise([*tops, box.bottom]), strict=True):
            parts.append(Cell(item.get(number, []), box._replace(top=top, bottom=bottom)))
    return parts


def _with_column(items: list[_Item], number: int, lines: list[Line]) -> list[_Item]:
    """Give each line to the item that is level with it, or else to a new item.

    Lists that were lined up by eye drift apart, so the nearest name may be the wrong one. Both
    lists keep their order, and the pairing with the most and the closest pairs is taken.
    """
    heights = [item[max(item)][0].y for item in items]
    # The best score for the items from `i` on and the lines from `j` on.
    best = [[0.0] * (len(lines) + 1) for _ in range(len(items) + 1)]

    def paired(i: int, j: int) -> float:
        distance = abs(heights[i] - lines[j].y) / lines[j].size
        worth = 2 if number - 1 in items[i] else 1
        return best[i + 1][j + 1] + worth - distance if distance < 1 else -1

    for i in reversed(range(len(items))):
        for j in reversed(range(len(lines))):
            best[i][j] = max(paired(i, j), best[i + 1][j], best[i][j + 1])
    merged: list[_Item] = []
    i = j = 0
    while i < len(items) and j < len(lines):
        if paired(i, j) == best[i][j]:
            merged.append({**items[i], number: [lines[j]]})
            i, j = i + 1, j + 1
        elif (best[i + 1][j], lines[j].y) > (best[i][j + 1], heights[i]):
            merged.append(items[i])
            i += 1
        else:
            merged.append({number: [lines[j]]})
            j += 1
    return [*merged, *items[i:], *({number: [line]} for line in lines[j:])]


def _with_wrapped_names_joined(items: list[_Item], cells: list[Cell]) -> list[_Item]:
    joined: list[_Item] = []
    for item in items:
        last = joined[-1] if joined else {}
        shared = [(last[n][-1], item[n][0], cells[n]) for n in item.keys() & last.keys()]
        if shared and all(_wraps(*step) and not is_amount(step[1].text) for step in shared):
            for number, lines in item.items():
                last[number] = last.get(number, []) + lines
        else:
            joined.append(item)
    return joined
