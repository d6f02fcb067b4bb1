"""Text in a sheet that is struck out, raised or lowered. Without that, 10² would read 102.

openpyxl gives a cell's text without the fonts of its parts. So each part that has a font of its
own is put between marks before openpyxl reads it, and the marks then become tags.
"""

import re
from typing import Any

from lxml import etree

from web_to_skill.convert.office_file import parse_part

_CHANGES_MEANING = re.compile(
    rb'<(?:\w+:)?(?:strike(?! val="(?:0|false)")|vertAlign(?! val="baseline"))'
)
_START, _MIDDLE, _END = "\ufdd1\ufdd2\ufdd3"  # Unicode reserves them for a program's own use.
_PART = re.compile(f"{_START}([a-z ]*){_MIDDLE}([^{_END}]*){_END}|([^{_START}]+)")
_TAG_OF_POSITION = {"superscript": "sup", "subscript": "sub"}


def has_such_fonts(xml: bytes) -> bool:
    return (b"strike" in xml or b"vertAlign" in xml) and bool(_CHANGES_MEANING.search(xml))


def with_parts_marked(name: str, xml: bytes) -> bytes:
    """Return a part of the file in which each text with a font of its own names its tags."""
    if b"rPr" not in xml or "drawings" in name:
        return xml
    root = parse_part(name, xml)
    for run in root.iter("{*}r"):
        font, text = run.find("{*}rPr"), run.find("{*}t")
        if font is not None and text is not None and (text.text or "").strip():
            strike, position = font.find("{*}strike"), font.find("{*}vertAlign")
            is_struck = strike is not None and strike.get("val") not in ("0", "false")
            tags = _tags(is_struck, None if position is None else position.get("val"))
            text.text = f"{_START}{' '.join(tags)}{_MIDDLE}{text.text}{_END}"
    return etree.tostring(root)


def with_tags(html: str, font: Any) -> str:
    """Return a cell's HTML with tags for its marks, and for the cell's own font of openpyxl."""

    def tagged(part: re.Match[str]) -> str:
        text = part[2] or part[3] or ""
        for tag in _tags(font.strike, font.vertAlign) if part[3] else part[1].split():
            text = f"<{tag}>{text}</{tag}>" if text.strip() else text
        return text

    return _PART.sub(tagged, html).strip()


def _tags(is_struck: bool | None, position: str | None) -> list[str]:
    return list(filter(None, ["del" if is_struck else "", _TAG_OF_POSITION.get(position or "")]))
