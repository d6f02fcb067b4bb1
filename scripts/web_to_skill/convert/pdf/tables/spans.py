"""Find the cells of a table that cover several columns or rows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import chain, pairwise, product

from web_to_skill.convert.pdf.amounts import is_amount
from web_to_skill.convert.pdf.lines import split_at_gaps
from web_to_skill.convert.pdf.records import Box, Line
from web_to_skill.convert.pdf.tables.columns import Phrases, index_in

_NARROW_GUTTER = 0.45  # In ems. Text with such a gap at a column's edge does not cross it.

Place = tuple[int, int]  # A row and a column.


class Borders:
    """Which places of a table are joined to the one on their left, or to the one above."""

    def __init__(self, xs: list[float], ys: list[float], phrases: Phrases) -> None:
        self._xs, self._ys = xs, ys
        self._across = [(a + b) / 2 for a, b in pairwise(xs)]
        self._down = [(a + b) / 2 for a, b in pairwise(ys)]
        self._joined_left: set[Place] = set()
        self._joined_up: set[Place] = set()
        self._crossed: set[Place] = set()  # Text runs over the left edge of these.
        self._filled: set[Place] = set()
        self._texts: defaultdict[Place, list[Line]] = defaultdict(list)
        parts = (split_at_gaps(phrase, _NARROW_GUTTER) for line in phrases for phrase in line)
        for phrase in map(Line, chain.from_iterable(parts)):
            row = index_in(ys, phrase.y - 0.3 * phrase.size)
            slack = min(0.5 * phrase.size, (phrase.x1 - phrase.x0) / 2)
            first, last = index_in(xs, phrase.x0 + slack), index_in(xs, phrase.x1 - slack)
            self._filled.update(product([row], range(first, last + 1)))
            self._texts[row, first].append(phrase)
            self._crossed.update(product([row], range(first + 1, last + 1)))

    def join_crossed(self, edges: list[float]) -> None:
        """Join the places on both sides of these column edges wherever text runs over them."""
        columns = {self._xs.index(edge) for edge in edges}
        self._joined_left.update(place for place in self._crossed if place[1] in columns)

    def join_unruled_columns(self, upright: list[Box], unruled: list[float]) -> None:
        """Join places that have no upright rule between them, unless each has its own text."""
        walls: defaultdict[int, set[int]] = defaultdict(set)
        for rule in upright:
            for row in range(
                bisect_left(self._down, rule.top), bisect_right(self._down, rule.bottom)
            ):
                walls[row].add(bisect_right(self._xs, rule.x0) - 1)
        for row in range(len(self._down)):
            for start, end in pairwise(sorted({0, *walls[row], len(self._across)})):
                inner = [(row, column) for column in range(start + 1, end)]
                is_ruled = all(self._xs[column] not in unruled for _, column in inner)
                is_one_text = self._count_texts(row, range(start, end)) < 2
                if is_ruled and (is_one_text or self._crossed.intersection(inner)):
                    self._joined_left.update(inner)
                else:
                    self._joined_left.update(self._crossed.intersection(inner))

    def join_underlined(self, rule: Box) -> None:
        """Join the columns over a short rule, if one header stands there for them all."""
        row, columns = index_in(self._ys, rule.top + 1) - 1, self._columns_under(rule)
        if row >= 0 and self._count_texts(row, columns) == 1:
            self._joined_left.update(product([row], columns[1:]))

    def join_unruled_rows(self, level: list[Box], *, only_empty: bool) -> None:
        """Join places to the one above where a rule between two rows stops short of them."""
        floors: defaultdict[int, set[int]] = defaultdict(set)
        for rule in level:
            floors[bisect_right(self._ys, rule.top) - 1].update(self._columns_under(rule))
        for row, ruled in floors.items():
            for column in set(range(len(self._across))) - ruled:
                places = {(row - 1, column), (row, column)}
                if not (only_empty and places <= self._filled):
                    self._joined_up.add((row, column))

    def owners(self) -> dict[Place, Place]:
        """Return, for each place, the first place of its cell."""
        owners: dict[Place, Place] = {}
        for row, column in product(range(len(self._down)), range(len(self._across))):
            if (row, column) in owners:
                continue
            right, below = column + 1, row + 1
            while (row, right) in self._joined_left and (row, right) not in owners:
                right += 1
            columns, last_filled = range(column, right), row
            while below < len(self._down) and self._goes_down(below, columns):
                if self._are_two_texts(last_filled, below, columns):
                    break
                last_filled = below if self._texts_in(below, columns) else last_filled
                below += 1
            covered = product(range(row, below), range(column, right))
            owners.update(dict.fromkeys(covered, (row, column)))
        return owners

    def _goes_down(self, row: int, columns: range) -> bool:
        """Return whether the cell over these columns of the row above covers this row too."""
        is_whole = all((row, column) in self._joined_left for column in columns[1:])
        return is_whole and (row, columns[0]) in self._joined_up

    def _are_two_texts(self, upper: int, lower: int, columns: range) -> bool:
        """Return whether two rows each have their own text in these columns, rule or no rule.

        A number never wraps, and the text of a cell that spans rows keeps to no row's baseline.
        """
        above, below = self._texts_in(upper, columns), self._texts_in(lower, columns)
        if len(above) != 1 or len(below) != 1:
            return False
        if is_amount(above[0].text) and is_amount(below[0].text):
            return True
        if " " in above[0].text and below[0].text[0].islower():  # A sentence goes on.
            return False
        return self._is_beside_number(above[0], upper) and self._is_beside_number(below[0], lower)

    def _is_beside_number(self, line: Line, row: int) -> bool:
        return any(
            other is not line and abs(other.y - line.y) < 0.1 * line.size and is_amount(other.text)
            for other in self._texts_in(row, range(len(self._across)))
        )

    def _texts_in(self, row: int, columns: range) -> list[Line]:
        return [line for column in columns for line in self._texts.get((row, column), ())]

    def _columns_under(self, rule: Box) -> range:
        return range(bisect_left(self._across, rule.x0), bisect_right(self._across, rule.x1))

    def _count_texts(self, row: int, columns: range) -> int:
        places = set(product([row], columns))
        return len((places & self._filled) - self._crossed)
