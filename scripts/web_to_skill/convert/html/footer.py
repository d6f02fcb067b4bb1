"""Read what a site's footer says of the company: its phone number, address and opening hours."""

import re
from collections.abc import Iterable

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.contacts import has_contact, is_contact
from web_to_skill.convert.html.inline import BLOCK_TAGS
from web_to_skill.model.invisible import without_smuggled

_UNREAD = dom.word_set("script style svg form button select noscript template")
_LINE_ENDS = BLOCK_TAGS - {"td", "th"} | {"br", "address", "nav", "footer"}
_GOES_ON = re.compile(r"[.。]|.{2,}")  # After a link in a sentence. A menu has a sign such as `|`.
_TITLE_CHARS = 25
_MOST_LINES = 60
_LINE_CHARS = 400


def footer_lines(blocks: Iterable[LexborNode]) -> tuple[str, ...]:
    """Return the text, without the menus, of those blocks that say how to reach the company."""
    lines = [line for block in blocks if has_contact(block) for line in _lines(block)]
    # A footer may hold itself twice, for two screen widths. Two days may have the same hours.
    lines = [
        line
        for at, line in enumerate(lines[: _MOST_LINES * 2])
        if len(line) < _TITLE_CHARS or line not in lines[:at]
    ]
    return tuple(without_smuggled(line[:_LINE_CHARS]) for line in lines[:_MOST_LINES])


def edge_lines(root: LexborNode) -> tuple[str, ...]:
    """Return the `footer_lines` of the article's outer blocks."""
    return footer_lines(dom.outermost(root.css("[data-edge]")))


def _lines(block: LexborNode) -> list[str]:
    pieces: list[str] = []
    waiting: list[LexborNode | str] = [block]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.is_text_node:
            pieces.append(re.sub(r"\s+", " ", node.text_content or ""))
        elif node.is_element_node and not _is_left_out(node):
            edge = "\n" if node.tag in _LINE_ENDS else " " if node.tag in ("td", "th", "a") else ""
            children = list(node.iter(include_text=True))
            waiting += [_target(node) + edge, *reversed(children), edge]
    lines = (" ".join(line.split()).strip("|·•/ ") for line in "".join(pieces).split("\n"))
    return [line for line in lines if any(map(str.isalnum, line))]


def _is_left_out(node: LexborNode) -> bool:
    """Return whether the element is unseen, a form, or a link or list of links with no contact."""
    if node.tag in _UNREAD or dom.is_hidden(node):
        return True
    if node.tag == "a":
        is_in_address = dom.is_inside(node, ("address",))
        after = dom.neighbour(node, after=True)
        is_text_after = after is not None and after.is_text_node
        is_in_sentence = is_text_after and _GOES_ON.fullmatch(dom.text_of(after))
        return not (is_in_address or is_in_sentence or has_contact(node))
    links = dom.link_size(node)
    return links > 0 and dom.size(node) - links < min(links, _TITLE_CHARS) and not has_contact(node)


def _target(link: LexborNode) -> str:
    """Return the number or address behind a link such as "Call us", which does not show it."""
    scheme, _, target = dom.attribute(link, "href").partition("?")[0].partition(":")
    return f" ({target})" if scheme in ("tel", "mailto") and not is_contact(link.text()) else ""
