"""A PDF's title."""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from web_to_skill.convert.pdf.characters import UNREAD_MARK, has_words
from web_to_skill.convert.pdf.outline import letters
from web_to_skill.convert.pdf.prose import Prose
from web_to_skill.convert.pdf.records import Line, Table

# Words that programs write when the author gave no title, and that a page may well have too.
_NO_TITLE = re.compile(
    r"(title|document|presentation|slide|book|文档|幻灯片|演示文稿)[\s\d-]*", re.I
)
_MAX_CHARS = 200
_MOST_CHARS_BEFORE = 300  # A letterhead or a logo may stand before a title.


def find_title(stated: str, first_page: list[Line], body_size: float, prose: Prose) -> str:
    """Return the metadata's title if the first page bears it out, or else its largest words."""
    stated = " ".join(stated.split())[:1000]
    if _is_borne_out(stated, first_page):
        return stated
    lines = [line for line in _opening(first_page) if _may_be_title(line)]
    size = max((line.size for line in lines), default=0)
    if size < 1.1 * body_size:
        return ""
    largest = takewhile(lambda n: n.size == size, dropwhile(lambda n: n.size < size, lines))
    run: list[Line] = []
    for line in largest:
        if run and not (0 < line.y - run[-1].y < 2 * size and _is_aligned(run[-1], line)):
            break
        run.append(line)
    title = prose.text(run).rstrip("∗*†‡")
    return title if len(title) <= _MAX_CHARS else ""


def _is_borne_out(stated: str, page: list[Line]) -> bool:
    """Return whether the page has all the words. Many files keep the title of their template."""
    if not has_words(stated) or not stated.isprintable() or _NO_TITLE.fullmatch(stated):
        return False
    text = letters("".join(line.text for line in page))
    return all(letters(word) in text for word in re.findall(r"[^\W_]+", stated))


def _opening(page: list[Line]) -> Iterator[Line]:
    """Yield the lines that start in the first half of a page's text, or after only a little."""
    room = max(_MOST_CHARS_BEFORE, sum(len(line.text) for line in page) / 2)
    for line in page:
        if room < 0:
            return
        yield line
        room -= len(line.text)


def _may_be_title(line: Line) -> bool:
    """Return whether a line has words, was read whole, and is no phone's status bar."""
    if isinstance(line, Table) or UNREAD_MARK.search(line.text):
        return False
    has_enough_letters = sum(map(str.isalpha, line.text)) >= len(line.text.replace(" ", "")) / 3
    return has_words(line.text) and has_enough_letters and not re.match(r"\d\d?:\d\d\b", line.text)


def _is_aligned(one: Line, other: Line) -> bool:
    left, right = one.x0 - other.x0, one.x1 - other.x1
    return min(abs(left), abs(right), abs(left + right)) < one.size and not other.text[0].isdigit()
