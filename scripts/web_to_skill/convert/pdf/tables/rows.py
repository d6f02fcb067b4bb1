"""Find the rows of a table where no rule divides them."""

from collections import Counter, defaultdict
from itertools import pairwise

from web_to_skill.convert.pdf.amounts import is_amount
from web_to_skill.convert.pdf.records import Line, Word
from web_to_skill.convert.pdf.tables.columns import baselines, index_in
from web_to_skill.convert.pdf.tables.grids import distinct

_ROW_SPACE = 1.25  # In the least distance between a table's baselines.

_Cells = dict[int, Line]  # What one line has in each column.


def row_edges(
    words: list[Word], xs: list[float], ys: list[float], *, only_sure: bool = False
) -> list[float]:
    """Return `ys` with the edges between rows that no rule shows.

    With `only_sure`, the lines between two rules are divided only where their numbers demand it.
    """
    bands: defaultdict[int, list[Word]] = defaultdict(list)
    for word in words:
        bands[index_in(ys, word.middle[1])].append(word)
    edges = list(ys)
    for band, band_words in bands.items():
        lines = baselines(band_words)
        cells = [_by_column(line, xs) for line in lines]
        starts = _row_starts(cells, xs)
        is_sure = _are_rows_of_numbers([cells[start] for start in starts])
        is_sure = is_sure or (len(starts) == len(cells) and _are_whole_rows(cells, len(xs) - 1))
        if only_sure and not is_sure:
            continue
        if not is_sure and not _holds_rows(lines, cells, len(starts), band, len(ys) - 1):
            if _ends_in_title(lines, cells):
                edges.append((lines[-2].bottom + lines[-1].top) / 2)
            continue
        for first, second in pairwise(_spaced_starts(lines, cells) or starts):
            # Cells may be centred in their row, so the edge is in the widest space.
            between = reversed(list(pairwise(lines[first : second + 1])))
            above, below = max(between, key=lambda pair: round((pair[1].y - pair[0].y) / 2))
            edges.append((above.bottom + below.top) / 2)
        for start in starts:
            if start and _names_amounts(cells[start - 1], cells[start]):
                edges.append((lines[start - 1].bottom + lines[start].top) / 2)
    return distinct(edges)


def _are_rows_of_numbers(rows: list[_Cells]) -> bool:
    """Return whether several lines each have a key and several numbers. A number never wraps."""
    with_numbers = (
        row for row in rows if 0 in row and sum(is_amount(row[n].text) for n in row if n) > 1
    )
    return sum(1 for _ in with_numbers) > max(1, len(rows) / 2)


def _are_whole_rows(rows: list[_Cells], columns: int) -> bool:
    """Return whether each line starts a text in every column, and one column has only numbers."""
    if len(rows) < 2 or columns < 3 or any(len(row) < columns for row in rows):
        return False
    starts = (line.text[0] for row in rows[1:] for line in row.values())
    if any(start.islower() or start in "(（" for start in starts):
        return False
    return any(all(is_amount(row[n].text) for row in rows) for n in range(1, columns))


def _ends_in_title(lines: list[Line], cells: list[_Cells]) -> bool:
    """Return whether a band's last line is a bold title, set apart, for the rows after it."""
    if len(lines) < 2 or 0 not in cells[-1] or any(line.bold for line in lines[:-1]):
        return False
    return lines[-1].bold and lines[-1].top - lines[-2].bottom > 0.6 * lines[-1].size


def _by_column(line: Line, xs: list[float]) -> _Cells:
    columns: defaultdict[int, list[Word]] = defaultdict(list)
    for word in line.words:
        columns[index_in(xs, word.middle[0])].append(word)
    return {column: Line(words) for column, words in columns.items()}


def _row_starts(cells: list[_Cells], xs: list[float]) -> list[int]:
    """Return the lines that start a row, and are no wrapped text of the row before."""
    starts = []
    for place, own in enumerate(cells):
        above = cells[place - 1] if place else {}
        if place == 1 and _is_bold(above) and not any(line.bold for line in own.values()):
            is_start = len(above) > 1  # The line after a header.
        elif 0 in own and len(own) > 1:
            is_start = not _all_wrap(above, own, xs)
        elif 0 in own:
            # A title between rows, or a row with nothing filled in.
            is_start = not place or (0 in above and _stands_alone(above[0], own[0], xs))
        else:
            # A number never wraps, so one under another is in a row of its own.
            shared = own.keys() & above.keys()
            is_start = any(is_amount(own[n].text) and is_amount(above[n].text) for n in shared)
            is_start = is_start or (not place and _is_header(own, cells[1:2]))
        if is_start:
            starts.append(place)
    return starts


