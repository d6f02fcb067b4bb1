"""Put each section's anchor on its heading or term, and drop permalink marks."""

import re
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex

# The last are icon fonts' glyphs.
_MARKS = re.compile("[#¶§🔗⚓∞◆\u200b\ufe0e\ufe0f\ue000-\uf8ff]")
_PERMALINK_NAMES = dom.word_set("headerlink permalink anchorjs")
_PERMALINK_TEXTS = ("permalink", "link", "anchor", "link to this heading", "copy link")
_WRAPPER_LEVELS = 5


def place_anchors(root: LexborNode, elements: ElementIndex) -> None:
    used: set[str] = set()
    for link in dom.select(root, "a[href^='#']"):
        if (inner := link.first_child) is not None and inner.tag in dom.HEADING_TAGS:
            inner.attrs["id"] = inner.id or unquote(dom.attribute(link, "href")[1:])
            link.unwrap()
        elif dom.lone_text(link) in ("#", "§", "¶") and not _in_heading(link):
            link.decompose()
    for node in dom.select(root, f"{dom.HEADINGS},dt"):
        markers = [part for part in node.traverse() if part.tag in ("a", "span")]
        linked = _drop_permalinks(node, markers)
        anchor = node.id or linked or _first_name(markers, used) or _outer(node, root, used)
        if anchor:
            node.attrs["id"] = anchor
            used.add(anchor)
    for node in elements.nodes(_PERMALINK_NAMES):
        if not _words(node):
            node.decompose()


def _in_heading(node: LexborNode) -> bool:
    return dom.is_inside(node, (*dom.HEADING_TAGS, "dt", "pre"))


def _drop_permalinks(heading: LexborNode, markers: list[LexborNode]) -> str:
    """Remove the links from a heading to itself, and return the anchor that they name."""
    anchor = ""
    for link in markers:
        if link.tag != "a" or "#" not in (href := dom.attribute(link, "href")):
            continue
        text = _words(link)
        fragment = unquote(href.partition("#")[2])
        is_route = fragment.startswith(("/", "!"))
        fragment = fragment.rpartition("id=")[2].rpartition("#")[2] if is_route else fragment
        says_nothing = not text or (
            text.lower() in _PERMALINK_TEXTS and dom.size(heading) > dom.size(link)
        )
        if says_nothing and not _shows_picture(link):
            anchor = anchor or fragment
            link.decompose()
        elif href.startswith("#") and (not is_route or fragment == heading.id):
            link.unwrap()
    return anchor


def _shows_picture(link: LexborNode) -> bool:
    return any(node.tag == "img" and node.attrs.get("alt") for node in link.traverse())


def _words(node: LexborNode) -> str:
    return _MARKS.sub("", node.text()).strip()


def _name(node: LexborNode) -> str:
    # DocBook's index terms have generated ids that change from build to build.
    if "indexterm" in dom.attribute(node, "class"):
        return ""
    return node.id or (dom.attribute(node, "name") if node.tag == "a" else "")


def _first_name(markers: list[LexborNode], used: set[str]) -> str:
    names = (_name(marker) for marker in markers if marker.parent is not None)
    return next((name for name in names if name and name not in used), "")


def _outer(heading: LexborNode, root: LexborNode, used: set[str]) -> str:
    """Return the id of the wrapper that the heading opens, or else of an empty anchor just
    before it.
    """
    node, beside = heading, ""
    for _ in range(1 if heading.tag == "dt" else _WRAPPER_LEVELS):
        before = dom.neighbour(node, after=False)
        while before is not None and before.is_element_node and _is_empty(before):
            marker = before.css_first("[id],a[name]")
            beside = beside or (_name(marker) if marker is not None else "")
            before = dom.neighbour(before, after=False)
        parent = node.parent
        if before is not None or parent is None or heading.tag == "dt":
            break
        if parent.mem_id == root.mem_id:
            break
        if (name := _name(parent)) and name not in used:
            return name
        node = parent
    return beside if beside not in used else ""


def _is_empty(node: LexborNode) -> bool:
    return node.tag in ("a", "span", "p", "div") and not _words(node)
