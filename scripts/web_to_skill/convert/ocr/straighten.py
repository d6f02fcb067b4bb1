"""Find the lines of a picture, and turn it so that they are upright and level."""

from collections.abc import Iterator
from statistics import median

import cv2
import numpy as np

from web_to_skill.convert.ocr.models import LineArea, find_lines, mean_confidence, read_line
from web_to_skill.convert.pdf.icon_shapes import Pixels

_SEARCH_WIDTH = 736  # In pixels. It is enough for a page of ordinary print.
_LEAST_HEIGHT = 10.5  # In searched pixels. Lower lines run together, or are missed.
_MOST_SEARCHED_PIXELS = 40_000_000
_MOST_HEIGHT = 64  # In pixels, for the lowest line. The reader takes a line at 48.
_LEAST_TILT = 0.1  # In degrees.
_LONGEST_SIDE = 32_000  # OpenCV cannot tilt a larger picture. Scans are far smaller.
_READS_WELL, _READS_SURELY = 0.9, 0.97  # The mean confidence of three lines, and of one alone.


def straightened(pixels: Pixels) -> tuple[Pixels, list[LineArea]]:
    """Return the picture as a reader would hold it, and its lines."""
    pixels, lines = _no_larger_than_needed(pixels, _lines_at_fitting_scale(pixels))
    upright = sum(line.height for line in lines if line.height > 2 * line.width)
    if upright > sum(line.width for line in lines if line.width > 2 * line.height):
        pixels, lines = _quarter_turned(pixels, lines)
    if _is_upside_down(pixels, lines):
        pixels, lines = _quarter_turned(*_quarter_turned(pixels, lines))
    angles = [line.angle for line in lines if line.width > 8 * line.height]
    tilt = median(angles) if angles else 0
    if abs(tilt) < _LEAST_TILT or max(pixels.shape) > _LONGEST_SIDE:
        return pixels, lines
    return _levelled(pixels, lines, tilt)


def cut_out(pixels: Pixels, line: LineArea) -> Pixels:
    """Return the level picture of one line."""
    size = max(round(line.width), 1), max(round(line.height), 1)
    reach = int(line.width + line.height) // 2 + 2
    left, top = max(int(line.x) - reach, 0), max(int(line.y) - reach, 0)
    centre = line.x - left, line.y - top
    matrix = cv2.getRotationMatrix2D(centre, line.angle, 1)
    # A shift by whole pixels keeps an untilted line sharp.
    matrix[:, 2] = (matrix[:, 2] + np.divide(size, 2) - centre).round()
    around = pixels[top : top + 2 * reach, left : left + 2 * reach]
    return np.asarray(cv2.warpAffine(around, matrix, size, borderMode=cv2.BORDER_REPLICATE))


def _lines_at_fitting_scale(pixels: Pixels) -> list[LineArea]:
    """Search a small copy first, which is quicker, and a larger one only if the print is small."""
    height, width = pixels.shape[:2]
    largest = min(2, (_MOST_SEARCHED_PIXELS / (height * width)) ** 0.5)
    scale = min(_SEARCH_WIDTH / min(height, width), largest, 1.5)
    lines = find_lines(pixels, scale)
    if lines and scale < largest and (small := _small_print(lines)) * scale < _LEAST_HEIGHT:
        return find_lines(pixels, min(1.5 * _LEAST_HEIGHT / small, largest))
    return lines


def _small_print(lines: list[LineArea]) -> float:
    """Return the height that a fifth of the lines lie under, whichever way they run."""
    # A square area may be a dot or an icon, whose size says nothing of the print.
    long = [n for n in lines if max(n.width, n.height) > 1.5 * min(n.width, n.height)] or lines
    level = [n for n in long if n.width >= n.height]
    upright = [LineArea(n.y, n.x, n.height, n.width, n.angle) for n in long if n.width < n.height]
    heights = sorted([*_free_heights(level), *_free_heights(upright)])
    return heights[len(heights) // 5]


def _free_heights(lines: list[LineArea]) -> Iterator[float]:
    """Yield the height of each level line, or the step to the next line if that is less.

    The finder gives tiny print too high an area, which then reaches into the next line.
    """
    xs, ys, widths = np.array([line[:3] for line in lines]).reshape(-1, 3).T
    for line in lines:
        is_stacked = np.abs(xs - line.x) < np.maximum(widths, line.width) / 2
        steps = np.abs(ys[is_stacked] - line.y)
        yield float(steps[steps > line.height / 3].min(initial=line.height))


def _no_larger_than_needed(pixels: Pixels, lines: list[LineArea]) -> tuple[Pixels, list[LineArea]]:
    """Shrink a picture whose lines are all huge, as are shapes that only look like text."""
    lowest = min((min(line.width, line.height) for line in lines), default=0)
    if lowest <= _MOST_HEIGHT:
        return pixels, lines
    scale = _MOST_HEIGHT / lowest
    smaller = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.asarray(smaller), [line.scaled(scale) for line in lines]


def _quarter_turned(pixels: Pixels, lines: list[LineArea]) -> tuple[Pixels, list[LineArea]]:
    """Turn a picture and its lines anticlockwise."""
    width = pixels.shape[1]
    turned = [LineArea(n.y, width - n.x, n.height, n.width, n.angle) for n in lines]
    return np.ascontiguousarray(np.rot90(pixels)), turned


def _is_upside_down(pixels: Pixels, lines: list[LineArea]) -> bool:
    """Return whether the middles of the longest lines read better when they are turned over."""
    longest = sorted(lines, key=lambda line: line.width / line.height)[-3:]
    samples = [cut_out(pixels, n._replace(width=min(n.width, 8 * n.height))) for n in longest]

    def confidence(pictures: list[Pixels]) -> float:
        return mean_confidence([each for picture in pictures for each in read_line(picture)])

    if confidence(samples[-1:]) > _READS_SURELY or (as_it_is := confidence(samples)) > _READS_WELL:
        return False
    return confidence([np.ascontiguousarray(s[::-1, ::-1]) for s in samples]) > as_it_is + 0.1


def _levelled(pixels: Pixels, lines: list[LineArea], tilt: float) -> tuple[Pixels, list[LineArea]]:
    """Turn a picture and its lines by a small angle. It grows, so that no corner is cut off."""
    height, width = pixels.shape[:2]
    matrix = cv2.getRotationMatrix2D((0, 0), tilt, 1)
    corners = np.array([[0, 0], [width, 0], [0, height], [width, height]]) @ matrix[:, :2].T
    matrix[:, 2] = -corners.min(axis=0)
    across, down = np.ptp(corners, axis=0).astype(int) + 1
    level = cv2.warpAffine(
        pixels, matrix, (across, down), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    moved = []
    for line in lines:
        x, y = (matrix @ (line.x, line.y, 1)).tolist()
        # The angle of a short line is less exact than that of the page.
        angle = line.angle - tilt if line.width > 8 * line.height else 0
        moved.append(line._replace(x=x, y=y, angle=angle))
    return np.asarray(level), moved
