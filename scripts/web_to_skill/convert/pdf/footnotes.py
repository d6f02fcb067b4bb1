"""Take footnotes out of the flow, so that a paragraph can run on past them to the next page.

The one copy of a running header or footer is treated in the same way.
"""

import re
from itertools import groupby

from web_to_skill.convert.pdf.records import Block, Line, Page, Table
from web_to_skill.convert.pdf.running_words import RUNNING

_MARK = re.compile(r"\[?\d{1,3}\]?|[*∗†‡§¶]+|[a-z]")


def take_footnotes(page: Page, body_size: float) -> list[Line]:
    """Remove the lines of a page's footnotes from it, and return them."""
    running = [line for line in page.lines if _is_running(line)]
    page.lines = [line for line in page.lines if line not in running]
    notes: list[Line] = []
    for _, group in groupby(page.lines, key=lambda line: line.column):
        column = list(group)
        start = len(column)
        while (
            start
            and column[start - 1].size < 0.95 * body_size
            and not isinstance(column[start - 1], Table)
        ):
            start -= 1
        for place in range(max(start, 1), len(column)):
            line = column[place]
            is_low = column[-1].y > page.box.top + 0.7 * page.box.height
            if is_low and (starts_note(line) or _is_under_rule(column[place - 1], line, page)):
                notes += column[place:]
                break
    taken = set(notes)
    page.lines = [line for line in page.lines if line not in taken]
    return [
        *(line for line in running if line.y < page.box.middle[1]),
        *notes,
        *(line for line in running if line.y >= page.box.middle[1]),
    ]


def _is_running(line: Line) -> bool:
    return line.role == RUNNING.role and not isinstance(line, Table)


def starts_note(line: Line) -> bool:
    """Return whether a line starts with a raised number or sign, as a footnote does."""
    mark, *rest = line.words
    return bool(rest and _MARK.fullmatch(mark.text)) and mark.y < rest[0].y - 0.15 * rest[0].size


def _is_under_rule(before: Line, line: Line, page: Page) -> bool:
    """Return whether the short rule that sets off footnotes lies between two lines."""
    return any(
        before.y < rule.top == rule.bottom < line.y
        and abs(rule.x0 - line.left) < 3
        and 30 < rule.width < 0.5 * (line.right - line.left)
        and rule.top - before.y > 0.4 * before.size
        for rule in page.rules
    )


def with_footnotes(blocks: list[Block], notes: list[Block]) -> list[Block]:
    """Set each note in the section that refers to it, or else at the end of its page."""
    ends: dict[tuple[int, str], int] = {}  # By page and mark: the last block before the note.
    open_marks: list[tuple[int, str]] = []
    for place, block in enumerate(blocks):
        if block.kind == "heading":
            ends.update((mark, place - 1) for mark in open_marks if mark[0] == block.page)
            open_marks = []
        open_marks += ((n.page, w.text) for n in block.lines for w in n.words[1:] if w.y < n.y - 1)
    placed = [((block.page, place), block) for place, block in enumerate(blocks)]
    key = (0, 0)
    tops = {block.page: block.lines[0].y for block in reversed(blocks)}
    for note in notes:
        if _is_running(note.lines[0]):
            is_header = note.lines[0].y < tops.get(note.page, 0)
            placed.append(((note.page, -1 if is_header else len(blocks)), note))
            continue
        if starts_note(note.lines[0]) or key[0] != note.page:
            key = note.page, ends.get((note.page, note.lines[0].words[0].text), len(blocks))
        placed.append((key, note))
    return [block for _, block in sorted(placed, key=lambda pair: pair[0])]
