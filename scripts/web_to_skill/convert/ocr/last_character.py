"""Find the last character of some Chinese, where it has wrapped to a line of its own.

The finder takes a lone character of few strokes, such as 二 or 口, for a drawing.
"""

from typing import Any

import numpy as np

from web_to_skill.convert.ocr.ink import darkness_of, ink_of
from web_to_skill.convert.ocr.models import read_line
from web_to_skill.convert.ocr.words import ReadLine
from web_to_skill.convert.pdf.characters import CJK
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.icon_shapes import Pixels
from web_to_skill.convert.pdf.records import Box, Word

_LEAST_CONFIDENCE = 0.9


def last_character(pixels: Pixels, line: ReadLine, texts: list[Box]) -> Word | None:
    """Return the character that stands alone under a line, clear of the `texts` that were read."""
    if len(line.text) < 2 or not (line.text[-1].isalpha() and CJK.match(line.text[-1])):
        return None
    size, own = line.size, line.box
    under = Box(own.x0 - 0.3 * size, own.bottom + 0.1 * size, own.x1, own.bottom + 1.7 * size)
    if any(under.overlaps(text) for text in texts) or not (box := _lone_ink(pixels, under)):
        return None
    is_aligned = min(abs(box.x0 - own.x0), abs(box.middle[0] - own.middle[0])) < 0.4 * size
    if not (is_aligned and 0.6 * size < box.width < 1.15 * size and box.height < 1.15 * size):
        return None
    # After the end of the line, the reader can tell 口 from a square.
    end = _square(pixels, own.x1 - size / 2, own.middle[1], size)
    alone = _square(pixels, *box.middle, size)
    read = read_line(np.hstack([end, alone])) if end.shape == alone.shape else []
    if len(read) != 2 or read[1].confidence < _LEAST_CONFIDENCE or not CJK.match(read[1].text):
        return None
    return Word(read[1].text, box.x0, box.x1, box.middle[1] + 0.3 * size, size, Font())


def _lone_ink(pixels: Pixels, area: Box) -> Box | None:
    """Return the box around all the ink in an area, if it has any."""
    x0, top, x1, bottom = (max(round(edge), 0) for edge in area)
    if not (picture := pixels[top:bottom, x0:x1]).size:
        return None
    rows, columns = np.nonzero(ink_of(darkness_of(picture)))
    if not len(rows):
        return None
    return Box(x0 + columns.min(), top + rows.min(), x0 + columns.max() + 1, top + rows.max() + 1)


def _square(pixels: Pixels, x: float, y: float, size: float) -> Any:
    """Return the picture of the character whose middle is at a point."""
    left, top = max(round(x - 0.55 * size), 0), max(round(y - 0.65 * size), 0)
    return pixels[top : top + round(1.3 * size), left : left + round(1.1 * size)]
