"""The objects that are painted on a page."""

import ctypes
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

_MAX_DEPTH = 8
_MAX_ANNOTATIONS = 5_000


def objects_of(page: Any, kinds: Container[int]) -> Iterator[tuple[Any, int, Any]]:
    """Yield each object of these kinds, with its kind and the matrix of the forms around it."""

    def leaves(objects: Iterable[Any], outer: Any, depth: int) -> Iterator[tuple[Any, int, Any]]:
        for handle in objects:
            if (kind := pdfium.FPDFPageObj_GetType(handle)) in kinds:
                yield handle, kind, outer
            elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _MAX_DEPTH:
                count = pdfium.FPDFFormObj_CountObjects(handle)
                inner = (pdfium.FPDFFormObj_GetObject(handle, index) for index in range(count))
                yield from leaves(inner, matrix_of(handle, outer), depth + 1)

    count = pdfium.FPDFPage_CountObjects(page)
    return leaves((pdfium.FPDFPage_GetObject(page, index) for index in range(count)), None, 0)


def matrix_of(handle: Any, outer: Any) -> Any:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(handle, raw)
    own = PdfMatrix.from_raw(raw)
    return own.multiply(outer) if outer else own


def bounds_of(handle: Any, outer: Any) -> tuple[float, float, float, float]:
    """Return the left, bottom, right and top of an object on its page."""
    edges = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(handle, *edges)
    x0, y0, x1, y1 = (edge.value for edge in edges)
    return outer.on_rect(x0, y0, x1, y1) if outer else (x0, y0, x1, y1)


def corners_of(rect: Any) -> tuple[float, float, float, float]:
    """Return the left, bottom, right and top of a rectangle. A PDF may give any two corners."""
    (x0, x1), (y0, y1) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    return x0, y0, x1, y1


def outline_shapeless_text(page: Any) -> None:
    """Give a size to text whose font is neither in the file nor on this machine.

    Its letters have no shapes, and PDFium leaves out a text object with no area. This happens to
    much Chinese on a server without Chinese fonts. An outline gives it the area of its stroke.
    """
    left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
    for handle, _, _ in objects_of(page, [pdfium.FPDF_PAGEOBJ_TEXT]):
        if pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(handle)):
            continue
        pdfium.FPDFPageObj_GetBounds(handle, *edges)
        if left.value == right.value or bottom.value == top.value:
            pdfium.FPDFTextObj_SetTextRenderMode(handle, pdfium.FPDF_TEXTRENDERMODE_STROKE)
            pdfium.FPDFPageObj_SetStrokeWidth(handle, 1)
            pdfium.FPDFPageObj_Transform(handle, 1, 0, 0, 1, 0, 0)  # It is measured again.


def text_from(function: Callable[..., int], *arguments: Any) -> str:
    """Call one of PDFium's functions that write UTF-16 to a buffer and return its length."""
    size = function(*arguments, None, 0)
    if size <= 2:
        return ""
    buffer = (pdfium.FPDF_WCHAR * (size // 2))()
    function(*arguments, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")


def annotations_of(page: Any) -> Iterator[tuple[Any, int]]:
    """Yield each annotation that a reader sees, with its subtype. It is open until the next."""
    hidden = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
    for index in range(min(pdfium.FPDFPage_GetAnnotCount(page), _MAX_ANNOTATIONS)):
        if annotation := pdfium.FPDFPage_GetAnnot(page, index):
            try:
                if not pdfium.FPDFAnnot_GetFlags(annotation) & hidden:
                    yield annotation, pdfium.FPDFAnnot_GetSubtype(annotation)
            finally:
                pdfium.FPDFPage_CloseAnnot(annotation)
