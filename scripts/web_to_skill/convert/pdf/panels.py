"""Keep the text of boxes that stand side by side, as on a slide, each in its own box."""

from itertools import groupby

from web_to_skill.convert.pdf.records import Box, Line, Table

_MOST_SHAPES = 300
_LEAST_HEIGHT = 30  # A lower shape is the shading of one line.


def with_panels(lines: list[Line], shapes: list[Box]) -> list[Line]:
    """Cut lines at the sides of panels, and tell each line its panel."""
    panels = _panels(lines, shapes)
    if not panels:
        return lines
    divided: list[Line] = []
    for line in lines:
        if isinstance(line, Table):
            divided.append(line)
            continue
        for panel, words in groupby(line.words, key=lambda word: _holder(panels, *word.middle)):
            divided.append(Line(list(words)))
            divided[-1].panel = panel
    return divided


def _panels(lines: list[Line], shapes: list[Box]) -> list[Box]:
    """Return the shapes that hold text and have another such beside them, the smallest first."""
    large = sorted({box for box in shapes if box.height > _LEAST_HEIGHT}, key=lambda b: (b.area, b))
    if not 2 <= len(large) <= _MOST_SHAPES:
        return []
    words = [word for line in lines if not isinstance(line, Table) for word in line.words]
    holding = [box for box in large if any(box.holds(*word.middle) for word in words)]
    panels = [box for box in holding if any(_is_beside(box, other) for other in holding)]
    # A shape whose side runs through a line of text is only a background.
    close = [
        (before, word)
        for line in lines
        for before, word in zip(line.words, line.words[1:], strict=False)
        if word.x0 - before.x1 < 0.6 * word.size
    ]
    return [
        box
        for box in panels
        if all(box.holds(*before.middle) == box.holds(*word.middle) for before, word in close)
    ]


def _is_beside(box: Box, other: Box) -> bool:
    is_level = min(box.bottom, other.bottom) - max(box.top, other.top) > 0.5 * box.height
    return is_level and (box.x1 <= other.x0 + 1 or other.x1 <= box.x0 + 1)


def _holder(panels: list[Box], x: float, y: float) -> Box | None:
    return next((box for box in panels if box.holds(x, y)), None)
