"""Put the lines of a page in reading order, and find the edges of their columns.

Most writers paint in reading order, which no geometry could recover for a table without rules. So
a line keeps its turn, unless its position says that it belongs earlier.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import count, groupby, pairwise

from web_to_skill.convert.pdf.lines import share_text_box, split_at_gaps
from web_to_skill.convert.pdf.records import Box, Line, Page, Table

_MAX_LINES = 800  # A page with more is a map or a chart, and keeps its painted order.
_COLUMN_LINES = 5
_TITLE_SIZE = 1.13


def reading_order(lines: list[Line]) -> list[Line]:
    """Return the lines of a page in the order in which a person reads them."""
    if len(lines) > _MAX_LINES:
        return lines
    placed: list[Line] = []
    place, lowest = -1, float("-inf")
    for line in _columns_apart(lines):
        if line.top > lowest and place == len(placed) - 1:
            place += 1
        else:
            place = _place_for(line, placed, place)
        placed.insert(place, line)
        lowest = max(lowest, line.top)
    in_boxes = _together(placed, _text_boxes(lines).get)
    return _with_title_first(_together(in_boxes, lambda line: line.panel))


def _with_title_first(lines: list[Line]) -> list[Line]:
    """Move a page's title to the start, if it stands over a later column but above them all."""
    size = max((line.size for line in lines), default=0)
    title = [line for line in lines if line.size == size and not isinstance(line, Table)]
    rest = [line for line in lines if line not in title]
    if not title or not rest or lines[0] in title:
        return lines
    # If the first column starts lower than the others, a figure fills its top, and the large
    # text heads only its own column.
    top = min(line.top for line in rest)
    is_above = all(line.bottom < top for line in title) and rest[0].top - top < 2 * rest[0].size
    return [*title, *rest] if is_above and size > _TITLE_SIZE * rest[0].size else lines


def _text_boxes(painted: list[Line]) -> dict[Line, Line]:
    """Return the first line of its text box, for each line in a box of several."""
    firsts: dict[Line, Line] = {}
    for line, after in pairwise(line for line in painted if not isinstance(line, Table)):
        if share_text_box(line, after):
            firsts[after] = firsts.setdefault(line, line)
    return firsts


def _together(lines: list[Line], group_of: Callable[[Line], Hashable]) -> list[Line]:
    """Move the lines of each group up to its first one. A line of the group None stays."""
    groups: defaultdict[Hashable, list[Line]] = defaultdict(list)
    for line in lines:
        groups[group_of(line) or line].append(line)
    return [line for group in groups.values() for line in group]


def _place_for(line: Line, placed: list[Line], last: int) -> int:
    above = [i for i, other in enumerate(placed) if other.top < line.top and _overlap(line, other)]
    place = above[-1] + 1 if above else 0
    if line.top > placed[last].top and _overlap(line, placed[last]):
        place = max(place, last + 1)
        while place < len(placed) and placed[place].top < line.top and placed[place].x0 < line.x1:
            place += 1
        return place
    for index in range(place, len(placed)):
        other = placed[index]
        if other.top > line.top and _overlap(line, other):
            return index
        if other.x0 > line.x1 and other.bottom > line.top:
            # The next line of a column comes before the whole of the column on its right.
            is_next = place > 0 and line.top - placed[place - 1].bottom < 2 * line.size
            is_column = all(between.x0 > line.x1 for between in placed[place:index])
            return place if is_next and is_column else index
    return len(placed)


def _overlap(one: Line, other: Line) -> bool:
    """Return whether two lines are in one column. A long line may reach into the next."""
    shared = min(one.x1, other.x1) - max(one.x0, other.x0)
    narrower = min(one.x1 - one.x0, other.x1 - other.x0)
    return shared > 0.3 * narrower or abs(one.x0 - other.x0) < 3 * min(one.size, other.size)


def _columns_apart(lines: list[Line]) -> list[Line]:
    """Divide lines that were painted across two columns of prose."""
    runs: list[list[tuple[Line, list[Line]]]] = []
    gutter = None
    for line in lines:
        groups = [] if isinstance(line, Table) else split_at_gaps(line, 1)
        parts = list(map(Line, groups)) if len(groups) == 2 else [line]
        if gutter is None or not all(p.x1 < gutter - 1 or p.x0 > gutter - 1 for p in parts):
            runs.append([])
            gutter = parts[1].x0 if len(parts) == 2 else None
        runs[-1].append((line, parts))
    apart: list[Line] = []
    for run in runs:
        pairs = [parts for _, parts in run if len(parts) == 2]
        if len(pairs) >= _COLUMN_LINES and all(map(_is_prose, zip(*pairs, strict=True))):
            parts = [part for _, parts in run for part in parts]
            apart += sorted(parts, key=lambda part: part.x0 > pairs[0][1].x0 - 1)
        else:
            apart += (line for line, _ in run)
    return apart


