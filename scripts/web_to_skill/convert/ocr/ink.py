"""Tell the ink of a line from its background, and measure it."""

import re
from typing import Any

import cv2
import numpy as np

from web_to_skill.convert.pdf.characters import CJK
from web_to_skill.convert.pdf.icon_shapes import Pixels, background_of

Span = tuple[int, int]  # Where something starts and ends, in pixels.

_TALL_LETTER = re.compile(r"[A-Z\dbdfhklt$€£¥]")


def ink_of(darkness: Any) -> Any:
    """Return which pixels of a line are text."""
    ink = is_dark(darkness)
    # A table's rule, or the edge of a shade, may run along the line.
    is_rule = ink.mean(axis=1) > 0.97
    is_rule[len(ink) // 3 : 2 * len(ink) // 3] = False
    ink[is_rule] = False
    return ink


def is_dark(darkness: Any) -> Any:
    """Return which pixels belong to the darker of the two shades that they fall into."""
    return cv2.threshold(darkness, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[1].astype(bool)


def darkness_of(picture: Pixels) -> Any:
    """Return how far each pixel is from the colour of the background, which may be dark."""
    background: Any = (*background_of(picture), 0)  # OpenCV takes a colour as four numbers.
    red, green, blue = cv2.split(cv2.absdiff(picture, background))
    return cv2.max(cv2.max(red, green), blue)


def measure(ink: Any, text: str) -> tuple[int, int, float]:
    """Return the top of the letters, their baseline, and the size of their type."""
    rows = ink.sum(axis=1)
    # The letters are in the middle. Near the edges may be other lines, or a dashed rule.
    middle = rows * (np.abs(np.arange(len(rows)) + 0.5 - len(rows) / 2) < len(rows) / 6)
    start, end = max(
        runs(rows > 0.02 * rows.max()),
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


def stroke_width(darkness: Any) -> float:
    """Return the area of the ink over half the length of its outline."""
    darkness = darkness.astype(np.float32)
    outline = np.abs(np.diff(darkness, axis=1)).sum()
    return float(2 * darkness.sum() / max(outline, 1))


def runs(flags: Any) -> list[Span]:
    """Return where each run of true values starts and ends."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))
