"""Give images their real address, and leave a link where a player or frame stood."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex

_LAZY_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-actualsrc", "src")
_PLACEHOLDER_CHARS = 500  # A longer `data:` address is the picture itself.
_LINES = ("td", "th", *dom.HEADING_TAGS)
_CARD_LEVELS, _CARD_CHARS = 4, 400
_DIAGRAM_LABELS = 3


def normalise_media(elements: ElementIndex) -> None:
    for node in elements.select("img,svg,iframe,video,audio,object,embed,input,select"):
        if node.tag == "img":
            _image(node)
        elif node.tag == "svg":
            _drawing(node)
        elif node.tag in ("input", "select"):
            _form_state(node)
        else:
            _embedded(node)


def _form_state(node: LexborNode) -> None:
    """Replace a form control by its state, where that is a fact.

    In a table, or where it cannot be changed, a control states a fact.
    """
    is_fixed = "disabled" in node.attrs or "readonly" in node.attrs
    if not is_fixed and not dom.is_inside(node, ("td",), levels=3):
        return
    kind = dom.attribute(node, "type").lower()
    if kind in ("checkbox", "radio"):
        dom.replace(node, "☑ " if "checked" in node.attrs else "☐ ")
    elif node.tag == "select":
        dom.replace(node, dom.text_of(node.css_first("option[selected]")))
    elif kind in ("", "text", "number", "url"):
        dom.replace(node, dom.attribute(node, "value"))


def _image(image: LexborNode) -> None:
    alt = " ".join(dom.attribute(image, "alt").split())
    is_dot = all(dom.attribute(image, side) in ("0", "1") for side in ("width", "height"))
    if is_dot and "srcset" not in image.attributes:  # It only counts visitors.
        image.decompose()
        return
    source = _source(image) or _source_without_scripts(image)
    if source and not (alt and "emoji" in dom.attribute(image, "class")):
        _put_image(image, source, alt)
    elif source or not alt or not _is_placeholder(image):
        dom.replace(image, alt)
    elif any(alt in dom.text_of(up) for up in _small_blocks_around(image)):
        image.decompose()
    else:
        _put_image(image, "", alt)


def _source(image: LexborNode) -> str:
    """Return the picture's address. Until a script loads it, any attribute may hold that."""
    attributes = image.attributes
    names = [name for name in attributes if name.endswith("-src")]
    sources = [(attributes.get(name) or "").strip() for name in (*_LAZY_SOURCES, *names)]
    holder = image.parent if image.parent is not None and image.parent.tag == "picture" else image
    for node in holder.css("img,source"):
        candidates = dom.attribute(node, "data-srcset") or dom.attribute(node, "srcset")
        sources += [first.rstrip(",") for first in candidates.split()[:1]]
    return next((s for s in sources if s and not s.lower().startswith(("data:", "blob:"))), "")


def _source_without_scripts(image: LexborNode) -> str:
    """Return the address in the copy that follows the picture, for browsers without scripts."""
    after = dom.neighbour(image, after=True)
    copy = after.css_first("img") if after is not None and after.tag == "noscript" else None
    return "" if copy is None else _source(copy)


def _is_placeholder(image: LexborNode) -> bool:
    """Return whether the element keeps the place of a picture that has not loaded.

    In a sentence or a cell it is more likely a symbol, whose `alt` is a part of the text.
    """
    if len(dom.attribute(image, "src")) > _PLACEHOLDER_CHARS:
        return False
    return not dom.is_beside_text(image) and not dom.is_inside(image, _LINES, levels=3)


def _small_blocks_around(image: LexborNode) -> Iterator[LexborNode]:
    above = islice(dom.ancestors(image), _CARD_LEVELS)
    return takewhile(lambda up: dom.has_at_most(up, _CARD_CHARS), above)


def _put_image(node: LexborNode, source: str, alt: str) -> None:
    image = dom.element(node, "img")
    if source:
        image.attrs["src"] = source
    image.attrs["alt"] = alt
    dom.replace(node, image)


def _drawing(svg: LexborNode) -> None:
    """Keep a diagram's words, and the name of an icon that is a table cell's whole answer."""
    labels = [text for node in svg.css("text,foreignObject") if (text := dom.text_of(node))]
    if len(labels) >= _DIAGRAM_LABELS:
        dom.replace(svg, dom.element(svg, "div", " · ".join(labels)))
        return
    name = dom.attribute(svg, "aria-label") or dom.text_of(svg.css_first("title"))
    cell = next((up for up in dom.ancestors(svg) if up.tag == "td"), None) if name else None
    if cell is not None and dom.text_of(cell) == dom.text_of(svg):
        dom.replace(svg, name)


def _embedded(node: LexborNode) -> None:
    source = dom.attribute(node, "data") or dom.attribute(node.css_first("[src]"), "src")
    hidden = dom.is_hidden(node) or dom.attribute(node, "height") in ("0", "1")
    if hidden or not source or source.startswith(("about:", "data:", "blob:", "javascript:")):
        node.decompose()
    elif re.search(r"\.(svg|png|jpe?g|gif)$", source, re.I):
        _put_image(node, source, dom.text_of(node))
    else:
        kind = node.tag if node.tag in ("video", "audio") else "embedded page"
        link = dom.element(node, "a", dom.attribute(node, "title").strip() or f"({kind})")
        link.attrs["href"] = source
        dom.replace(node, link)
