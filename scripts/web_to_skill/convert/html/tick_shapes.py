"""Tell a tick, a cross and a dash apart by the outline of an SVG icon that has no name."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom

Point = tuple[float, float]

_COMMAND = re.compile(r"([MLHVCSQTAZ])([^MLHVCSQTAZ]*)", re.I)
_NUMBER = r"[-+]?(?:\d{1,9}\.?\d*|\.\d+)(?:e[-+]?\d\d?)?"
# An arc's two flags are single digits, which may be written with nothing between them.
_ARC = re.compile(r"[\s,]*".join([_NUMBER] * 3 + ["[01]"] * 2 + [f"({_NUMBER})"] * 2), re.I)
_ARGUMENTS = {"m": 2, "l": 2, "t": 2, "h": 1, "v": 1, "s": 4, "q": 4, "c": 6, "a": 2}
_LONGEST_PATH = 3000


def shape_of(svg: LexborNode) -> str:
    """Return "tick", "cross" or "dash", or an empty string for any other drawing."""
    if svg.css_first("[transform*=rotate],[transform*=matrix]") is not None:
        return ""
    outlines = [points for part in svg.css("path,polyline,line")[:6] for points in _outlines(part)]
    drawn = [points for points in outlines if len(points) > 1]
    if len(drawn) == 1 and _is_dash(drawn[0]) and _is_centred(drawn[0], svg):
        return "dash"
    strokes = [points for points in outlines if len(points) == 2]
    shapes = [points for points in outlines if len(points) > 2]
    if len(strokes) == 2:
        shapes.append(strokes[0] + strokes[1])
    # One more outline may be a circle or a box around the mark.
    if len(shapes) > 3 or len(strokes) > 2:
        return ""
    centred = [points for points in shapes if _is_centred(points, svg)]
    for points in filter(None, map(_in_unit_square, centred)):
        if _is_tick(points):
            return "tick"
        if _is_cross(points, strokes):
            return "cross"
    return ""


def _outlines(part: LexborNode) -> list[list[Point]]:
    """Return the end points of the element's lines and curves, in a list for each stroke."""
    if part.tag == "line":
        path = "M" + " ".join(dom.attribute(part, name) or "0" for name in ("x1", "y1", "x2", "y2"))
    elif part.tag == "polyline":
        path = "M" + dom.attribute(part, "points")
    else:
        path = dom.attribute(part, "d")
    outlines: list[list[Point]] = []
    x = y = 0.0
    for command, values in _steps(path if len(path) < _LONGEST_PATH else ""):
        kind = command.lower()
        base_x, base_y = (x, y) if command.islower() else (0.0, 0.0)
        if kind == "z":
            x, y = outlines[-1][0] if outlines else (x, y)
            continue
        if kind == "h":
            x = base_x + values[0]
        elif kind == "v":
            y = base_y + values[0]
        else:
            x, y = base_x + values[-2], base_y + values[-1]
        if kind == "m" or not outlines:
            outlines.append([])
        outlines[-1].append((x, y))
    return outlines


def _steps(path: str) -> Iterator[tuple[str, list[float]]]:
    """Yield each command of a path with its numbers, once for each time that it is repeated."""
    for command, text in _COMMAND.findall(path):
        if command in "zZ":
            yield command, []
            continue
        if command in "aA":
            numbers = [float(value) for end in _ARC.findall(text) for value in end]
        else:
            numbers = [float(value) for value in re.findall(_NUMBER, text, re.I)]
        count = _ARGUMENTS[command.lower()]
        for start in range(0, len(numbers) - count + 1, count):
            yield command, numbers[start : start + count]
            command = {"m": "l", "M": "L"}.get(command, command)


def _is_centred(points: list[Point], svg: LexborNode) -> bool:
    """Return whether a mark is in the icon's centre.

    A mark off the icon's centre is a detail of some other picture.
    """
    box = [float(number) for number in re.findall(_NUMBER, dom.attribute(svg, "viewBox"))]
    if len(box) != 4:
        return True
    return all(
        abs((min(values) + max(values)) / 2 - start - length / 2) < 0.08 * length
        for values, start, length in zip(zip(*points, strict=True), box[:2], box[2:], strict=True)
    )


def _in_unit_square(points: list[Point]) -> list[Point]:
    """Return the points scaled to fill a square of side 1, or none for a long, thin outline."""
    xs, ys = zip(*points, strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    if not 0 < 0.5 * width < height < 1.25 * width:
        return []
    return [((x - left) / width, (y - top) / height) for x, y in points]


def _is_dash(points: list[Point]) -> bool:
    """Return whether the outline is a level line, or a thin bar."""
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return max(ys) - min(ys) < 0.25 * (max(xs) - min(xs))


def _is_tick(points: list[Point]) -> bool:
    """Return whether the points draw a tick.

    A tick goes from the middle of the left side to the bottom, then to the top right corner.
    """
    if not _touches(points, [(0, 0.53), (0.35, 1), (1, 0)]):
        return False
    return all(abs(y - (0.5 + 1.4 * x if x < 0.35 else 1.5 - 1.5 * x)) < 0.42 for x, y in points)


def _is_cross(points: list[Point], strokes: list[list[Point]]) -> bool:
    """Return whether the points draw a cross.

    A cross reaches all four corners along the diagonals. Unlike a box, it has a middle.
    """
    if not _touches(points, [(0, 0), (0, 1), (1, 0), (1, 1)]):
        return False
    if any(min(abs(x - y), abs(x + y - 1)) > 0.3 for x, y in points):
        return False
    if len(points) == 4 and len(strokes) == 2:
        (x1, y1), (x2, y2) = points[:2]
        return abs(x1 - x2) > 0.8 and abs(y1 - y2) > 0.8
    turned = [(1 - y, x) for x, y in points]  # A quarter turn leaves a cross as it is.
    return _touches(points, [(0.5, 0.5)]) and _touches(points, turned, 0.13)


def _touches(points: list[Point], places: list[Point], reach: float = 0.23) -> bool:
    """Return whether the outline has a point near each of the places."""
    return all(any(max(abs(x - a), abs(y - b)) < reach for x, y in points) for a, b in places)
