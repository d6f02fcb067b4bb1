"""Read text that is set at a slant, such as a sticker's "20% off", and leave out watermarks."""

import ctypes
import math
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium

from web_to_skill.convert.pdf.characters import typed
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.records import SLANTED, Line, Tag, Word, turned

_NEXT_LETTER = 2.5  # In ems. No letter of a line starts further than this from the one before.
_WATERMARK_SIZE = 0.06  # Of the page's shorter side.


@dataclass
class _Text:
    """Characters that follow each other, with the places of the first and the last."""

    characters: str
    font: Font
    size: float
    start: tuple[float, float]
    end: tuple[float, float]
    is_translucent: bool


class SlantedTexts:
    """Gathers the slanted characters of one page. `text` is PDFium's handle."""

    def __init__(self, text: Any) -> None:
        self._text = text
        self._found: list[_Text] = []

    def add(self, index: int, char: str, font: Font, size: float, *, spaced: bool) -> None:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._text, index, x, y)
        place, last = (x.value, y.value), self._found[-1] if self._found else None
        if last and last.size == size and math.dist(last.end, place) < _NEXT_LETTER * size:
            last.characters += " " + char if spaced else char
            last.end = place
            return
        *_, opacity = channels = [ctypes.c_uint(255) for _ in range(4)]
        pdfium.FPDFText_GetFillColor(self._text, index, *channels)
        self._found.append(_Text(char, font, size, place, place, opacity.value < 255))

    def lines(self, turn: int, page_side: float) -> list[Line]:
        """Return each text as a level line. One that is huge or translucent is a watermark."""
        lines = []
        for text in self._found:
            is_huge = text.size > _WATERMARK_SIZE * page_side
            if is_huge or text.is_translucent:
                continue
            if (characters := typed(text.characters, unmapped=False)).strip():
                x, y, _, _ = turned(*text.start, *text.start, turn)
                width = math.dist(text.start, text.end) + 0.5 * text.size
                word = Word(characters, x, x + width, y, text.size, text.font, tag=Tag(SLANTED))
                lines.append(Line([word]))
        return lines
