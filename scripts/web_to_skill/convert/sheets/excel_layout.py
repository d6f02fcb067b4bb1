"""What a sheet's XML says besides its values. openpyxl drops it when it streams a sheet."""

import io
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from web_to_skill.convert.office_file import parse_part

Parts = dict[str, bytes]
Place = tuple[int, int]  # A row and a column, each from 1.

RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_LAST_COLUMN = 16_384
_TAGS = ("row", "col", "mergeCell", "hyperlink", "drawing", "oleObject")


@dataclass
class Layout:
    """The layout of one sheet."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[CellRange] = field(default_factory=list)
    links: dict[Place, str] = field(default_factory=dict)
    # Formulas with no saved result, as in a file that a script wrote and no program has opened.
    uncalculated: list[Place] = field(default_factory=list)
    drawings: list[str] = field(default_factory=list)  # The names of their parts.
    embedded_files: int = 0


def relationships(parts: Parts, name: str) -> dict[str, str]:
    """Return what a part refers to, by ID: the names of other parts, and addresses."""
    folder, file = posixpath.split(name)
    if not (xml := parts.get(own := f"{folder}/_rels/{file}.rels")):
        return {}
    targets = {}
    for node in parse_part(own, xml):
        target = node.get("Target", "")
        if node.get("TargetMode") != "External":
            target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
        targets[node.get("Id", "")] = target
    return targets


def read_layout(parts: Parts, name: str, is_stale: bool) -> Layout:
    """Read one sheet. `is_stale` says that the file asks to be calculated when it is opened."""
    layout, targets, row_number = Layout(), relationships(parts, name), 0
    tags = [f"{{*}}{tag}" for tag in _TAGS]
    zeros: list[Place] = []
    has_results = False
    for _, node in etree.iterparse(io.BytesIO(parts[name]), tag=tags, resolve_entities=False):
        tag = node.tag.rpartition("}")[2]
        target = targets.get(node.get(RELATIONSHIP_ID, ""), "")
        if tag == "row":
            row_number = int(node.get("r", row_number + 1))
            if _is_hidden(node, "ht"):
                layout.hidden_rows.add(row_number)
            for address, result in _formulas(node):
                if result in (None, "0"):
                    (zeros if result else layout.uncalculated).append(coordinate_to_tuple(address))
                else:
                    has_results = True
        elif tag == "col" and _is_hidden(node, "width"):
            last = min(int(node.get("max", 0)), _LAST_COLUMN)
            layout.hidden_columns.update(range(max(int(node.get("min", 1)), 1), last + 1))
        elif tag == "mergeCell":
            layout.merged.append(CellRange(node.get("ref")))
        elif tag == "hyperlink" and target.lower().startswith(("http:", "https:", "mailto:")):
            anchor = f"#{node.get('location')}" if node.get("location") else ""
            layout.links[coordinate_to_tuple(node.get("ref").partition(":")[0])] = target + anchor
        elif tag == "drawing" and parts.get(target):
            layout.drawings.append(target)
        elif tag == "oleObject" and len(node) == 0:  # Excel writes each twice, once with children.
            layout.embedded_files += 1
        node.clear()
    if is_stale and not has_results:  # XlsxWriter saves 0 as the result of every formula.
        layout.uncalculated += zeros
    return layout


def _is_hidden(node: etree._Element, size: str) -> bool:
    return node.get("hidden") in ("1", "true") or float(node.get(size) or 1) == 0


def _formulas(row: etree._Element) -> Iterator[tuple[str, str | None]]:
    """Yield the address of each formula in a row, and its saved result, or None if it has none."""
    for formula in row.iter("{*}f"):
        cell = formula.getparent()
        if cell is not None and (address := cell.get("r")):
            is_text = cell.get("t") in ("str", "inlineStr")  # Such a result may well be empty.
            yield address, cell.findtext("{*}v") or ("" if is_text else None)
