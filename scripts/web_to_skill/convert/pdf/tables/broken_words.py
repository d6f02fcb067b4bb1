"""Find the words and numbers that a narrow cell has broken in two, with no hyphen."""

from itertools import pairwise

from web_to_skill.convert.pdf.amounts import is_amount
from web_to_skill.convert.pdf.characters import CJK
from web_to_skill.convert.pdf.records import Line, Table

_SPARE = 2.2  # In ems: a cell's padding, and the letter that did not fit.
_KEPT_SPACES = 0.8


def mark_broken_words(tables: list[Table]) -> None:
    """Mark the lines of cells that end within a word.

    Office programs keep the space at which they wrap a line, so a line without one ends within a
    word. Other programs never keep it, and nothing is marked in their files.
    """
    cells = (cell for table in tables for row in table.rows for cell in row)
    steps = [
        (line, after)
        for cell in cells
        for line, after in pairwise(cell.lines)
        if " " not in line.text and line.paragraph == after.paragraph and _takes_space(line, after)
    ]
    # After a longer line, the step back to the margin counts as a space, whether typed or not.
    whole = [a for line, a in steps if _starts_under(line, a) and not may_be_broken(line, a)]
    if sum(after.words[0].spaced for after in whole) > _KEPT_SPACES * len(whole):
        for line, after in steps:
            line.ends_within_word = not after.words[0].spaced and may_be_broken(line, after)


def may_be_broken(line: Line, after: Line) -> bool:
    """Return whether one word fills a cell from side to side, and the next line may be its rest."""
    if " " in line.text or line.right - line.left - (line.x1 - line.x0) > _SPARE * line.size:
        return False
    if after.text[0] in "([" or (line.text[-1].islower() and after.text[0].isupper()):
        return False
    return line.paragraph is not None or not (is_amount(line.text) and is_amount(after.text))


def _takes_space(line: Line, after: Line) -> bool:
    """Return whether a space would stand between two lines, if each held whole words."""
    return line.text[-1] not in "-/" and not CJK.search(line.text[-1] + after.text[0])


def _starts_under(line: Line, after: Line) -> bool:
    return len(line.words) == 1 and line.x0 - 1 < after.x0 < line.x1
