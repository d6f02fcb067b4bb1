"""Make a table of a comparison of plans, so that each tick stands under its plan's name."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom, grids
from web_to_skill.convert.html.money import CURRENCY_SIGN, has_price
from web_to_skill.convert.html.ticks import answer_in

_MARK = re.compile(r"[✓✔✅☑√✗✘✕✖❌×]\ufe0f?|yes|no|(not )?included|不?支持", re.I)
_MARK_LINE = re.compile(f"\n(?:{_MARK.pattern})\n", re.I)
_SPANS = re.compile(r"col-span-(?!1\b)|grid-column")
_ROW_LEVELS = 7
_MOST_COLUMNS = 9
_CELL_CHARS = 300
_PRICE_CHARS = 80
_PRICE_START = re.compile(rf"(?:{CURRENCY_SIGN.pattern})?\s*\d|(?i:free|custom)\b|免费|定制")

Cells = list[LexborNode]


def make_comparison_tables(root: LexborNode, icons: list[LexborNode]) -> None:
    """Turn rows of `div` elements, each with a feature and its ticks, into a table."""
    marks = _find_marks(root, icons)
    for grid in dom.nearest_ancestors(marks, _ROW_LEVELS):
        _wrap_rows(grid)
    rows = _rows_with_marks(marks)
    parents = {row.parent.mem_id for row in rows if row.parent is not None}
    marked = {row.mem_id for row in rows}
    # Groups of features often share the headings above the first, so these serve a whole block.
    headings: Cells = []
    block = root
    in_order = [node for node in root.traverse() if node.mem_id in parents] if parents else []
    for parent in in_order:
        if parent.parent is None:
            continue
        children = dom.children(parent)
        widths = [len(_cells(child)) for child in children if child.mem_id in marked]
        if len(widths) < 2 or len(set(widths)) > 1:
            continue
        width = widths[0]
        first = next(child for child in children if child.mem_id in marked)
        if (own := _heading_row(first, width)) is not None:
            corner = [dom.element(own, "span")] * (width - len(_cells(own)))
            headings = corner + [_copy(cell) for cell in _cells(own)]
            block = _block_around(own, parent)
            own.decompose()
        if len(headings) == width and dom.contains(block, parent):
            _replace_rows(parent, headings, width)


def name_columns(root: LexborNode) -> None:
    """Make headings of the first row, which has the plans, in a table of ticks without any."""
    for table in dom.select(root, "table:not(:has(thead,table))"):
        first, *rest = [dom.children(row) for row in table.css("tr")] or [[]]
        is_named = len(first) > 2 and all(dom.size(c) and not _is_mark(c) for c in first[1:])
        if is_named and sum(any(map(_is_mark, row[1:])) for row in rest) * 2 > len(rest) > 1:
            for cell in first:
                if cell.tag == "td" and "colspan" not in cell.attrs:
                    dom.rename(cell, "th")


def _is_mark(cell: LexborNode) -> bool:
    return bool(_MARK.fullmatch(dom.text_of(cell))) or answer_in(cell) is not None


def _find_marks(root: LexborNode, icons: list[LexborNode]) -> list[LexborNode]:
    """Return the icons, and the texts that are nothing but a tick or a cross."""
    if not _MARK_LINE.search(root.text(separator="\n", strip=True)):
        return icons
    texts = root.traverse(include_text=True)
    return icons + [text for text in texts if _MARK.fullmatch((text.text_content or "").strip())]


def _wrap_rows(grid: LexborNode) -> None:
    """Give rows to a CSS grid that holds all its cells side by side. The least width wins."""
    children = dom.children(grid)
    if grid.tag != "div" or len(children) < _MOST_COLUMNS:
        return
    cells = [cell for cell in children if not _SPANS.search(f"{cell.attributes}")]
    marks = [_is_mark(cell) for cell in cells]
    if sum(marks) < 3:
        return
    for width in range(3, _MOST_COLUMNS + 1):
        # Rows are counted from the end, since the headings may be uneven.
        starts = range(len(cells) % width, len(cells), width)
        has_labels = all(dom.size(cells[at]) and not marks[at] for at in starts[1:])
        if len(starts) > 2 and has_labels and not any(marks[: starts[1]]):
            for at in starts:
                cells[at].insert_before(row := dom.element(grid, "div"), move=True)
                for cell in cells[at : at + width]:
                    row.insert_child(cell, move=True)
            return


def _rows_with_marks(marks: list[LexborNode]) -> list[LexborNode]:
    """Return the elements outside tables that have a label, then several cells with some ticks."""
    rows = []
    for row in dom.nearest_ancestors(marks, _ROW_LEVELS):
        cells = _cells(row) if row.tag in ("div", "li", "ul") else []
        if len(cells) > 2 and dom.size(cells[0]) and not _is_mark(cells[0]):
            is_in_table = dom.is_inside(row, ("td", "pre"), levels=2)
            if any(map(_is_mark, cells[1:])) and not is_in_table:
                rows.append(row)
    return rows


def _cells(row: LexborNode) -> Cells:
    """Return a row's cells, or none if it is too large. The plans' cells may share a wrapper."""
    cells = _outer_cells(row)
    if len(cells) == 2:
        cells[1:] = dom.children(cells[1])
    if len(cells) > _MOST_COLUMNS or any(
        len(cell.text(strip=True)) > _CELL_CHARS for cell in cells
    ):
        return []
    return cells


def _outer_cells(row: LexborNode) -> Cells:
    """Return the first elements in a row that stand side by side."""
    cells = dom.children(row)
    while len(cells) == 1:
        cells = dom.children(cells[0])
    return cells


def _heading_row(first: LexborNode, width: int) -> LexborNode | None:
    """Return the topmost row of this width that stands just above the first row with ticks."""
    for inner in islice((first, *dom.ancestors(first)), 3):
        found = None
        for row in islice(dom.siblings(inner, after=False), 12):
            cells = _cells(row)
            if row.css_first("table") is not None or any(map(_is_mark, cells)):
                return None
            # The empty corner may have no element.
            if len(cells) in (width, max(3, width - 1)) and all(map(dom.size, cells[1:])):
                found = row
        # Rows of numbers may open a group whose headings stand further up.
        if found is not None and not any(dom.text_of(c)[:1].isdigit() for c in _cells(found)[1:]):
            return found
    return None


def _block_around(headings: LexborNode, rows: LexborNode) -> LexborNode:
    """Return the element within which further groups of rows may stand under the same headings."""
    if not dom.contains(rows, headings):
        return headings.parent or rows
    return rows.parent or rows


def _copy(cell: LexborNode) -> LexborNode:
    return dom.element(cell, "span", dom.spaced_text(cell))


def _replace_rows(parent: LexborNode, headings: Cells, width: int) -> None:
    """Make a table of each run of rows. What stands between two runs names a group of features."""
    runs: list[list[LexborNode]] = [[]]
    for child in dom.children(parent):
        if len(_cells(child)) == width:
            runs[-1].append(child)
        elif dom.size(child):
            runs.append([])
    runs = list(filter(None, runs))
    for run in runs:
        rows = [[*map(_copy, headings)], *map(_cells, run)]
        if run is runs[-1] and (prices := _prices_below(run[-1], width - 1)):
            rows.append([dom.element(parent, "span"), *prices])
        grids.put_table(run, rows, has_head=True)


def _prices_below(last_row: LexborNode, plans: int) -> Cells:
    """Return the cells of a closing row that has each plan's price, and no label before them."""
    for inner in islice((last_row, *dom.ancestors(last_row)), 2):
        if (below := next(dom.siblings(inner, after=True), None)) is not None:
            cells = _outer_cells(below)
            is_row = len(cells) == plans and all(dom.has_at_most(c, _PRICE_CHARS) for c in cells)
            # A card has a name of its own, which says whose price it is.
            is_row = is_row and all(map(_begins_with_price, cells))
            return cells if is_row and has_price(below.text()) else []
    return []


def _begins_with_price(cell: LexborNode) -> bool:
    return bool(_PRICE_START.match(dom.spaced_text(cell)))
