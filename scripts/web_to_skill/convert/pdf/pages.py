"""Read each page from PDFium, as lines and rules."""

from collections import Counter
from contextlib import closing, suppress
from typing import Any

from pypdfium2 import PdfiumError

from web_to_skill.convert.pdf.drawings import Drawings, read_drawings, read_links
from web_to_skill.convert.pdf.forms import PEN_MARK, with_form_values
from web_to_skill.convert.pdf.icons import (
    name_icon_glyphs,
    read_icons,
    with_signs,
    without_check_boxes,
)
from web_to_skill.convert.pdf.lines import painted_lines, with_drawn_characters, with_inserted
from web_to_skill.convert.pdf.objects import outline_shapeless_text
from web_to_skill.convert.pdf.pictures import is_large, whole_pictures
from web_to_skill.convert.pdf.records import Box, Line, Page, Word, characters_in, turned
from web_to_skill.convert.pdf.strikes import Strikes, strike_annotations
from web_to_skill.convert.pdf.structure import StructureTree
from web_to_skill.convert.pdf.textless import outlined_lines, textless_glyphs
from web_to_skill.convert.pdf.words import Fonts, read_words
from web_to_skill.model.unread import UnreadKind
from web_to_skill.runtime.errors import PageError

MAX_PAGES = 5_000
MAX_CHARACTERS = 10_000_000
MAX_PAGE_CHARACTERS = 200_000

# A scanner may add its name, a date or a page number as text.
_STAMP_CHARACTERS, _STAMP_SIZE = 80, 14
_OUTLINED_SHAPES, _OUTLINED_LETTERS = 200, 100


def read_pages(document: Any) -> list[Page]:
    """Return the pages of PDFium's document. Raises `PageError` if it is too large."""
    if len(document) > MAX_PAGES:
        raise _too_large(f"it has {len(document):,} pages", MAX_PAGES)
    fonts: Fonts = {}
    tree, pages, characters, is_counted = StructureTree(), [], 0, False
    for number in range(1, len(document) + 1):
        try:
            with closing(document[number - 1]) as page, closing(_text_of(page)) as text:
                count = text.count_chars()
                _check_size(number, count, characters := characters + count)
                # Counting is far quicker than reading, so a file that may be too long is counted.
                if (
                    not is_counted
                    and characters + count * (len(document) - number) > MAX_CHARACTERS
                ):
                    _check_size_of_rest(document, number, characters)
                    is_counted = True
                pages.append(_read_page(number, page, text, tree, fonts))
        except PdfiumError:
            pages.append(Page(number=number, box=Box(0, 0, 0, 0), unread="damaged_page"))
    return pages


def _check_size_of_rest(document: Any, pages_read: int, characters: int) -> None:
    for index in range(pages_read, len(document)):
        with (
            suppress(PdfiumError),
            closing(document[index]) as page,
            closing(page.get_textpage()) as text,
        ):
            count = text.count_chars()
            _check_size(index + 1, count, characters := characters + count)


def _check_size(number: int, on_page: int, so_far: int) -> None:
    if on_page > MAX_PAGE_CHARACTERS:
        raise _too_large(f"page {number} has {on_page:,} characters", MAX_PAGE_CHARACTERS)
    if so_far > MAX_CHARACTERS:
        raise _too_large(f"it has {so_far:,} characters or more", MAX_CHARACTERS)


def _text_of(page: Any) -> Any:
    outline_shapeless_text(page.raw)
    return page.get_textpage()


def _too_large(size: str, limit: int) -> PageError:
    return PageError("too_large", f"{size}, and the limit for a PDF is {limit:,}")


