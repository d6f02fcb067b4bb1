"""Placeholders that carry the result of filling in a template through the Markdown parser.

They are made of characters that Unicode reserves for a program's own use. So they mean nothing in
Markdown or HTML, and may stand in prose, in code, or in a link's address.
"""

import re
from html import escape
from urllib.parse import quote, unquote

from web_to_skill.model.unread import UnreadKind, UnreadParts, shorten

_BRACE = "\ufdd1"
_KINDS: dict[str, UnreadKind] = {"\ufdd2": "unknown_markup", "\ufdd3": "unresolved_reference"}
_STARTS = {kind: start for start, kind in _KINDS.items()}
_HEX, _DIGITS = "0123456789abcdef", "".join(map(chr, range(0xFDE0, 0xFDF0)))
_TO_DIGITS, _FROM_DIGITS = str.maketrans(_HEX, _DIGITS), str.maketrans(_DIGITS, _HEX)
_GAP = re.compile("([\ufdd2\ufdd3])((?:[\ufde0-\ufdef]{2})+)")
_ANY = re.compile("[\ufdd1-\ufdd3]|%EF%B7%9[1-3]")  # In an address, they are percent-encoded.
_OPENING_BRACE = re.compile(r"\{(?=[{%])|(?<=\{)\{")
_ATTRIBUTE = re.compile(r' ([\w-]+)="([^"]*)"')
_LONGEST_MARK = 200
_TAG = re.compile(r"(<[^<>]*>)")


def gap(written: str, kind: UnreadKind = "unknown_markup") -> str:
    """Return the placeholder for a part of a template that could not be filled in."""
    return _STARTS[kind] + written.encode(errors="replace").hex().translate(_TO_DIGITS)


def has_gap(text: str) -> bool:
    return bool(_GAP.search(text))


def literal(text: str) -> str:
    """Return text in which nothing is taken for a template's tag any more."""
    return _OPENING_BRACE.sub(_BRACE, text)


def without_placeholders(html: str, unread: UnreadParts) -> str:
    """Return clean HTML with its braces again, and count each gap.

    A gap leaves a mark in prose, and stays as it is written in code. A link with one in its
    address is only text.

    >>> without_placeholders(f"<p>{gap('{{ a }}')} {literal('{{ b }}')}</p>", UnreadParts())
    '<p>[Not read: {{ a }}] {{ b }}</p>'
    """
    if not _ANY.search(html):
        return html

    def as_written(found: re.Match[str]) -> str:
        unread.add(_KINDS[found[1]], _written(found))
        return escape(_written(found))

    def as_mark(found: re.Match[str]) -> str:
        first_tag = "".join(_written(found).partition("%}")[:2])  # Not the whole of a loop.
        return escape(unread.mark(_KINDS[found[1]], shorten(first_tag, _LONGEST_MARK)))

    def attribute(found: re.Match[str]) -> str:
        if found[1] in ("href", "src") and _GAP.subn(as_written, unquote(found[2]))[1]:
            return ""
        return _GAP.sub(as_written, found[0]).replace(quote(_BRACE), quote("{"))

    parts, open_code = [], 0
    for part in _TAG.split(html):
        if part.startswith("<"):
            open_code += part.startswith(("<code", "<pre")) - part.startswith(("</code", "</pre"))
            parts.append(_ATTRIBUTE.sub(attribute, part))
        else:
            parts.append(_GAP.sub(as_written if open_code else as_mark, part))
    return "".join(parts).replace(_BRACE, "{")


def _written(found: re.Match[str]) -> str:
    return bytes.fromhex(found[2].translate(_FROM_DIGITS)).decode(errors="replace")
