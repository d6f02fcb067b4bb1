"""Name an icon by its pixels: a tick, a cross, a check box, or else its colour."""

import colorsys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from web_to_skill.convert.pdf.characters import CROSS, CROSSED_BOX, EMPTY_BOX, TICK

Pixels = NDArray[np.uint8]  # Rows of red, green and blue.
_Mask = NDArray[np.bool_]

_MOST_SIDE = 256  # In pixels. More adds nothing to a shape, and takes much memory.
_LEAST_CONTRAST = 40
_STROKE = 0.2  # How far ink may lie from the middle of a stroke, as a share of the icon's size.
# The hue, in degrees, up to which each name reaches. Past the last, it is red again.
_HUES = {20: "red", 45: "orange", 70: "yellow", 175: "green", 260: "blue", 330: "purple"}


def name_icon(pixels: Pixels) -> str:
    """Return the text that stands for an icon, or "" if nothing shows. It needs a margin."""
    step = max(pixels.shape[:2]) // _MOST_SIDE + 1
    pixels = pixels[::step, ::step]
    ink = _differs_from(pixels, background_of(pixels))
    if not ink.any():
        return ""
    rows, columns = np.nonzero(ink)
    area = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    pixels, ink = pixels[area], ink[area]
    if sign := _sign(ink):
        return sign
    # The sign may stand on a disc, or within a ring or a box.
    down, across = (np.linspace(-0.5, 0.5, length) for length in ink.shape)
    inside = np.hypot(down[:, None], across[None, :]) < 0.37
    if inside.any():
        figure = _differs_from(pixels, np.median(pixels[inside], axis=0)) & inside
        is_box = _is_square_frame(ink)
        if sign := _sign(figure):
            return CROSSED_BOX if is_box and sign == CROSS else sign
        if is_box and not figure.any():
            return EMPTY_BOX
        if not figure.any():
            kind = "dot" if ink[inside].all() else "outline"
            return f"[{_colour(pixels[ink])} {kind}]"
    return f"[{_colour(pixels[ink])} icon]"


def background_of(pixels: Pixels) -> Any:
    """Return the usual colour along the edges of a picture."""
    return np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0)


def _differs_from(pixels: Pixels, background: Any) -> _Mask:
    distance = np.abs(pixels.astype(np.int16) - background).max(axis=2)
    mask: _Mask = distance > max(_LEAST_CONTRAST, 0.45 * distance.max())
    return mask


def _is_square_frame(ink: _Mask) -> bool:
    """Return whether ink runs along the whole of each side, and leaves room within."""
    sides = (
        ink[:2].any(axis=0),
        ink[-2:].any(axis=0),
        ink[:, :2].any(axis=1),
        ink[:, -2:].any(axis=1),
    )
    return all(side.mean() > 0.9 for side in sides) and bool(ink.mean() < 0.7)


def _sign(ink: _Mask) -> str:
    """Return the tick or the cross if the ink follows its two strokes, or else ""."""
    rows, columns = np.nonzero(ink)
    if len(rows) < 8:
        return ""
    height, width = np.ptp(rows), np.ptp(columns)
    if min(height, width) < max(3, 0.5 * max(height, width)):
        return ""
    x, y = (columns - columns.min()) / width, (rows - rows.min()) / height
    if _follows(x, y, [(0, 0, 1, 1), (0, 1, 1, 0)]):
        return CROSS
    corner_x, start_y = float(x[y > 0.9].mean()), float(y[x < 0.1].mean())
    is_lopsided = 0.1 < corner_x < 0.5 and 0.25 < start_y < 0.8
    strokes = [(0, start_y, corner_x, 0.92), (corner_x, 0.92, 0.95, 0.05)]
    return TICK if is_lopsided and _follows(x, y, strokes) else ""


def _follows(x: Any, y: Any, strokes: list[tuple[float, float, float, float]]) -> bool:
    """Return whether nearly all ink is near the strokes, and all of each stroke is near ink."""
    steps = np.linspace(0.05, 0.95, 12)
    along_x = np.concatenate([x0 + steps * (x1 - x0) for x0, _, x1, _ in strokes])
    along_y = np.concatenate([y0 + steps * (y1 - y0) for _, y0, _, y1 in strokes])
    distances = np.hypot(x[:, None] - along_x, y[:, None] - along_y)
    is_near = (distances.min(axis=1) < _STROKE).mean() > 0.95
    return bool(is_near and distances.min(axis=0).max() < 0.6 * _STROKE)


def _colour(ink_pixels: Any) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*np.median(ink_pixels, axis=0) / 255)
    if saturation < 0.25 or value < 0.25:
        return "black" if value < 0.35 else "grey" if value < 0.93 else "white"
    return next((name for limit, name in _HUES.items() if 360 * hue <= limit), "red")