def _read_page(number: int, page: Any, text: Any, tree: StructureTree, fonts: Fonts) -> Page:
    shown_turn = page.get_rotation() // 90
    drawings, structure = read_drawings(page.raw, shown_turn), tree.of_page(page.raw)
    strikes = Strikes([*drawings.strokes, *strike_annotations(page.raw, shown_turn)], shown_turn)
    found = read_words(text.raw, read_links(page.pdf.raw, page.raw), strikes, structure, fonts)
    lengths = {turn: sum(len(w.text) for w in words) for turn, words in found.by_turn.items()}
    turn = max(lengths, key=lengths.__getitem__, default=shown_turn)
    if turn != shown_turn:
        drawings = read_drawings(page.raw, turn)
    x0, y0, x1, y1 = page.get_bbox()
    box = turned(x0, y0, x1, y1, turn)
    if found.garbage:
        return Page(number=number, box=box, turn=turn, unread="unmapped_font")
    words = found.by_turn.pop(turn, [])
    name_icon_glyphs(page, turn, words)
    # An overlong line may run off the paper, and its end is still wanted.
    lines = [line for line in painted_lines(words) if _is_shown(line, box)]
    icons = read_icons(page, turn, drawings.small_shapes, lines)
    lines = with_form_values(with_signs(lines, icons), page, turn)
    lines = with_drawn_characters(lines, drawings.dots, drawings.rules)
    for other, words in found.by_turn.items():
        lines += (_upright(line, (turn - other) % 4) for line in painted_lines(words))
    if _is_scan(lines, drawings, box):
        return Page(number=number, box=box, turn=turn, lines=lines, unread="scanned_page")
    pictures = list(filter(is_large, whole_pictures(drawings.pictures, box)))
    has_outlined_text = _has_outlined_text(lines, drawings)
    if drawings.letters and not has_outlined_text:
        pictures += outlined_lines(page.raw, turn, box, lines)
    marks = textless_glyphs(page.raw, turn, box, found.objects, lines)
    slanted = found.slanted.lines(turn, min(box.width, box.height))
    source_characters, lines = characters_in(lines), with_inserted(lines, marks)
    return Page(
        number=number,
        box=box,
        turn=turn,
        lines=lines,
        slanted_lines=[line for line in slanted if _is_shown(line, box)],
        source_characters=source_characters,
        rules=without_check_boxes(drawings.rules, icons),
        shapes=drawings.shapes,
        icons=icons,
        tagged_tables=structure.tables,
        pictures=pictures,
        unread_within=+Counter[UnreadKind](
            {
                "scanned_page": int(has_outlined_text),
                "unmapped_font": found.has_unreadable_font + len(marks),
                "picture": sum(line.text.count(PEN_MARK) for line in lines),
            }
        ),
    )


def _is_scan(lines: list[Line], drawings: Drawings, box: Box) -> bool:
    """Return whether the page's words are in a picture, or were turned into outlines."""
    characters = sum(len(line.text) for line in lines)
    covered = sum(picture.area for picture in drawings.pictures) / max(box.area, 1)
    is_stamp = characters < _STAMP_CHARACTERS and all(line.size < _STAMP_SIZE for line in lines)
    if not characters:
        return covered > 0.55 or drawings.curves > _OUTLINED_SHAPES
    return is_stamp and (covered > 0.8 or drawings.curves > 5 * _OUTLINED_SHAPES)


def _has_outlined_text(lines: list[Line], drawings: Drawings) -> bool:
    """Return whether many letters are shapes, as PowerPoint draws those with a colour effect."""
    return drawings.letters > max(_OUTLINED_LETTERS, characters_in(lines) / 2)


def _is_shown(line: Line, box: Box) -> bool:
    return line.x1 > box.x0 and line.x0 < box.x1 and line.bottom > box.top and line.top < box.bottom


def _upright(line: Line, turn: int) -> Line:
    """Return a line that runs across the rest as one level word, set at its own middle."""
    x, y = (line.x0 + line.x1) / 2, line.y - 0.3 * line.size
    x, y, _, _ = turned(x, -y, x, -y, turn)
    return Line([Word(line.text, x - 1, x + 1, y, line.size, line.words[0].font)])
