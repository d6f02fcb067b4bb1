"""Read a line that runs down a picture: vertical Chinese, or text that is turned on its side."""

import numpy as np

from web_to_skill.convert.ocr.models import LineArea, mean_confidence, read_line
from web_to_skill.convert.ocr.straighten import cut_out
from web_to_skill.convert.ocr.words import ReadLine, read_words
from web_to_skill.convert.pdf.characters import has_words
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.icon_shapes import Pixels
from web_to_skill.convert.pdf.machine_read import DOUBTFUL_MARK
from web_to_skill.convert.pdf.records import Word

_LEAST_CONFIDENCE = 0.88  # Text that is turned the wrong way reaches 0.8.


def is_upright(area: LineArea) -> bool:
    return area.height > 1.5 * area.width


def read_upright(pixels: Pixels, area: LineArea) -> ReadLine | None:
    """Return the line as one level word at its middle. None if it is no text."""
    picture = cut_out(pixels, area)
    # The reader knows vertical Chinese that is turned anticlockwise.
    readings = (read_line(np.ascontiguousarray(np.rot90(picture, turn))) for turn in (1, 3))
    characters = max(readings, key=mean_confidence)
    text = "".join(character.text for character in characters).strip()
    is_sure = mean_confidence(characters) > _LEAST_CONFIDENCE
    # Digits alone may be the cells of a column, and must not become one number.
    if not (is_sure and (has_words(text) or (len(text) > 2 and text[0].isalpha()))):
        if area.height < 2.5 * area.width:
            return read_words(pixels, area)  # One narrow character.
        if len(text) < 2:
            return None
        text = DOUBTFUL_MARK
    size = 0.7 * area.width
    word = Word(text, area.x - size / 2, area.x + size / 2, area.y + 0.3 * size, size, Font())
    return ReadLine([word], size, 0)
