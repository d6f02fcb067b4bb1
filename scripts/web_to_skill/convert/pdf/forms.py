"""Read what was typed into a form's fields, or onto the page. It is not in the page's text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from web_to_skill.convert.pdf.characters import typed
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.lines import with_inserted
from web_to_skill.convert.pdf.objects import annotations_of, corners_of, text_from
from web_to_skill.convert.pdf.records import Box, Line, Word, turned
from web_to_skill.model.unread import unread_mark

PEN_MARK = unread_mark("drawn by hand")

_PASSWORD_FLAG = 1 << 13  # A viewer shows stars for such a field.
_TYPED_SIZE = 10.0
_MAX_OPTIONS = 1_000


class _Entry(NamedTuple):
    box: Box
    text: str


def with_form_values(lines: list[Line], page: Any, turn: int) -> list[Line]:
    """Return the lines with each value in its place, beside its label if they share a row."""
    font, words = Font(), []
    for box, text in _entries(page, turn):
        size = min(_TYPED_SIZE, max(box.height, 1))
        # A tall field is filled from its top, and a field of one line in its middle.
        y = box.top + size if box.height > 3 * size else box.middle[1] + 0.3 * size
        x1 = min(box.x1, box.x0 + 0.5 * size * len(text))
        words.append(Word(text, box.x0, x1, y, size, font))
    return with_inserted(lines, words)


def _entries(page: Any, turn: int) -> Iterator[_Entry]:
    form, rect = page.pdf.formenv, pdfium.FS_RECTF()
    for annotation, subtype in annotations_of(page.raw):
        if subtype == pdfium.FPDF_ANNOT_FREETEXT:
            text = text_from(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents")
        elif subtype == pdfium.FPDF_ANNOT_INK:
            text = PEN_MARK
        elif subtype == pdfium.FPDF_ANNOT_WIDGET and form:
            text = _shown_value(form.raw, annotation)
        else:
            continue
        text = typed(" ".join(text.split()), unmapped=False).strip()
        if text and pdfium.FPDFAnnot_GetRect(annotation, rect):
            yield _Entry(turned(*corners_of(rect), turn), text)


def _shown_value(form: Any, field: Any) -> str:
    """Return what a viewer shows in a field."""
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, field)
    if kind in (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON):
        return "☑" if pdfium.FPDFAnnot_IsChecked(form, field) else "☐"
    if kind in (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX):
        # The value of a choice may be a code, which differs from its label.
        labels = [
            text_from(pdfium.FPDFAnnot_GetOptionLabel, form, field, index)
            for index in range(min(pdfium.FPDFAnnot_GetOptionCount(form, field), _MAX_OPTIONS))
            if pdfium.FPDFAnnot_IsOptionSelected(form, field, index)
        ]
        if labels:
            return ", ".join(labels)
    elif kind != pdfium.FPDF_FORMFIELD_TEXTFIELD:
        return ""
    if pdfium.FPDFAnnot_GetFormFieldFlags(form, field) & _PASSWORD_FLAG:
        return ""
    return text_from(pdfium.FPDFAnnot_GetFormFieldValue, form, field)
