"""Read one line of a picture, and measure its words as a PDF would state them."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from web_to_skill.convert.ocr.ink import Span, darkness_of, ink_of, measure, runs, stroke_width
from web_to_skill.convert.ocr.models import Character, LineArea, mean_confidence, read_line
from web_to_skill.convert.ocr.reading import read_characters
from web_to_skill.convert.ocr.straighten import cut_out
from web_to_skill.convert.ocr.strikes import find_strikes
from web_to_skill.convert.pdf.characters import CJK, CROSS, TICK, WIDE_PUNCTUATION
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.icon_shapes import Pixels, name_icon
from web_to_skill.convert.pdf.machine_read import DOUBTFUL_MARK
from web_to_skill.convert.pdf.records import Box, Line, Word

_LEAST_CONFIDENCE = 0.75  # The mean of a line.
_LEAST_FOR_ONE = 0.85  # Many icons look a little like some character.
_LEAST_FOR_DIGIT = 0.55  # A wrong digit does more harm than a wrong letter.
# In a line that is less sure than this, as handwriting is, a number itself must be this sure.
_SURE = 0.9
_CELL_GAP, _LONG_LINE = 0.8, 25  # In ems.


@dataclass
class ReadLine:
    """The words of one line, in pixels. Their font is chosen when all lines are known."""

    words: list[Word]
    size: float
    weight: float  # The thickness of its strokes, in pixels.

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words)

    @property
    def box(self) -> Box:
        return Box.around([Line(self.words)])

    @property
    def is_long(self) -> bool:
        return self.words[-1].x1 - self.words[0].x0 > _LONG_LINE * self.size


def read_words(pixels: Pixels, area: LineArea) -> ReadLine | None:
    """Return the words of one line, with a mark for those in doubt. None if it is no text."""
    picture = cut_out(pixels, area)
    darkness = darkness_of(picture)
    ink = ink_of(darkness)
    characters = _characters(picture, ink)
    text = "".join(character.text for character in characters).strip()
    if not text or not ink.any():
        return _unclear_line(area) if area.width > 4 * area.height else None
    least = _LEAST_CONFIDENCE if len(text) > 1 else _LEAST_FOR_ONE
    is_doubtful = mean_confidence(characters) < least
    if is_doubtful:
        is_speck = len(text) < 3 and not text.isdigit() and area.width < 4 * area.height
        return None if is_speck else _unclear_line(area)
    if text == "一":  # Alone, as in a table's cell, it is a dash and not the Chinese for "one".
        text, characters = "-", [characters[0]._replace(text="-")]
    top, baseline, size = measure(ink, text)
    rows = slice(top, baseline + 1)
    x0, y = area.x - area.width / 2, area.y - area.height / 2 + baseline
    y -= 0.12 * size if CJK.search(text) else 0  # Chinese characters reach under the baseline.
    strikes = find_strikes(pixels, area, darkness, rows, characters)
    struck = {c for c in characters if any(start <= c.x < end for start, end in strikes)}
    is_sure = mean_confidence([c for c in characters if c.text.strip()]) >= _SURE
    words = []
    for group, (start, end), is_spaced in _split(characters, ink[rows], size, struck):
        is_unsure = _has_doubtful_number(group, is_line_sure=is_sure)
        word_text = DOUBTFUL_MARK if is_unsure else "".join(c.text for c in group)
        is_struck = group[0] in struck
        words.append(
            Word(word_text, x0 + start, x0 + end, y, size, Font(), is_spaced, "", is_struck)
        )
    return ReadLine(words, size, stroke_width(darkness[rows]))


def _has_doubtful_number(word: list[Character], *, is_line_sure: bool) -> bool:
    """Return whether a digit is in doubt, or in an unsure line, a sign that could change a number.

    A stray point makes 1.50 of 150, and a bracket may be a 1.
    """
    if is_line_sure:
        return any(c.text.isdigit() and c.confidence < _LEAST_FOR_DIGIT for c in word)
    return any(
        character.confidence < _SURE
        for character, after in zip(word, [*word[1:], word[-1]], strict=True)
        if character.text.isdigit() or (after.text.isdigit() and not character.text.isalpha())
    )


def _unclear_line(area: LineArea) -> ReadLine:
    size, reach = 0.7 * area.height, (area.width - 0.3 * area.height) / 2
    mark = Word(DOUBTFUL_MARK, area.x - reach, area.x + reach, area.y + 0.3 * size, size, Font())
    return ReadLine([mark], size, 0)


def _characters(picture: Pixels, ink: Any) -> list[Character]:
    height, width = picture.shape[:2]
    if width < 1.6 * height and (sign := name_icon(picture)) in (TICK, CROSS):
        # The reader takes a tick for "V", and a cross for "X", which may well be right.
        read = read_line(picture)
        if sign == TICK or not read:
            return [Character(sign, width / 2, 1)]
        return read
    return read_characters(picture, ink)


def _split(
    characters: list[Character], ink: Any, size: float, struck: set[Character]
) -> list[tuple[list[Character], Span, bool]]:
    """Return each word's characters, where its ink starts and ends, and if a space precedes it."""
    strokes = runs(ink.any(axis=0)) or [(0, ink.shape[1])]
    gaps = [(before[1], after[0]) for before, after in pairwise(strokes)]
    seen = [(place, c) for place, c in enumerate(characters) if c.text.strip()]
    words, group, start, is_spaced = [], [seen[0][1]], strokes[0][0], True
    for (place, before), (next_place, character) in pairwise(seen):
        middle = round((before.x + character.x) / 2)
        between = (gap for gap in gaps if before.x < (gap[0] + gap[1]) / 2 < character.x)
        gap = max(between, key=lambda gap: gap[1] - gap[0], default=(middle, middle))
        is_wide = gap[1] - gap[0] > _CELL_GAP * size
        if {before.text, character.text} & WIDE_PUNCTUATION and gap[1] - gap[0] < 1.3 * size:
            is_wide, gap = False, (middle, middle)  # Such a mark fills only a corner of its square.
        if gap[1] - gap[0] < 1.1 * size:
            # Ink stops short of a letter's width, so a plain space would look like a cell's gap.
            gap = gap[0] + (gap[1] - gap[0]) // 4, gap[1] - (gap[1] - gap[0]) // 4
        has_space = is_wide or next_place > place + 1
        if has_space or (before in struck) != (character in struck):
            words.append((group, (start, max(gap[0], start + 1)), is_spaced))
            group, start, is_spaced = [], gap[1], has_space
        group.append(character)
    return [*words, (group, (start, max(strokes[-1][1], start + 1)), is_spaced)]
