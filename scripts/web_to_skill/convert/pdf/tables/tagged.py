"""Tables that the PDF's structure tree names, with the cell of each word."""

from collections import defaultdict
from itertools import pairwise, product

from web_to_skill.convert.pdf.records import Box, Line, Table, TaggedCell, TaggedTable, Word
from web_to_skill.convert.pdf.tables.cells import (
    MAX_PLACES,
    edges_between,
    place_of,
    table_of_cells,
)
from web_to_skill.convert.pdf.tables.free_words import FreeWords
from web_to_skill.convert.pdf.tables.spans import Place


def tagged_table(
    tagged: TaggedTable, by_content_id: dict[int, list[Word]], free: FreeWords
) -> Table | None:
    """Return the table, or None if its tags do not make a grid that agrees with the page."""
    cells, owners = _lay_out(tagged)
    height, width = len(tagged), max((column for _, column in owners), default=0) + 1
    if min(height, width) < 2 or len(owners) != height * width:
        return None
    held = {
        at: words for at, cell in cells.items() if (words := words_of(cell, by_content_id, free))
    }
    if len({column for _, column in held}) < 2 or len({row for row, _ in held}) < 2:
        return None
    boxes = {place: Box.around(Line([word]) for word in words) for place, words in held.items()}
    whole = Box.around(boxes.values())
    xs = _edges(
        [(at[1], b.x0, b.x1) for at, b in boxes.items() if cells[at].columns == 1],
        width,
        (whole.x0, whole.x1),
    )
    ys = _edges(
        [(at[0], b.top, b.bottom) for at, b in boxes.items() if cells[at].rows == 1],
        height,
        (whole.top, whole.bottom),
    )
    is_in_order = all(a[0] != b[0] or boxes[a].x0 < boxes[b].x0 for a, b in pairwise(sorted(boxes)))
    if xs != sorted(xs) or ys != sorted(ys) or not is_in_order:
        return None
    # Ticks that were drawn, and values that were typed in, have no tag.
    tagged_words = {word for words in held.values() for word in words}
    for word in free.within(whole):
        if word not in tagged_words and word.tag.content_id < 0 and not word.tag.role:
            held.setdefault(owners[place_of(word, xs, ys)], []).append(word)
    words = free.remaining([word for words in held.values() for word in words])
    _widen_headers(boxes, held, owners)
    table = table_of_cells(words, held, xs, ys, owners)
    table.has_marked_head = all(cell.is_header for cell in tagged[0] if cell.content_ids)
    return table


def _widen_headers(
    boxes: dict[Place, Box], held: dict[Place, list[Word]], owners: dict[Place, Place]
) -> None:
    """Join each header to the empty places that its text runs over. Excel tags no merged cells."""
    for place in [place for place in boxes if place[0] == 0]:
        header = boxes[place]
        under = {at[1] for at, box in boxes.items() if header.x0 <= box.middle[0] <= header.x1}
        columns = range(min(under), max(under) + 1)
        others = [(0, column) for column in columns if column != place[1]]
        if others and all(owners[other] == other and other not in held for other in others):
            first = (0, columns[0])
            held[first] = held.pop(place)
            owners.update({at: first for at in owners if at in others or owners[at] == place})


def words_of(cell: TaggedCell, by_content_id: dict[int, list[Word]], free: FreeWords) -> list[Word]:
    return free.remaining([word for n in cell.content_ids for word in by_content_id.get(n, [])])


def _lay_out(tagged: TaggedTable) -> tuple[dict[Place, TaggedCell], dict[Place, Place]]:
    """Return each cell by its first place, and that first place for every place that it covers."""
    cells: dict[Place, TaggedCell] = {}
    owners: dict[Place, Place] = {}
    for row, row_cells in enumerate(tagged):
        column = 0
        for cell in row_cells:
            while (row, column) in owners:
                column += 1
            rows = range(row, min(row + cell.rows, len(tagged)))
            covered = list(product(rows, range(column, column + cell.columns)))
            if len(owners) > MAX_PLACES or not owners.keys().isdisjoint(covered):
                return {}, {}
            cells[row, column] = cell
            owners.update(dict.fromkeys(covered, (row, column)))
    return cells, owners


def _edges(
    texts: list[tuple[int, float, float]], count: int, whole: tuple[float, float]
) -> list[float]:
    """Return the edges of columns or rows, given the number, start and end of each one's texts."""
    found: defaultdict[int, list[float]] = defaultdict(list)
    for number, start, end in texts:
        found[number] += (start, end)
    extents, reach = [], whole[0]
    for number in range(count):
        own = found[number] or [reach]
        extents.append((min(own), reach := max(own)))
    return edges_between(extents, *whole)
