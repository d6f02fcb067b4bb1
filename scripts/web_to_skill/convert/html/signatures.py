"""Declarations and endpoints that a page lays out in pieces, each put back on one line of code."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.code import set_code
from web_to_skill.convert.html.element_index import ElementIndex

_METHODS = "get|post|put|patch|delete|del|head|options"
_HAS_METHOD = re.compile(rf">(?:{_METHODS}|{_METHODS.upper()})<")
_ENDPOINT = re.compile(rf"({_METHODS})\s*((?:https?://|/)[!-~]*)", re.I)
_LONGEST_CHARS = 1500


def join_signature_tables(elements: ElementIndex) -> None:
    """Make a code block of each table that only lays out a declaration.

    Doxygen and DocBook give each parameter a row. Such a table opens a bracket in its first.
    """
    for table in elements.select("table:not(:has(th, table, pre, p))"):
        first = table.css_first("tr")
        if first is None or ("(" not in first.text() and "memname" not in dom.classes(table)):
            continue
        cells = [dom.text_of(cell) for cell in table.css("td")]
        opens = any(text.endswith("(") for text in map(dom.text_of, first.css("td")))
        text = " ".join(filter(None, cells))
        is_declaration = opens and text.count("(") == text.count(")") and len(text) < _LONGEST_CHARS
        if is_declaration or "memname" in dom.classes(table):
            set_code(table, re.sub(r"\s*\(\s+|\s+(?=[),;])", lambda m: m[0].strip(), text), "")


def join_endpoints(root: LexborNode, html: str) -> bool:
    """Write each endpoint, such as `GET /users`, as one piece of code. Return whether any was.

    API viewers draw the method as a badge and the path in segments, often inside a button.
    `html` is the page's source, which is quicker to search for a method than its tree.
    """
    if not _HAS_METHOD.search(html):
        return False
    has_joined = False
    for badge in dom.select(root, ":is(span,div,b,strong):not(:has(*))"):
        if not re.fullmatch(_METHODS, badge.text().strip(), re.I):
            continue
        if found := _endpoint_around(badge, root):
            holder, text = found
            button = next(
                (up for up in islice(dom.ancestors(holder), 2) if up.tag == "button"), None
            )
            line = dom.element(root, "span" if holder.tag == "span" and button is None else "div")
            line.insert_child(dom.element(root, "code", text), move=True)
            line.attrs["data-endpoint"] = ""
            dom.replace(holder if button is None else button, line)
            has_joined = True
    return has_joined


def _endpoint_around(badge: LexborNode, root: LexborNode) -> tuple[LexborNode, str] | None:
    """Return the smallest element that holds the method and a path and nothing else, and their
    text.
    """
    for holder in islice(dom.ancestors(badge), 6):
        is_line = holder.tag in ("div", "span", "button") and holder.mem_id != root.mem_id
        if not is_line or len(text := holder.text()) > _LONGEST_CHARS:
            break
        for button in dom.select(holder, "button"):
            text = "".join(text.rsplit(button.text(), 1)) if button.text() else text
        match = _ENDPOINT.fullmatch(re.sub(r"\s*([/{}])\s*", r"\1", text.strip()))
        if match and not dom.is_inside(holder, ("pre",)):
            method = match[1].upper()
            return holder, f"{'DELETE' if method == 'DEL' else method} {match[2]}"
    return None
