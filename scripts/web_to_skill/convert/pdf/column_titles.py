"""Keep titles that stand side by side, as on a slide, each with the text under it."""

from collections.abc import Iterator

from web_to_skill.convert.pdf.lines import split_at_gaps
from web_to_skill.convert.pdf.records import Line, Table

_GAP, _REACH = 4, 5  # In ems: between two titles, and from a title to its text.
_MAX_LINES = 800


def with_titles_apart(lines: list[Line], body_size: float) -> list[Line]:
    """Divide each line that was painted across columns, and put each part before its own text."""
    if len(lines) > _MAX_LINES:
        return lines
    parts_of = {line: _parts(line) for line in lines}
    pieces = [part for line in lines if not isinstance(line, Table) for part in parts_of[line]]
    titled = {
        line: parts
        for line, parts in parts_of.items()
        if len(parts) > 1 and _are_titles(parts, pieces, body_size)
    }
    captions = [parts_of[line] for line in _captions(titled, parts_of, pieces)]
    rows = list(titled.values())
    divided = [
        part
        for line, parts in parts_of.items()
        for part in (parts if line in titled or parts in captions else [line])
    ]
    for titles in reversed(rows):
        under = [line for line in divided if line.y > titles[0].y]
        for title, text in zip(titles, _neighbours(titles, under), strict=False):
            divided.remove(title)
            divided.insert(divided.index(text), title)
    return divided


def _captions(
    titled: dict[Line, list[Line]], parts_of: dict[Line, list[Line]], pieces: list[Line]
) -> Iterator[Line]:
    """Yield each line that has a text under each of some titles, and starts no table."""
    for titles in titled.values():
        texts = _neighbours(titles, [piece for piece in pieces if piece.y > titles[0].y + 1])
        for line, parts in parts_of.items():
            under = (piece for piece in pieces if 1 < piece.y - line.y < _REACH * line.size)
            if parts == texts and not any(_are_aligned(piece, parts[-1]) for piece in under):
                yield line


def _parts(line: Line) -> list[Line]:
    groups = [] if isinstance(line, Table) else split_at_gaps(line, _GAP)
    return list(map(Line, groups)) if len(groups) > 1 else [line]


def _are_titles(parts: list[Line], pieces: list[Line], body_size: float) -> bool:
    """Return whether each part heads a column, or is large text under a column's title."""
    first = parts[0]
    if first.words[0].font.monospaced:
        return False
    if _neighbours(parts, [piece for piece in pieces if piece.y > first.y + 1]):
        return True
    over = [piece for piece in pieces if piece.y < first.y - 1]
    return first.size > body_size and bool(_neighbours(parts, over))


def _neighbours(parts: list[Line], others: list[Line]) -> list[Line]:
    """Return the nearest line of another size in each part's column, or none if one has none."""
    found = []
    for part, limit in zip(parts, [*(p.x0 for p in parts[1:]), float("inf")], strict=True):
        own = [
            line
            for line in others
            if abs(line.top - part.top) < _REACH * part.size
            and _are_aligned(line, part)
            and line.x1 < limit
            and line.size != part.size
        ]
        if not own:
            return []
        found.append(min(own, key=lambda line: abs(line.y - part.y)))
    return found


def _are_aligned(line: Line, part: Line) -> bool:
    is_centred = abs(line.x0 + line.x1 - part.x0 - part.x1) < 0.5 * part.size
    return is_centred or abs(line.x0 - part.x0) < part.size
