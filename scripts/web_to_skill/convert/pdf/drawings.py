"""What a page shows besides text: rules, drawn bullets, pictures and links."""

import ctypes
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium

from web_to_skill.convert.pdf.icons import LARGEST_ICON
from web_to_skill.convert.pdf.objects import corners_of, matrix_of, objects_of
from web_to_skill.convert.pdf.records import Box, Link, turned

_THIN = 3.2
_BULLET = 7.5
_CELL_WIDTH = 15
_ROW_HEIGHT = 45
_MAX_SEGMENTS = 2_000  # A longer path is a picture, unless it only runs level and upright.
_MAX_GRID_SEGMENTS = 50_000  # Google Sheets draws the borders of all cells as one path.
_MAX_LINKS = 1_000
_URL_BYTES = 4_000


@dataclass
class Drawings:
    """The marks on one page."""

    rules: list[Box] = field(default_factory=list)
    strokes: list[Box] = field(default_factory=list)  # The rules that are no edge of a shape.
    dots: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    small_shapes: list[Box] = field(default_factory=list)  # Paths and pictures that may be icons.
    shapes: list[Box] = field(default_factory=list)  # Larger paths, which may hold text.
    curves: int = 0  # About how many letters the paths would make, if they are text as outlines.
    letters: int = 0  # The same, for the paths that are filled, and no higher than a line of text.


def read_drawings(page: Any, turn: int) -> Drawings:
    """Return the paths and pictures of a page, sorted by what they may be."""
    found, patches = Drawings(), []
    shades: list[Box] = []
    edges = [ctypes.c_float() for _ in range(4)]
    for handle, kind, outer in objects_of(
        page, (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE)
    ):
        if not pdfium.FPDFPageObj_GetBounds(handle, *edges):
            continue
        x0, y0, x1, y1 = (edge.value for edge in edges)
        if outer:
            x0, y0, x1, y1 = outer.on_rect(x0, y0, x1, y1)
        box = turned(x0, y0, x1, y1, turn)
        short, long = sorted((x1 - x0, y1 - y0))
        if short > _THIN and long < LARGEST_ICON:
            found.small_shapes.append(box)
        elif short > _BULLET and kind == pdfium.FPDF_PAGEOBJ_PATH:
            found.shapes.append(box)
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE and short > _THIN:
            found.pictures.append(box)
        elif short > 0.8 * long and 2 < long < _BULLET:
            found.dots.append(box)
        elif short <= _THIN:
            found.strokes.append(_centre_line(box))
        elif _is_patch(handle):
            patches.append(box)
            shades += [box] if _is_coloured(handle) else []
        else:
            found.rules += _straight_edges(handle, outer, turn)
            segments = pdfium.FPDFPath_CountSegments(handle)
            found.curves += segments // 10
            if box.height < _ROW_HEIGHT and not _is_stroked(handle):
                # A path holds one letter, or a row of letters that are half as wide as high.
                found.letters += min(segments // 10, 1 + int(2 * box.width / box.height))
    found.rules += [*found.strokes, *_shaded_row_edges(patches), *_stripe_edges(shades)]
    return found


def read_links(document: Any, page: Any) -> list[Link]:
    """Return the areas that link to a web address."""
    links: list[Link] = []
    position, link, rect = ctypes.c_int(0), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    while len(links) < _MAX_LINKS and pdfium.FPDFLink_Enumerate(page, position, link):
        action = pdfium.FPDFLink_GetAction(link)
        if action and pdfium.FPDFLink_GetAnnotRect(link, rect):
            buffer = ctypes.create_string_buffer(_URL_BYTES)
            pdfium.FPDFAction_GetURIPath(document, action, buffer, _URL_BYTES)
            url = buffer.value.decode(errors="replace")
            if url.lower().startswith(("http://", "https://", "mailto:")):
                links.append(Link([turned(*corners_of(rect), turn) for turn in range(4)], url))
    return links


def _centre_line(box: Box) -> Box:
    if box.width > box.height:
        y = (box.top + box.bottom) / 2
        return Box(box.x0, y, box.x1, y)
    x = (box.x0 + box.x1) / 2
    return Box(x, box.top, x, box.bottom)


def _is_stroked(path: Any) -> bool:
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroked)
    return bool(stroked.value)


def _is_patch(path: Any) -> bool:
    """Return whether a path is a rectangle of colour with no outline."""
    return pdfium.FPDFPath_CountSegments(path) <= 6 and not _is_stroked(path)


def _is_coloured(path: Any) -> bool:
    """Return whether a path's fill shows on white paper."""
    *colour, opacity = channels = [ctypes.c_uint() for _ in range(4)]
    pdfium.FPDFPageObj_GetFillColor(path, *channels)
    return opacity.value > 0 and any(channel.value < 254 for channel in colour)


def _shaded_row_edges(patches: list[Box]) -> Iterator[Box]:
    """Yield the edges of shaded cells that stand side by side. They divide rows as rules do."""
    wide = (box for box in patches if box.width > _CELL_WIDTH)
    for a, b in pairwise(sorted(wide, key=lambda box: (round(box.top), round(box.bottom), box.x0))):
        if max(abs(a.top - b.top), abs(a.bottom - b.bottom), abs(a.x1 - b.x0)) < 1:
            yield from (Box(a.x0, y, b.x1, y) for y in (a.top, a.bottom))


def _stripe_edges(patches: list[Box]) -> Iterator[Box]:
    """Yield the edges of rows that are shaded whole. Patches that touch are a block of text."""
    touched = Counter((round(b.x0), round(y)) for b in set(patches) for y in (b.top, b.bottom))
    for box in patches:
        is_alone = all(touched[round(box.x0), round(y)] == 1 for y in (box.top, box.bottom))
        if is_alone and box.height < _ROW_HEIGHT and box.width > 8 * box.height:
            yield from (Box(box.x0, y, box.x1, y) for y in (box.top, box.bottom))


def _straight_edges(path: Any, outer: Any, turn: int) -> list[Box]:
    """Return the level and upright edges of a path."""
    count, stroked = pdfium.FPDFPath_CountSegments(path), _is_stroked(path)
    if count > _MAX_GRID_SEGMENTS:
        return []
    matrix, x, y = matrix_of(path, outer), ctypes.c_float(), ctypes.c_float()
    edges, xa, ya = [], 0.0, 0.0
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO and not stroked:
            return []
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        xb, yb = matrix.on_point(x.value, y.value)
        short, long = sorted((abs(xa - xb), abs(ya - yb)))
        if kind != pdfium.FPDF_SEGMENT_MOVETO and short >= 0.5 and count > _MAX_SEGMENTS:
            return []
        if kind == pdfium.FPDF_SEGMENT_LINETO and short < 0.5 and long > _THIN:
            edges.append(turned(min(xa, xb), min(ya, yb), max(xa, xb), max(ya, yb), turn))
        xa, ya = xb, yb
    return list(map(_centre_line, edges))
