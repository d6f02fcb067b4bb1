"""Convert a PDF. PDFium is not thread-safe, so a process reads one file at a time."""

from collections.abc import Callable
from contextlib import closing
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from web_to_skill.convert.converted import Converted
from web_to_skill.convert.pdf.layout import lay_out
from web_to_skill.convert.pdf.outline import read_outline
from web_to_skill.convert.pdf.pages import read_pages
from web_to_skill.convert.pdf.pictures import drop_decorations
from web_to_skill.convert.pdf.records import Page
from web_to_skill.convert.pdf.typewriter import mark_typewriter_prose
from web_to_skill.convert.pdf.unread import refuse_if_all_unread
from web_to_skill.runtime.errors import PageError

Recognise = Callable[[Any, list[Page]], None]
"""Takes PDFium's document and its pages, and puts the text of scans and pictures into the pages."""


def read_pdf(data: bytes, recognise: Recognise | None = None) -> Converted:
    """Convert a PDF. Raises `PageError` if it is "locked", "scanned", "damaged" or "too_large"."""
    with closing(_open(data)) as document:
        document.init_forms()
        pages = read_pages(document)
        drop_decorations(pages)
        mark_typewriter_prose(pages)
        if recognise:
            recognise(document, pages)
        refuse_if_all_unread(pages, was_recognised=bool(recognise))
        outline, title = read_outline(document), _stated_title(document)
        attachments = _attachments(document)
    return lay_out(pages, outline=outline, stated_title=title, attachments=attachments)


def _open(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        # For a file with no pages, PDFium reports the error of the last file that failed.
        code = error.err_code if b"/Encrypt" in data else None
        if code == pdfium.FPDF_ERR_PASSWORD:
            raise PageError("locked", "the PDF needs a password to open") from error
        if code == pdfium.FPDF_ERR_SECURITY:
            raise PageError("locked", "the PDF is locked by a certificate or DRM") from error
        if b"%PDF-" not in data[:1024]:
            raise PageError("damaged", "it is not a PDF: it does not start with %PDF") from error
        raise PageError("damaged", "the PDF is cut short or corrupt, or has no pages") from error


def _stated_title(document: Any) -> str:
    try:
        return str(document.get_metadata_value("Title"))
    except UnicodeDecodeError:
        return ""


def _attachments(document: Any) -> list[str]:
    """Return the names of the files that are embedded in the PDF."""
    names = []
    for index in range(document.count_attachments()):
        try:
            names.append(document.get_attachment(index).get_name())
        except (pypdfium2.PdfiumError, UnicodeDecodeError):
            names.append(f"number {index + 1}")
    return names
