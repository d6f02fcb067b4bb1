"""Find struck-out text in a line of a picture.

An old price is often smaller and paler than the new one beside it. So each stretch of touching
letters is judged by its own size and shade.
"""

from typing import Any

import numpy as np

from web_to_skill.convert.ocr.ink import Span, darkness_of, is_dark, measure, runs
from web_to_skill.convert.ocr.models import Character, LineArea
from web_to_skill.convert.ocr.straighten import cut_out
from web_to_skill.convert.pdf.characters import CJK
from web_to_skill.convert.pdf.icon_shapes import Pixels
from web_to_skill.convert.pdf.strikes import OVERHANG

_PALEST = 0.2  # Text may be this much of the darkness of other text in its line.
_FAINT = 0.6  # JPEG seldom takes more from a drawn line.
_LEAST_LENGTH = 1.7  # In ems.
# In Chinese that is lower than this many pixels, the level strokes of neighbours join up.
_SMALL_CHINESE, _LEAST_LENGTH_IN_SMALL_CHINESE = 18, 3.5
_LEAST_CROSSED = 0.3  # The share of a line that lies over letters. A long dash has less.


def find_strikes(
    pixels: Pixels, area: LineArea, darkness: Any, text_rows: slice, characters: list[Character]
) -> list[Span]:
    """Return where lines are drawn through the text of an area. `darkness` is the area's own."""
    columns, strikes = darkness[text_rows].max(axis=0), []
    for left, right in runs(columns > _PALEST * columns.max()):
        text = "".join(character.text for character in characters if left <= character.x < right)
        if right - left < text_rows.stop - text_rows.start or not any(map(str.isalnum, text)):
            continue
        own = darkness[:, left:right]
        ink = _letters_and_line(own)
        if not ink.any():
            continue
        top, baseline, size = measure(ink, text)
        rows = slice(top, baseline + 1)
        is_small_chinese = size < _SMALL_CHINESE and all(map(CJK.match, filter(str.isalnum, text)))
        least = _LEAST_LENGTH_IN_SMALL_CHINESE if is_small_chinese else _LEAST_LENGTH
        if not (line := _line_through(ink[rows], least * size)):
            continue
        band = _rows_of(line, ink[rows], top)
        if _fades(own[band], line, size):
            continue
        ink[band] = False
        has_letter = ink[rows].any(axis=0)
        if has_letter[slice(*line)].mean() < _LEAST_CROSSED:
            continue
        letters, line = left + np.flatnonzero(has_letter), (left + line[0], left + line[1])
        if not _runs_on(pixels, area, band, line, letters, size):
            strikes.append(line)
    return strikes


def _letters_and_line(darkness: Any) -> Any:
    """Return the ink of a stretch of text, even if the line through it is far darker."""
    darkest = darkness.max(axis=1)
    shade = np.median(darkest[darkest > _PALEST * darkest.max()])
    return is_dark(np.minimum(darkness, int(shade)))


def _line_through(ink: Any, least_length: float) -> Span | None:
    """Return where a line is drawn through the middle of the letters, if one is."""
    middle = ink[round(0.2 * len(ink)) : round(0.7 * len(ink))]
    level = [run for row in middle for run in runs(row)]
    start, end = max(level, key=lambda run: run[1] - run[0], default=(0, 0))
    if end - start <= least_length or not ink[: len(ink) // 4, start:end].any():
        return None
    filled = ink[:, start:end].mean(axis=1)
    # Blurred letters run together too, but then in many rows.
    is_thin = (filled > 0.9).sum() < 0.25 * len(ink) and np.median(filled) < 0.6
    return (start, end) if is_thin else None


def _rows_of(line: Span, ink: Any, top: int) -> slice:
    """Return the rows that a line fills, and one more on each side. `ink` starts at `top`."""
    filled = top + np.flatnonzero(ink[:, slice(*line)].mean(axis=1) > 0.9)
    return slice(max(filled[0] - 1, 0), filled[-1] + 2)


def _fades(darkness: Any, line: Span, size: float) -> bool:
    """Return whether a line is much fainter in places, as where strokes of letters just touch."""
    tip = round(0.2 * size)
    along = darkness[:, line[0] + tip : line[1] - tip].max(axis=0)
    return bool(along.min() < _FAINT * _shade(along))


def _shade(along: Any) -> float:
    """Return a line's own darkness. It is darker where it crosses a letter."""
    return float(np.percentile(along, 25))


def _runs_on(
    pixels: Pixels, area: LineArea, band: slice, line: Span, letters: Any, size: float
) -> bool:
    """Return whether a line goes on well past the columns of its letters, as a table's does."""
    margin = round(2 * size)
    wider = darkness_of(cut_out(pixels, area._replace(width=area.width + 2 * margin)))
    tilt = round(0.12 * size)
    along = wider[max(band.start - tilt, 0) : band.stop + tilt].max(axis=0)
    is_line = along > 0.5 * _shade(along[margin + line[0] : margin + line[1]])
    middle = margin + sum(line) // 2
    start, end = next((run for run in runs(is_line) if run[0] <= middle < run[1]), (middle, middle))
    return bool(max(margin + letters[0] - start, end - margin - letters[-1]) > OVERHANG * size)
