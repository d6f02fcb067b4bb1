"""Part the price lists that stand side by side in one table."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from web_to_skill.convert.pdf.amounts import is_amount, is_price
from web_to_skill.convert.pdf.records import Cell, Line, Table
from web_to_skill.convert.pdf.tables.cells import Row, filled, is_bold, rebuilt, texts_of


def lists_side_by_side(table: Table) -> tuple[list[Table], list[Line]]:
    """Return the lists from the left, and the lines of the notes that run under them all.

    Names after prices may also be more facts about one item. So the first row must show the
    lists, by one title over each, or by the same header for each. A later title that stands
    alone in its row ends them, and the rows from there on stay one table.
    """
    last = max((n for n, row in enumerate(table.rows) if len(row) > 1), default=0)
    first, *body = table.rows[: last + 1]
    end = next((n for n, row in enumerate(body) if len(filled(row)) == 1 and is_bold(row)), last)
    body, rest = body[:end], body[end:]
    cuts = _names_after_prices(body)
    if not cuts or any(is_amount(cell.text) or cell.rows > 1 for cell in first):
        return [table], []
    spans = list(pairwise([table.x0, *cuts, table.x1]))
    heads = [_between(first, *span) for span in spans]
    are_titles = all(len(filled(head)) == 1 for head in heads)
    is_crossed = any(c.box.x0 < x < c.box.x1 for row in body for c in filled(row) for x in cuts)
    if is_crossed or not (are_titles or all(texts_of(h) == texts_of(heads[0]) for h in heads)):
        return [table], []
    lists = []
    for head, (x0, x1) in zip(heads, spans, strict=True):
        if are_titles:
            head = [replace(c, box=c.box._replace(x0=x0, x1=x1)) for c in filled(head)]
        lists.append(rebuilt([*head, *(cell for row in body for cell in _between(row, x0, x1))]))
    lists += [rebuilt([cell for row in rest for cell in row])] if rest else []
    return lists, [line for row in table.rows[last + 1 :] for cell in row for line in cell.lines]


def _names_after_prices(rows: list[Row]) -> list[float]:
    """Return the left edge of each column of names that has prices on both sides."""
    columns: defaultdict[float, list[Line]] = defaultdict(list)
    for cell in (cell for row in rows for cell in filled(row) if cell.columns == 1):
        columns[cell.box.x0] += cell.lines
    priced = {x for x, own in columns.items() if 2 * sum(is_price(n.text) for n in own) > len(own)}
    edges = sorted(columns)
    if not priced or edges[0] in priced:
        return []
    return [
        x for left, x in pairwise(edges) if left in priced and x not in priced and x < max(priced)
    ]


def _between(row: Row, x0: float, x1: float) -> list[Cell]:
    return [cell for cell in row if x0 <= cell.box.middle[0] < x1]
