"""Find the header of a table that stands above its rules or its shading."""

from collections import defaultdict

from web_to_skill.convert.pdf.records import Box, Cell, Line, Table, Word
from web_to_skill.convert.pdf.tables.cells import edges_of, rebuilt
from web_to_skill.convert.pdf.tables.columns import index_in, phrases_of
from web_to_skill.convert.pdf.tables.free_words import FreeWords

_LINES = 4
_REACH = 2  # In ems, from a line's baseline down to the next line or the table.


def with_header_above(table: Table, free: FreeWords) -> Table:
    """Add the lines just above a table, if one has a name over every column but the first."""
    xs = edges_of(table)
    if len(xs) < 4:
        return table
    area = Box(table.x0, table.top - _LINES * _REACH * table.size, table.x1, table.top - 0.01)
    lines = _lines_in_columns(phrases_of(free.within(area))[-_LINES:], xs, table.top)
    whole = [n for n, line in enumerate(lines) if line.keys() >= set(range(1, len(xs) - 1))]
    if not whole:
        return table
    names: defaultdict[int, list[Line]] = defaultdict(list)
    for line in reversed(lines[: whole[0] + 1]):
        for column, phrase in line.items():
            names[column].append(phrase)
    top = min(phrase.top for phrase in lines[whole[0]].values())
    header = [Cell(own, Box(xs[n], top, xs[n + 1], table.top)) for n, own in names.items()]
    words: list[Word] = [word for cell in header for word in cell.words]
    free.take(words)
    return rebuilt([*header, *(cell for row in table.rows for cell in row)])


def _lines_in_columns(
    above: list[list[Line]], xs: list[float], floor: float
) -> list[dict[int, Line]]:
    """Return the phrases of each line by their column, upwards for as long as each has its own."""
    lines = []
    for phrases in reversed(above):
        line = {index_in(xs, p.x0): p for p in phrases if index_in(xs, p.x0) == index_in(xs, p.x1)}
        if len(line) < len(phrases) or floor - phrases[0].y > _REACH * phrases[0].size:
            break
        lines.append(line)
        floor = phrases[0].y
    return lines
