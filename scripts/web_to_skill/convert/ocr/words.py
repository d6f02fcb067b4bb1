"""Read one line of a picture, and measure its words as a PDF would state them."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any

import cv2
import numpy as np

from web_to_skill.convert.ocr.models import Character, LineArea, read_line
from web_to_skill.convert.ocr.reading import read_characters
from web_to_skill.convert.ocr.straighten import cut_out
from web_to_skill.convert.pdf.characters import CJK, CROSS, TICK, WIDE_PUNCTUATION
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.icon_shapes import Pixels, name_icon
from web_to_skill.convert.pdf.machine_read import DOUBTFUL_MARK
from web_to_skill.convert.pdf.records import Word
from web_to_skill.convert.pdf.strikes import OVERHANG

_LEAST_CONFIDENCE = 0.75  # The mean of a line.
_LEAST_FOR_ONE = 0.85  # Many icons look a little like some character.
_LEAST_FOR_DIGIT = 0.55  # A wrong digit does more harm than a wrong letter.
_FAINT = 0.6  # JPEG seldom takes more from a drawn line.
_TALL_LETTER = re.compile(r"[A-Z\dbdfhklt$€£¥]")
_CELL_GAP, _LONG_LINE = 0.8, 25  # In ems.

_Span = tuple[int, int]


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
    def is_long(self) -> bool:
        return self.words[-1].x1 - self.words[0].x0 > _LONG_LINE * self.size


def read_words(pixels: Pixels, area: LineArea) -> ReadLine | None:
    """Return the words of one line, with a mark for those in doubt. None if it is no text."""
    picture = cut_out(pixels, area)
    ink = _ink(picture)
    characters = _characters(picture, ink)
    text = "".join(character.text for character in characters).strip()
    if not text or not ink.any():
        return _unclear_line(area) if area.width > 4 * area.height else None
    least = _LEAST_CONFIDENCE if len(text) > 1 else _LEAST_FOR_ONE
    is_doubtful = fmean(character.confidence for character in characters) < least
    if is_doubtful:
        is_speck = len(text) < 3 and not text.isdigit() and area.width < 4 * area.height
        return None if is_speck else _unclear_line(area)
    if text == "一":  # Alone, as in a table's cell, it is a dash and not the Chinese for "one".
        text, characters = "-", [characters[0]._replace(text="-")]
    top, baseline, size = _measure(ink, text)
    own = ink[top : baseline + 1]
    x0, y = area.x - area.width / 2, area.y - area.height / 2 + baseline
    y -= 0.12 * size if CJK.search(text) else 0  # Chinese characters reach under the baseline.
    struck, rows = _strike(own, size), slice(top, baseline + 1)
    if struck[1] and (
        _fades(_darkness(picture)[rows], own, struck, size)
        or _runs_on(pixels, area, rows, struck, size)
    ):
        struck = 0, 0
    words = []
    for group, (start, end), is_spaced in _split(characters, own, size, struck):
        is_unsure = any(c.text.isdigit() and c.confidence < _LEAST_FOR_DIGIT for c in group)
        word_text = DOUBTFUL_MARK if is_unsure else "".join(c.text for c in group)
        is_struck = struck[0] <= group[0].x < struck[1]
        words.append(
            Word(word_text, x0 + start, x0 + end, y, size, Font(), is_spaced, "", is_struck)
        )
    return ReadLine(words, size, _stroke_width(picture, top, baseline))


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


def _ink(picture: Pixels) -> Any:
    """Return which pixels are text, whether that is dark on light or light on dark."""
    _, mask = cv2.threshold(_darkness(picture), 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    ink = mask.astype(bool)
    # A table's rule, or the edge of a shade, may run along the line.
    is_rule = ink.mean(axis=1) > 0.97
    is_rule[len(ink) // 3 : 2 * len(ink) // 3] = False
    ink[is_rule] = False
    return ink


def _darkness(picture: Pixels) -> Any:
    """Return how far each pixel is from the colour of the background."""
    border = np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
    background: Any = (*np.median(border, axis=0), 0)  # OpenCV takes a colour as four numbers.
    red, green, blue = cv2.split(cv2.absdiff(picture, background))
    return cv2.max(cv2.max(red, green), blue)


def _measure(ink: Any, text: str) -> tuple[int, int, float]:
    """Return the top of the letters, their baseline, and the size of their type."""
    rows = ink.sum(axis=1)
    # The letters are in the middle. Near the edges may be other lines, or a dashed rule.
    middle = rows * (np.abs(np.arange(len(rows)) + 0.5 - len(rows) / 2) < len(rows) / 6)
    start, end = max(
        _runs(rows > 0.02 * rows.max()),
        key=lambda run: (middle[slice(*run)].sum(), rows[slice(*run)].sum()),
    )
    if CJK.search(text):
        return start, end, max((end - start) / 0.93, 0.5 * len(ink))
    dense = np.nonzero(
        rows[start:end] > 0.3 * np.median(rows[start:end]) + 0.12 * rows[start:end].max()
    )[0]
    baseline = start + int(dense[-1]) + 1
    size = (baseline - start) / (0.73 if _TALL_LETTER.search(text) else 0.55)
    if not any(map(str.isalnum, text)):
        return start, end, 0.7 * len(ink)
    return start, baseline, max(size, 0.4 * len(ink))


def _stroke_width(picture: Pixels, top: int, baseline: int) -> float:
    """Return the area of the ink over half the length of its outline."""
    darkness = _darkness(picture)[top : baseline + 1].astype(np.float32)
    outline = np.abs(np.diff(darkness, axis=1)).sum()
    return float(2 * darkness.sum() / max(outline, 1))


def _strike(ink: Any, size: float) -> _Span:
    """Return where a line is drawn through the middle of the letters, or an empty span."""
    middle = ink[round(0.3 * len(ink)) : round(0.7 * len(ink))]
    runs = [run for row in middle for run in _runs(row)]
    start, end = max(runs, key=lambda run: run[1] - run[0], default=(0, 0))
    # Blurred letters run together too, but then in many rows.
    rows = sum(bool(row[start:end].mean() > 0.9) for row in ink) if end > start else 0
    has_letters = ink[: len(ink) // 4, start:end].any()
    is_strike = end - start > 1.7 * size and rows < 0.25 * len(ink) and has_letters
    is_strike = is_strike and np.median(ink[:, start:end].mean(axis=1)) < 0.6
    return (start, end) if is_strike else (0, 0)


def _fades(darkness: Any, ink: Any, line: _Span, size: float) -> bool:
    """Return whether a line is much fainter in places, as where strokes of letters just touch."""
    own = np.flatnonzero(ink[:, slice(*line)].mean(axis=1) > 0.9)
    tip = round(0.2 * size)
    along = darkness[max(own[0] - 1, 0) : own[-1] + 2, line[0] + tip : line[1] - tip].max(axis=0)
    # It is darker where it crosses a letter, so its own shade is among the lighter ones.
    return bool(along.min() < _FAINT * np.percentile(along, 25))


def _runs_on(pixels: Pixels, area: LineArea, rows: slice, line: _Span, size: float) -> bool:
    """Return whether a line through text goes on well past it, as a table's or a chart's does."""
    margin = round(2 * size)
    wider = cut_out(pixels, area._replace(width=area.width + 2 * margin))
    ink = _ink(wider)[rows]
    centre = int(ink[:, margin + line[0] : margin + line[1]].sum(axis=1).argmax())
    reach = round(0.12 * size) + 1  # The line may be thick, or a little tilted.
    band = slice(max(centre - reach, 0), centre + reach + 1)
    middle = margin + sum(line) // 2
    runs = (run for run in _runs(ink[band].any(axis=0)) if run[0] <= middle < run[1])
    start, end = next(runs, (middle, middle))
    ink[band] = False
    letters = np.flatnonzero(ink[:, start:end].any(axis=0))
    return bool(letters.size) and max(letters[0], end - start - letters[-1]) > OVERHANG * size


def _split(
    characters: list[Character], ink: Any, size: float, struck: _Span
) -> list[tuple[list[Character], _Span, bool]]:
    """Return each word's characters, where its ink starts and ends, and if a space precedes it."""
    strokes = _runs(ink.any(axis=0)) or [(0, ink.shape[1])]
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
        if has_space or (struck[0] <= before.x < struck[1]) != (
            struck[0] <= character.x < struck[1]
        ):
            words.append((group, (start, max(gap[0], start + 1)), is_spaced))
            group, start, is_spaced = [], gap[1], has_space
        group.append(character)
    return [*words, (group, (start, max(strokes[-1][1], start + 1)), is_spaced)]


def _runs(flags: Any) -> list[_Span]:
    """Return where each run of true values starts and ends."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))
