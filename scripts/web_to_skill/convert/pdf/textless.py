"""Find the letters that a page shows, and for which the PDF has no text."""

import ctypes
from collections.abc import Iterable
from itertools import islice
from typing import Any

import pypdfium2.raw as pdfium

from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.objects import bounds_of, objects_of
from web_to_skill.convert.pdf.pictures import whole_pictures
from web_to_skill.convert.pdf.records import Box, Line, Word, turned
from web_to_skill.model.unread import unread_mark

_GLYPHS_MARK = unread_mark("a formula or other characters")
_MOST_BOXES = 2_000
_GLYPH_GAP = 14  # In points. The parts of one formula are nearer to each other.
_LINE_HEIGHTS = 4, 45
_LETTER_SEGMENTS, _LINE_SEGMENTS = 5, 150
_MARGIN = 3  # Recognition needs some paper around a line.


def textless_glyphs(
    page: Any, turn: int, paper: Box, read: set[int], lines: list[Line]
) -> list[Word]:
    """Return a mark for each group of glyphs that give no character, as in Word's formulas.

    `read` has the addresses of the text objects that gave one.
    """
    boxes = [
        turned(*bounds_of(handle, outer), turn)
        for handle, _, outer in objects_of(page, [pdfium.FPDF_PAGEOBJ_TEXT])
        if ctypes.addressof(handle.contents) not in read and _should_give_text(handle)
    ]
    inked = [box for box in boxes if min(box.width, box.height) > 0.3]
    # PDFium gives only one copy of text that is painted twice to look bold.
    groups = _grouped(box for box in inked if box.overlaps(paper) and not _is_on_text(box, lines))
    size = min((line.size for line in lines), default=10)
    return [Word(_GLYPHS_MARK, b.x0, b.x1, b.middle[1] + 0.3 * size, size, Font()) for b in groups]


def _should_give_text(handle: Any) -> bool:
    """Return whether an object's area is that of its glyphs, and no other object speaks for it."""
    if pdfium.FPDFTextObj_GetTextRenderMode(handle) != pdfium.FPDF_TEXTRENDERMODE_FILL:
        return False  # An outline gives an area even to a space.
    count = pdfium.FPDFPageObj_CountMarks(handle)
    marks = (pdfium.FPDFPageObj_GetMark(handle, index) for index in range(count))
    return not any(pdfium.FPDFPageObjMark_GetParamValueType(m, b"ActualText") for m in marks)


def _grouped(boxes: Iterable[Box]) -> list[Box]:
    """Return one box around each group of boxes that are near each other."""
    groups: list[Box] = []
    for box in islice(boxes, _MOST_BOXES):
        reach = _grown(box, _GLYPH_GAP, _GLYPH_GAP / 3)
        near = [group for group in groups if group.overlaps(reach)]
        groups = [*(group for group in groups if group not in near), Box.around([box, *near])]
    return groups


def outlined_lines(page: Any, turn: int, paper: Box, lines: list[Line]) -> list[Box]:
    """Return the areas of the lines of text that are drawn as shapes. They count as pictures."""
    rows: list[tuple[Box, list[int]]] = []  # Each with the number of segments of its paths.
    for handle, _, outer in objects_of(page, [pdfium.FPDF_PAGEOBJ_PATH]):
        if (segments := pdfium.FPDFPath_CountSegments(handle)) < _LETTER_SEGMENTS:
            continue
        box = turned(*bounds_of(handle, outer), turn)
        if box.height > _LINE_HEIGHTS[1] or not _is_only_filled(handle):
            continue
        if rows and _grown(last := rows[-1][0], last.height, 0).overlaps(box):
            rows[-1][1].append(segments)
            rows[-1] = Box.around([last, box]), rows[-1][1]
        else:
            rows.append((box, [segments]))
    found = (box for box, counts in rows if _is_line_of_letters(box, counts))
    groups = _grouped(box for box in found if not _is_on_text(box, lines))
    return whole_pictures([_grown(box, _MARGIN, _MARGIN) for box in groups], paper)


def _is_line_of_letters(box: Box, counts: list[int]) -> bool:
    lowest, highest = _LINE_HEIGHTS
    is_varied = len(counts) == 1 or len(set(counts)) > 3  # A row of stars or dots is not.
    is_dense = sum(counts) > max(_LINE_SEGMENTS, 10 * box.width / max(box.height, lowest))
    return lowest < box.height < min(highest, box.width / 5) and is_varied and is_dense


def _is_only_filled(path: Any) -> bool:
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroked)
    return bool(fill.value) and not stroked.value


def _is_on_text(box: Box, lines: list[Line]) -> bool:
    level = (word for line in lines if box.overlaps(line) for word in line.words)
    return any(word.x0 < box.x1 - 0.5 and box.x0 + 0.5 < word.x1 for word in level)


def _grown(box: Box, across: float, down: float) -> Box:
    return Box(box.x0 - across, box.top - down, box.x1 + across, box.bottom + down)
