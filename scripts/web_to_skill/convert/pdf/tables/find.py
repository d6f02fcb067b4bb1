"""Find the tables of a page by its tags and its rules."""

from collections import defaultdict
from itertools import chain, groupby

from web_to_skill.convert.pdf.amounts import is_amount
from web_to_skill.convert.pdf.icons import fill_empty_cells
from web_to_skill.convert.pdf.records import Box, Cell, Line, Page, Table, Word
from web_to_skill.convert.pdf.tables.columns import phrases_of
from web_to_skill.convert.pdf.tables.free_words import FreeWords
from web_to_skill.convert.pdf.tables.grids import find_grids, stacks
from web_to_skill.convert.pdf.tables.header_above import with_header_above
from web_to_skill.convert.pdf.tables.level_ruled import level_ruled_tables
from web_to_skill.convert.pdf.tables.ruled import ruled_table
from web_to_skill.convert.pdf.tables.sections import divided, with_titles
from web_to_skill.convert.pdf.tables.tagged import tagged_table, words_of
from web_to_skill.convert.pdf.tables.tagged_rows import tables_of_rows

_Sections = list[Table]  # The parts of what is drawn or tagged as one table.


def with_tables(lines: list[Line], page: Page) -> list[Line]:
    """Return the lines of a page, with those of each table replaced by the table."""
    found = [divided(table) for table in _drawn_tables(lines, page.rules)]
    if page.tagged_tables:
        found = _with_tagged(found, lines, page)
    for table in chain.from_iterable(found):
        fill_empty_cells(table, page.icons)
    read = list(map(with_titles, found))
    for part in chain.from_iterable(read):
        if isinstance(part, Table):
            part.has_marked_head |= _has_shaded_head(part, page.shapes)
    return _in_place(lines, found, read) if found else lines


def _drawn_tables(lines: list[Line], rules: list[Box]) -> list[Table]:
    grids = find_grids(rules)
    if not grids:
        return []
    free = FreeWords(lines)
    tables, open_grids = [], []
    # The larger comes last, so that a frame round the page does not swallow a table within it.
    for grid in sorted(grids, key=lambda grid: grid.box.height):
        if grid.upright and (table := ruled_table(grid, free)):
            free.take(table.words)
            tables.append(table)
        else:
            open_grids.append(grid)
    level = [rule for grid in open_grids for rule in grid.level]
    for stack in stacks(level):
        tables += level_ruled_tables(stack, level, free)
    whole = [table for table in tables if not _leaves_out_amounts(table, lines, free)]
    return [with_header_above(table, free) for table in whole]


def _leaves_out_amounts(table: Table, lines: list[Line], free: FreeWords) -> bool:
    """Return whether most rows are painted on past the table's side, to an amount."""
    own, count = set(table.words), 0
    for line in lines:
        if line.x1 > table.x1 and not own.isdisjoint(line.words):
            rest = free.remaining([word for word in line.words if word.x0 > table.x1])
            count += bool(rest) and all(is_amount(p.text) for p in phrases_of(rest)[0])
    return count > max(1, len(table.rows) / 2)


def _with_tagged(drawn: list[_Sections], lines: list[Line], page: Page) -> list[_Sections]:
    """Return the tagged tables, and the drawn ones that do not contradict them.

    Where both agree, the drawn one is taken: rules show spans that tags often leave out.
    """
    by_content_id: defaultdict[int, list[Word]] = defaultdict(list)
    for word in (word for line in lines for word in line.words):
        by_content_id[word.tag.content_id].append(word)
    free, tagged = FreeWords(lines), []
    waiting = list(page.tagged_tables)
    while True:
        owner = {w: (t, c) for t in chain(*drawn) for c in chain(*t.rows) for w in c.words}
        count = len(waiting)
        for tags in list(waiting):
            rows = [[words_of(cell, by_content_id, free) for cell in row] for row in tags]
            table = tagged_table(tags, by_content_id, free)
            if not _is_drawn(list(filter(None, chain(*rows))), table, owner):
                tagged.append(divided(table) if table else tables_of_rows(rows))
                free.take([word for part in tagged[-1] for word in part.words])
                waiting.remove(tags)
        if len(waiting) == count:
            return [tables for tables in (*tagged, *drawn) if tables]
        # A drawn table that has lost words is given up, so its other words need their tags too.
        drawn = [[t for t in own if len(free.remaining(t.words)) == len(t.words)] for own in drawn]


def _is_drawn(
    cells: list[list[Word]], tagged: Table | None, owner: dict[Word, tuple[Table, Cell]]
) -> bool:
    """Return whether the drawn tables already show the words of these tagged cells.

    If the tags make a grid, each cell must be the same, and the tags then mark the header. If
    they do not, it is enough that most cells are there, and no two of them in one.
    """
    if tagged:  # Its cells may have words that have no tag.
        cells = [cell.words for cell in chain(*tagged.rows) if cell.lines]
    drawn = [(words, *owner[words[0]]) for words in cells if words[0] in owner]
    if not tagged:
        return len({cell for _, _, cell in drawn}) == len(drawn) >= 0.8 * len(cells)
    if len(drawn) < len(cells) or any(set(words) != set(cell.words) for words, _, cell in drawn):
        return False
    own = set(tagged.words)
    beside = (w for w in drawn[0][1].words if tagged.top < w.y < tagged.bottom and w not in own)
    if any(word.tag.content_id >= 0 for word in beside):
        return False  # The page's own rules have taken in the text beside the table.
    drawn[0][1].has_marked_head = tagged.has_marked_head
    return True


def _has_shaded_head(table: Table, shapes: list[Box]) -> bool:
    """Return whether the first row is shaded, and not as one stripe among others."""
    row_high = [box for box in shapes if box.height < 0.6 * (table.bottom - table.top)]

    def is_shaded(row: list[Cell]) -> bool:
        return any(box.holds(*cell.box.middle) for cell in row[-1:] for box in row_high)

    return is_shaded(table.rows[0]) and not any(map(is_shaded, table.rows[1:3]))


def _in_place(lines: list[Line], found: list[_Sections], read: list[list[Line]]) -> list[Line]:
    """Put what is read of each table where its first word was painted."""
    number_of = {w: n for n, tables in enumerate(found) for table in tables for w in table.words}
    placed: dict[Line, None] = {}
    for line in lines:
        for number, group in groupby(line.words, key=number_of.get):
            words = list(group)
            if number is None:
                placed[line if len(words) == len(line.words) else Line(words)] = None
            elif read[number][0] not in placed:
                placed.update(dict.fromkeys(read[number]))
    return list(placed)