def _is_prose(lines: tuple[Line, ...]) -> bool:
    """Return whether sentences run on from line to line, as they do not in a table's column."""
    widest = max(line.x1 - line.x0 for line in lines)
    running = [
        line.x1 - line.x0 > 0.75 * widest
        and not after.text[0].isupper()
        and after.text[0].isalpha()
        for line, after in pairwise(lines)
        if not line.words[0].font.monospaced
    ]
    return widest > 12 * lines[0].size and sum(running) > 0.5 * len(lines)


def set_columns(pages: list[Page]) -> None:
    """Tell each line its page, its column and that column's edges."""
    numbers = count()
    edges = _text_edges(pages)
    for page in pages:
        columns: list[list[Line]] = []
        for line in page.lines:
            if not columns or line.top < columns[-1][-1].top - 1.5 * line.size:
                columns.append([])
            columns[-1].append(line)
        left, right = edges[_layout(page)]
        for column, number in zip(columns, numbers, strict=False):
            for line in column:
                line.page, line.column, line.left, line.right = page.number, number, left, right
        for first, second in pairwise(columns):
            _set_gutter(first, second)
        _set_panel_edges(page.lines)
        for picture in (*page.pictures, *(box for box, _ in page.picture_texts)):
            _narrow_beside(picture, page.lines)


def _narrow_beside(picture: Box, lines: list[Line]) -> None:
    """Move in the right edge of the lines that flow past a picture on their right."""
    beside = [
        line
        for line in lines
        if line.x1 < picture.x0 < line.right
        and picture.top < line.bottom
        and line.top < picture.bottom
    ]
    if len(beside) > 1:
        right = max(picture.x0 - 3 * beside[0].size, *(line.x1 for line in beside))
        for line in beside:
            line.right = right


def _set_panel_edges(lines: list[Line]) -> None:
    """Give the lines in a panel its edges, with the same padding on the right as on the left."""
    for panel, group in groupby(lines, key=lambda line: line.panel):
        if panel:
            own = list(group)
            left = min(line.x0 for line in own)
            right = max(panel.x1 - min(left - panel.x0, 2 * own[0].size), *(n.x1 for n in own))
            for line in own:
                line.left, line.right = left, right


def _set_gutter(first: list[Line], second: list[Line]) -> None:
    """Narrow the lines of two columns that stand side by side."""
    start = second[0].x0 if len(second) < 3 else _share([line.x0 for line in second], 0.2)
    start = max(start, min((n.x0 for n in second[:12] if n.x0 > first[-1].x1), default=start))
    top = second[0].top - 2 * second[0].size
    before = [line for line in first if line.top > top and line.x1 < start]
    if before:
        right = _share([line.x1 for line in before], 0.85)
        for line in before:
            line.right = right
        for line in second:
            if line.x0 > right:
                line.left = start


def _text_edges(pages: list[Page]) -> dict[tuple[int, int], tuple[float, float]]:
    """Return where text usually starts and ends. Left and right pages may differ."""
    found: defaultdict[tuple[int, int], list[Line]] = defaultdict(list)
    for page in pages:
        found[_layout(page)] += page.lines
    edges = {}
    for (width, side), lines in found.items():
        if len(lines) < 60:
            lines = lines + found.get((width, 1 - side), [])
        long = [n for n in lines if n.x1 - n.x0 > 0.3 * width and not isinstance(n, Table)] or lines
        left, right = _share([n.x0 for n in long], 0.05), _share([n.x1 for n in long], 0.9)
        # Where every line is short, none shows the right edge.
        edges[width, side] = left, right if right - left > 0.3 * width else left + 0.7 * width
    return edges


def _layout(page: Page) -> tuple[int, int]:
    return round(page.box.width), page.number % 2


def _share(values: list[float], share: float) -> float:
    """Return the value that this share of the values lie under."""
    return sorted(values)[int(share * len(values))] if values else 0
