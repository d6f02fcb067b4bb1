"""Join a column of prices or numbers, painted on its own, to the names beside it."""

from collections import defaultdict

from web_to_skill.convert.pdf.amounts import ends_with_price, is_amount
from web_to_skill.convert.pdf.lines import merged
from web_to_skill.convert.pdf.records import Line

_LEAST_ROWS, _MOST_AMOUNTS = 3, 600
_LABEL_GAP = 2  # In ems of an amount: how far off a name on its right may start.


def with_amounts_by_names(lines: list[Line]) -> list[Line]:
    """Join each lone amount to the name level with it, if other rows have the same two columns."""
    texts = [line for line in lines if type(line) is Line]
    amounts = [line for line in texts if is_amount(line.text)]
    if not 0 < len(amounts) <= _MOST_AMOUNTS:
        return lines
    names = [line for line in texts if line not in amounts]
    name_of: dict[Line, Line] = {}
    for amount in amounts:
        if name := _name_of(amount, names):
            name_of[amount] = name
    # Rows that were painted whole show the columns too.
    pairs = [*name_of.items(), *((Line(n.words[-1:]), n) for n in names if ends_with_price(n.text))]
    rows: defaultdict[Line, list[Line]] = defaultdict(list)
    for amount, name in name_of.items():
        column = (other for own, other in pairs if own.x0 < amount.x1 and amount.x0 < own.x1)
        aligned = sum(abs(other.x0 - name.x0) < name.size for other in column)
        if aligned >= _LEAST_ROWS and name.panel == amount.panel:
            rows[name].append(amount)
    taken = {amount for row in rows.values() for amount in row}
    joined = []
    for line in lines:
        if line in rows:
            joined.append(merged([line, *rows[line]]))
            joined[-1].panel = line.panel
        elif line not in taken:
            joined.append(line)
    return joined


def _name_of(amount: Line, names: list[Line]) -> Line | None:
    """Return the nearest name on an amount's left, or else one close on its right."""
    level = [name for name in names if abs(name.y - amount.y) < 0.4 * name.size]
    if left := [name for name in level if name.x1 < amount.x0]:
        return max(left, key=lambda name: name.x1)
    return next((n for n in level if 0 < n.x0 - amount.x1 < _LABEL_GAP * amount.size), None)
