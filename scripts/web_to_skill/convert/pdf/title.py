"""A PDF's title."""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from web_to_skill.convert.pdf.characters import UNREAD_MARK, has_words
from web_to_skill.convert.pdf.outline import letters
from web_to_skill.convert.pdf.prose import Prose
from web_to_skill.convert.pdf.records import Block, Line, Page, Table, characters_in

# Words that programs write when the author gave no title, and that a page may well have too.
_NO_TITLE = re.compile(
    r"(title|document|presentation|slide|book|文档|幻灯片|演示文稿)[\s\d-]*", re.I
)
_MAX_CHARS = 200
_COVER_CHARS = 300
_FOOT = 0.3  # A share of a page's height.
_MOST_CHARS_BEFORE = 300  # A letterhead or a logo may stand before a title.


def find_title(
    stated: str, pages: list[Page], headings: list[Block], body_size: float, prose: Prose
) -> str:
    """Return the metadata's title if the first page bears it out, or else its largest words."""
    opening = [page for page in pages[:2] if page.lines]  # A cover may be art.
    if not opening:
        return ""
    stated, page = " ".join(stated.split())[:1000], opening[0]
    if _is_borne_out(stated, page.lines):
        return stated
    if _has_only_imprint(page, opening[-1]):
        page = opening[-1]
    run = _largest_run(page)
    if not run or run[0].size < 1.1 * body_size:
        run = _main_heading(page, headings)
    if not run:
        return ""
    title = prose.text(_without_section_titles(run, page, headings)).rstrip("∗*†‡")
    return title if len(title) <= _MAX_CHARS else ""


def _has_only_imprint(cover: Page, following: Page) -> bool:
    """Return whether a cover has text only at its foot, and the next page opens with larger."""
    foot = cover.box.bottom - _FOOT * cover.box.height
    size = max(line.size for line in cover.lines)
    is_larger = any(line.size > size for line in _largest_run(following))
    return is_larger and all(line.top > foot for line in cover.lines)


def _main_heading(page: Page, headings: list[Block]) -> list[Line]:
    """Return the lines of the heading that starts a page, if it outranks every other heading."""
    level = min((block.level for block in headings), default=0)
    highest = [block.lines for block in headings if block.level == level]
    is_main = len(highest) == 1 and highest[0][0] is page.lines[0]
    return highest[0] if is_main and all(map(_may_be_title, highest[0])) else []


def _without_section_titles(run: list[Line], page: Page, headings: list[Block]) -> list[Line]:
    """Return the lines that name the whole document, where other headings are set like them."""
    text = letters("".join(line.text for line in run))
    equals = [block for block in headings if _look(block.lines[0]) == _look(run[0])]
    others = [b for b in equals if letters("".join(line.text for line in b.lines)) not in text]
    # A cover's title may well be set like the chapters or the slides after it.
    is_cover = characters_in(page.lines) < _COVER_CHARS
    if not any(block.page == page.number or not is_cover for block in others):
        return run
    # A title has no text of its own: the first section's heading follows it at once.
    starts = {block.lines[0] for block in equals}
    for count, (_, after) in enumerate(zip(run, _lines_after(run[0], page), strict=False), 1):
        if after in starts:
            return run[:count]
    return []


def _lines_after(line: Line, page: Page) -> list[Line]:
    return list(dropwhile(lambda other: other is not line, page.lines))[1:]


def _look(line: Line) -> tuple[float, str, bool, bool]:
    """Return a line's size and typeface, whether it is in capitals, and whether it is centred."""
    is_centred = line.indent > line.size and abs(line.indent + line.x1 - line.right) < 3 * line.size
    font = max(line.words, key=lambda word: len(word.text)).font
    return line.size, font.family, line.text.isupper(), is_centred


def _largest_run(page: Page) -> list[Line]:
    """Return the first text in the largest type near the start of a page, as its lines."""
    lines = [line for line in _opening(page.lines) if _may_be_title(line)]
    size = max((line.size for line in lines), default=0)
    largest = takewhile(lambda n: n.size == size, dropwhile(lambda n: n.size < size, lines))
    run: list[Line] = []
    for line in largest:
        if run and not (0 < line.y - run[-1].y < 2 * size and _is_aligned(run[-1], line)):
            break
        run.append(line)
    return run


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
        yield from line.caption if isinstance(line, Table) else [line]
        room -= len(line.text)


def _may_be_title(line: Line) -> bool:
    """Return whether a line has words, was read whole, and is no phone's status bar."""
    if UNREAD_MARK.search(line.text):
        return False
    has_enough_letters = sum(map(str.isalpha, line.text)) >= len(line.text.replace(" ", "")) / 3
    return has_words(line.text) and has_enough_letters and not re.match(r"\d\d?:\d\d\b", line.text)


def _is_aligned(one: Line, other: Line) -> bool:
    left, right = one.x0 - other.x0, one.x1 - other.x1
    return min(abs(left), abs(right), abs(left + right)) < one.size and not other.text[0].isdigit()
