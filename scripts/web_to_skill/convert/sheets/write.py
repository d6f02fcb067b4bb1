"""A sheet's rows as HTML."""

from collections.abc import Iterator
from html import escape
from itertools import chain

from web_to_skill.convert.converted import PIECE_BREAK
from web_to_skill.convert.markup import Anchors, heading, slug, without_tags
from web_to_skill.convert.sheets.cells import Row, check_size
from web_to_skill.convert.sheets.questions import is_question, question_and_answer_columns
from web_to_skill.convert.sheets.side_by_side import one_below_another
from web_to_skill.convert.sheets.tables import Table, find_tables

_ROWS_IN_A_PIECE = 1_000
_LONGEST_TITLE = 100
_LONGEST_ANCHOR = 60
# A search repeats a table's header above the rows that it returns, but only a short one.
_LONGEST_HEADER_BYTES = 1_500


class SheetWriter:
    """Writes the sheets of one file."""

    def __init__(self) -> None:
        self._anchors = Anchors()
        self._cells = 0

    def html(self, name: str, rows: list[Row]) -> str:
        """Return one sheet's section. `name` is HTML, and is empty for a file of one sheet."""
        parts = [self._heading(2, name)] if name else []
        level = 3 if name else 2
        for table in chain.from_iterable(map(find_tables, one_below_another(rows))):
            lines = [" · ".join(row.own_cells) for row in table.lines_above]
            titles = lines[:1] if _has_title(table) else []
            parts += [self._heading(level, title) for title in titles]
            parts += [f"<p>{line}</p>" for line in lines[len(titles) :]]
            if columns := question_and_answer_columns(table):
                parts += self._answers(table, *columns, level + len(titles))
            elif table.header:
                parts += self._table(table)
        return "".join(parts)

    def _heading(self, level: int, html: str) -> str:
        html = html.replace("<br>", " ")
        anchor = slug(without_tags(html)[:_LONGEST_ANCHOR]) or "section"
        return heading(level, html, self._anchors.unique(anchor))

    def _answers(
        self, table: Table, question: int, answer: int | None, level: int
    ) -> Iterator[str]:
        """Yield one section for each question."""
        names, rows = table.header, table.rows
        if is_question(names[question]):  # The table has no header.
            names, rows = {}, [Row(names), *rows]
        for number, row in enumerate(rows, 1):
            if question in row.cells and question not in row.from_above:
                yield self._heading(level, row.cells[question])
            if answer is not None:
                yield f"<p>{row.cells.get(answer, '')}</p>"
            yield _named_values(row, names, skipped={question, answer})
            if number % _ROWS_IN_A_PIECE == 0:
                yield PIECE_BREAK

    def _table(self, table: Table) -> Iterator[str]:
        columns = _columns_to_show(table)
        header = [table.header.get(column, "") for column in columns]
        if table.rows and len(" | ".join(header).encode()) > _LONGEST_HEADER_BYTES:
            yield from (_named_values(row, table.header, skipped=set()) for row in table.rows)
            return
        self._cells += len(columns) * len(table.rows)  # Empty cells are written too.
        check_size(0, self._cells)
        head = f"<thead><tr><th>{'</th><th>'.join(header)}</th></tr></thead>"
        for start in range(0, max(len(table.rows), 1), _ROWS_IN_A_PIECE):
            rows = table.rows[start : start + _ROWS_IN_A_PIECE]
            lines = ("</td><td>".join(row.cells.get(at, "") for at in columns) for row in rows)
            body = "".join(f"<tr><td>{line}</td></tr>" for line in lines)
            yield f"{PIECE_BREAK if start else ''}<table>{head}<tbody>{body}</tbody></table>"


def _columns_to_show(table: Table) -> list[int]:
    """Return a table's columns, without those that only widen merged cells on their left."""
    header = table.header
    named = {column for column, name in header.items() if header.get(column - 1) != name}
    return sorted(named.union(*(row.cells.keys() - row.from_left for row in table.rows)))


def _has_title(table: Table) -> bool:
    """Return whether the first line above a table is one short cell."""
    cells = table.lines_above[0].own_cells if table.header and table.lines_above else []
    return len(cells) == 1 and len(cells[0]) <= _LONGEST_TITLE


def _named_values(row: Row, names: dict[int, str], skipped: set[int | None]) -> str:
    """Return a row as a paragraph in which each value follows its column's name."""
    values = [
        f"{escape(without_tags(names[column])[:_LONGEST_TITLE])}: {html}"
        if column in names
        else html
        for column, html in sorted(row.cells.items())
        if column not in skipped
    ]
    return f"<p>{'; '.join(values)}</p>" if values else ""
