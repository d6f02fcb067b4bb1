"""Join the labels over columns of amounts, each painted on its own, into one header line."""

from web_to_skill.convert.pdf.amounts import is_amount
from web_to_skill.convert.pdf.lines import merged, split_at_gaps
from web_to_skill.convert.pdf.records import Line

_LEAST_AMOUNTS = 2  # A row with fewer is no table's, and the text over it may be a heading.
_GAP, _REACH = 1, 3.5  # In ems: between two columns, and from a label to the first row.
_MAX_LINES = 800


def with_headers_joined(lines: list[Line]) -> list[Line]:
    """Make one line of the labels over each first row of amounts, right before that row."""
    if len(lines) > _MAX_LINES:
        return lines
    texts = [line for line in lines if type(line) is Line]
    for row in texts:
        labels = _labels_over(row, texts)
        if len(labels) > 1 and {row, *labels} <= set(lines):
            header = merged(labels)
            header.panel = row.panel
            lines = [line for line in lines if line not in labels]
            lines.insert(lines.index(row), header)
    return lines


def _labels_over(row: Line, texts: list[Line]) -> list[Line]:
    """Return the lines that are level just over a name and its amounts, if each amount has one."""
    name, *amounts = map(Line, split_at_gaps(row, _GAP))
    if len(amounts) < _LEAST_AMOUNTS or is_amount(name.text):
        return []
    if not all(is_amount(amount.text) for amount in amounts):
        return []
    over = [n for n in texts if n.size < row.y - n.y < _REACH * n.size and _overlaps(n, row)]
    lowest = max((line.y for line in over), default=0)
    labels = [n for n in over if lowest - n.y < 0.4 * n.size and n.panel == row.panel]
    parts = [Line(words) for label in labels for words in split_at_gaps(label, _GAP)]
    named = [[amount for amount in amounts if _overlaps(part, amount)] for part in parts]
    is_one_each = all([amount] in named for amount in amounts)
    return labels if is_one_each and len(parts) <= len(amounts) + 1 else []


def _overlaps(one: Line, other: Line) -> bool:
    return one.x0 < other.x1 and other.x0 < one.x1
