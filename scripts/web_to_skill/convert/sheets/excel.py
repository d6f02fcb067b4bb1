"""An Excel workbook as HTML, with one section for each visible sheet."""

import re
import warnings
from html import escape

from lxml import etree
from openpyxl import load_workbook

from web_to_skill.convert.archives import pack
from web_to_skill.convert.converted import Converted
from web_to_skill.convert.lost_text import count_characters
from web_to_skill.convert.markup import without_tags
from web_to_skill.convert.office_file import OfficeFormat, is_hidden, parse_part, read_office_parts
from web_to_skill.convert.sheets.cells import cell_html, check_size
from web_to_skill.convert.sheets.excel_fonts import has_such_fonts, with_parts_marked
from web_to_skill.convert.sheets.excel_layout import (
    RELATIONSHIP_ID,
    Layout,
    Parts,
    read_layout,
    relationships,
)
from web_to_skill.convert.sheets.excel_values import RowReader
from web_to_skill.convert.sheets.write import SheetWriter
from web_to_skill.model.unread import UnreadParts
from web_to_skill.runtime.errors import PageError

EXCEL = OfficeFormat(
    program="Excel",
    suffix=".xlsx",
    main_part="xl/workbook.xml",
    text_parts=re.compile(
        r"\[Content_Types\]\.xml|xl/[^/]+\.xml|xl/(_rels|worksheets|chartsheets|drawings)/.+\.(xml|rels)"
    ),
    max_bytes=250_000_000,
)
_WORKBOOK = EXCEL.main_part
# openpyxl refuses a whole file for a slip in these, as WPS makes, and they say nothing of values.
_LOOKS = ("fills", "borders", "dxfs", "cellStyles", "colors", "tableStyles")


def read_excel(data: bytes) -> Converted:
    """Convert a workbook. Its title is empty, so that the file's name is used."""
    parts = read_office_parts(data, EXCEL)
    # These counts are never too high, and refuse most files that are too large before any work.
    check_size(
        rows=sum(xml.count(b"</c></row>") for xml in parts.values()),
        cells=sum(xml.count(b"</v>") + xml.count(b"</is>") for xml in parts.values()),
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They say what it would lose in saving the file again.
            return _convert(parts)
    except (ArithmeticError, AttributeError, LookupError, SyntaxError, TypeError, ValueError):
        why = "its parts do not fit together; save it again from Excel as .xlsx"
        raise PageError("damaged", why) from None


def _convert(parts: Parts) -> Converted:
    unread = UnreadParts()
    values = _for_openpyxl(parts)
    if reads_fonts := any(map(has_such_fonts, values.values())):
        values = {name: with_parts_marked(name, xml) for name, xml in values.items()}
    workbook = load_workbook(pack(values), read_only=True, data_only=True, keep_links=False)
    reader, writer = RowReader(workbook.epoch, unread, reads_fonts), SheetWriter()
    targets = relationships(parts, _WORKBOOK)
    sections, characters = [], 0
    root = parse_part(_WORKBOOK, parts[_WORKBOOK])
    is_stale = any(node.get("fullCalcOnLoad") in ("1", "true") for node in root.iter("{*}calcPr"))
    for sheet in root.iter("{*}sheet"):
        name, part = sheet.get("name", ""), targets[sheet.get(RELATIONSHIP_ID, "")]
        if sheet.get("state", "visible") != "visible":
            unread.add("hidden_part", "a hidden sheet")  # Even its name may be private.
            continue
        layout = read_layout(parts, part, is_stale)
        rows = [] if "chartsheets" in part else reader.visible_rows(workbook[name], layout)
        characters += sum(count_characters(without_tags(" ".join(row.own_cells))) for row in rows)
        floating = "".join(f"<p>{html}</p>" for html in _floating(parts, layout, name, unread))
        if floating or any(row.cells for row in rows):
            sections.append(writer.html(escape(name), rows) + floating)
    if any(name.startswith("xl/model/") for name in parts):
        sections.append(f"<p>{unread.mark('embedded_part', 'the tables of a data model')}</p>")
    html = "".join(sections)
    return Converted(title="", html=html, unread=unread.parts(), source_characters=characters)


def _for_openpyxl(parts: Parts) -> Parts:
    """Return only the parts that hold values, and the styles without colours and lines."""
    kept = {name: xml for name, xml in parts.items() if xml and "chartsheets" not in name}
    if styles := kept.get(name := "xl/styles.xml"):
        root = parse_part(name, styles)
        etree.strip_elements(root, *(f"{{*}}{tag}" for tag in (*_LOOKS, "family", "color")))
        kept[name] = etree.tostring(root)
    return kept


def _floating(parts: Parts, layout: Layout, sheet: str, unread: UnreadParts) -> list[str]:
    """Return the text of the boxes that float over a sheet, and marks for its other objects."""
    where = f"sheet {sheet}"
    texts = [
        unread.mark("embedded_part", "an embedded file", where)
        for _ in range(layout.embedded_files)
    ]
    for name in layout.drawings:
        root = parse_part(name, parts[name])
        etree.strip_elements(root, "{*}Fallback")  # A notice for older programs.
        for shape in root.iter("{*}sp", "{*}pic", "{*}graphicFrame"):
            about = shape.find("*/{*}cNvPr")
            if about is None or any(map(is_hidden, (shape, *shape.iterancestors("{*}grpSp")))):
                continue
            if etree.QName(shape).localname == "pic":
                texts.append(unread.mark_picture(about.get("descr", ""), where))
            elif etree.QName(shape).localname == "graphicFrame":
                texts.append(unread.mark("embedded_part", "a chart or diagram", where))
            else:
                lines = ([t.text or "" for t in line.iter("{*}t")] for line in shape.iter("{*}p"))
                texts.append("\n".join(map("".join, lines)))
    return [cell_html(text) for text in texts if text.strip()]