def _is_bold(cells: _Cells) -> bool:
    return all(line.bold for line in cells.values())


def _is_header(first: _Cells, following: list[_Cells]) -> bool:
    """Return whether a first line with an empty corner stands over a whole row."""
    return any(first.keys() < row.keys() for row in following)


def _all_wrap(above: _Cells, own: _Cells, xs: list[float]) -> bool:
    """Return whether each cell of a line goes on from a full line, while others have ended."""
    return own.keys() < above.keys() and all(
        line.text[0].islower() and " " in above[n].text and not _has_room(above[n], line, xs[n + 1])
        for n, line in own.items()
    )


def _stands_alone(above: Line, line: Line, xs: list[float]) -> bool:
    if line.text[0] in "(（" or line.size < 0.9 * above.size:
        return False
    is_outdented = line.x0 < above.x0 - 0.5 * line.size and line.x1 < above.x1
    is_title = line.bold and not above.bold
    return (
        is_title or is_outdented or (not line.text[0].islower() and _has_room(above, line, xs[1]))
    )


def _has_room(above: Line, line: Line, right: float) -> bool:
    """Return whether a line's first word would have fitted on the line above."""
    first = line.words[0]
    return above.x1 + (first.x1 - first.x0) + 1.5 * line.size < right


def _spaced_starts(lines: list[Line], cells: list[_Cells]) -> list[int]:
    """Return the lines after extra space, if all others are wrapped text."""
    steps = [below.y - above.y for above, below in pairwise(lines)]
    leading = min((step for step in steps if step > 0.5 * lines[0].size), default=0)
    spaced = [0, *(place for place, step in enumerate(steps, 1) if step > _ROW_SPACE * leading)]
    for start, end in pairwise([*spaced, len(lines)]):
        # Cells in different fonts may stand a little off one baseline.
        level = [n for n in range(start, end) if lines[n].y - lines[start].y <= 0.5 * leading]
        opened = set[int]().union(*(cells[n] for n in level))
        wraps = all(
            cells[n].keys() < opened or _are_tails(cells[n - 1], cells[n])
            for n in range(level[-1] + 1, end)
        )
        if not (wraps and 0 in opened and len(opened) > 1):
            return []
    return spaced if len(spaced) > 1 else []


def _are_tails(above: _Cells, own: _Cells) -> bool:
    """Return whether each of several cells has a short end of the text above it."""
    return len(own) > 2 and all(
        n in above
        and 2 * (line.x1 - line.x0) < above[n].x1 - above[n].x0
        and line.bold == above[n].bold
        and not is_amount(line.text)
        for n, line in own.items()
    )


def _names_amounts(above: _Cells, own: _Cells) -> bool:
    """Return whether a line with no key has a name over each of a row's several amounts."""
    columns = [n for n, line in own.items() if n and is_amount(line.text)]
    are_named = all(n in above and not is_amount(above[n].text) for n in columns)
    return 0 in own and 0 not in above and len(columns) > 1 and are_named


def _holds_rows(lines: list[Line], cells: list[_Cells], starts: int, band: int, bands: int) -> bool:
    """Return whether the lines between two rules are several rows, and not one row that wraps."""
    if bands == 1:
        return True
    if band == 0 and starts < 4:  # A head of several lines.
        return False
    if bands == 2:
        return starts > 2 or not lines[-1].text[0].islower()
    # A number never wraps, so rows show by a column that has one in each.
    values = Counter(n for row in cells for n, line in row.items() if is_amount(line.text))
    keyed = sum(0 in row and len(row) > 1 for row in cells)
    if 1 < keyed == starts <= max(values.values(), default=0) and bands < 8:
        return True
    is_regular = sum(row.keys() == cells[0].keys() for row in cells) > 0.6 * starts
    if bands < 5 and starts > 5 and (is_regular or values.total() > starts / 2):
        return True
    right = max(line.x1 for line in lines)
    is_ragged = any(line.x1 < right - 4 * line.size for line in lines[:-1])
    return is_regular and is_ragged and keyed == len(lines) > 2
