"""Make a table from its words and the edges of its columns and rows."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise, product

from web_to_skill.convert.pdf.amounts import is_amount
from web_to_skill.convert.pdf.code import is_code
from web_to_skill.convert.pdf.lines import mended, painted_lines
from web_to_skill.convert.pdf.records import Box, Cell, Line, Table, Word
from web_to_skill.convert.pdf.tables.charts import is_chart
from web_to_skill.convert.pdf.tables.columns import index_in
from web_to_skill.convert.pdf.tables.spans import Place

MAX_PLACES = 10_000

Row = list[Cell]


def place_of(word: Word, xs: list[float], ys: list[float]) -> Place:
    """Return a word's row and column. One that is too wide for its cell runs out to the right."""
    return index_in(ys, word.middle[1]), index_in(xs, min(word.middle[0], word.x0 + word.size))


def make_table(
    words: list[Word], xs: list[float], ys: list[float], owners: dict[Place, Place]
) -> Table | None:
    """Return the table, or None if the words are those of a frame, a listing or a chart.

    `owners` gives the first place of each cell that spans.
    """
    if len(ys) < 2 or len(xs) * len(ys) > MAX_PLACES:
        return None
    held: defaultdict[Place, list[Word]] = defaultdict(list)
    for word in words:
        place = place_of(word, xs, ys)
        held[owners.get(place, place)].append(word)
    columns, rows = len({column for _, column in held}), len({row for row, _ in held})
    if columns < min(2, len(xs) - 1) or len(held) < 0.2 * (len(ys) - 1) * columns:
        return None
    if len(held) < 4 and is_code(Line(max(held.values(), key=len))) and len(words) > 2 * len(held):
        return None  # A listing with a button or a label on its frame.
    if rows == 1 and (xs[-1] - xs[0] < 20 * words[0].size or columns < 0.5 * (len(xs) - 1)):
        return None
    return None if is_chart(words) else table_of_cells(words, held, xs, ys, owners)


def table_of_cells(
    words: list[Word],
    held: dict[Place, list[Word]],
    xs: list[float],
    ys: list[float],
    owners: dict[Place, Place],
) -> Table:
    """Return the table whose cells hold these words, each cell given by its first place."""
    places = product(range(len(ys) - 1), range(len(xs) - 1))
    ends = {owners.get(place, place): place for place in places}
    kept_rows = _needed(range(place[0], ends[place][0] + 1) for place in held)
    kept_columns = _needed(range(place[1], ends[place][1] + 1) for place in held)
    row_numbers = sorted(kept_rows)
    rows: list[list[Cell]] = [[] for _ in row_numbers]
    for (row, column), (bottom, right) in ends.items():
        across = len(kept_columns.intersection(range(column, right + 1)))
        down = len(kept_rows.intersection(range(row, bottom + 1)))
        if across and down:
            box = Box(xs[column], ys[row], xs[right + 1], ys[bottom + 1])
            lines = _lines_in(box, held.get((row, column), []))
            rows[bisect_left(row_numbers, row)].append(Cell(lines, box, across, down))
    for cells in rows:
        cells.sort(key=lambda cell: cell.box.x0)
    return Table(words, Box(xs[0], ys[0], xs[-1], ys[-1]), rows)


def rebuilt(cells: list[Cell]) -> Table:
    """Return the table that cells make, with the rows and columns that their boxes show."""
    xs = sorted({x for cell in cells for x in (cell.box.x0, cell.box.x1)})
    ys = sorted({y for cell in cells for y in (cell.box.top, cell.box.bottom)})
    held: dict[Place, list[Word]] = {}
    owners: dict[Place, Place] = {}
    for cell in cells:
        rows = range(bisect_left(ys, cell.box.top), bisect_left(ys, cell.box.bottom))
        columns = range(bisect_left(xs, cell.box.x0), bisect_left(xs, cell.box.x1))
        first = min(rows.start, len(ys) - 2), min(columns.start, len(xs) - 2)
        owners.update(dict.fromkeys(product(rows, columns), first))
        if cell.lines:
            held.setdefault(first, []).extend(cell.words)
    return table_of_cells([word for cell in cells for word in cell.words], held, xs, ys, owners)


def edges_of(table: Table) -> list[float]:
    """Return the left edge of each column, and then the right edge of the table."""
    starts: dict[int, float] = {}
    for row in by_place(table.rows):
        for column, cell in enumerate(row):
            starts[column] = max(cell.box.x0, starts.get(column, cell.box.x0))
    return [*starts.values(), table.x1]


def by_place(rows: list[Row]) -> list[Row]:
    """Return the rows with each cell in every place that it covers."""
    covered: list[Row] = [[] for _ in rows]
    for number, row in enumerate(rows):
        for cell in row:
            for below in covered[number : number + cell.rows]:
                below += [cell] * cell.columns
    return [sorted(row, key=lambda cell: cell.box.x0) for row in covered]


def edges_between(extents: list[tuple[float, float]], start: float, end: float) -> list[float]:
    """Return the edges of columns or rows, given where the text of each starts and ends."""
    return [start, *((before[1] + after[0]) / 2 for before, after in pairwise(extents)), end]


def filled(row: Row) -> Row:
    return [cell for cell in row if cell.lines]


def is_bold(row: Row) -> bool:
    return all(line.bold for cell in row for line in cell.lines)


def is_bold_header(row: Row) -> bool:
    return len(filled(row)) > 1 and is_bold(row) and not any(is_amount(cell.text) for cell in row)


def texts_of(row: Row) -> list[str]:
    return [cell.text for cell in filled(row)]


def _needed(spans: Iterable[range]) -> set[int]:
    """Return the columns or rows that the texts need. Padding and double rules make the others."""
    needed: set[int] = set()
    for span in sorted(spans, key=len):
        if needed.isdisjoint(span):
            needed.add(span[0])
    return needed


def _lines_in(box: Box, words: list[Word]) -> list[Line]:
    lines = sorted(mended(painted_lines(words)), key=lambda line: line.y)
    for line in lines:
        line.left, line.right = box.x0, box.x1
    return lines
