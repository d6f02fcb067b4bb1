"""Blocks at an article's edges, which are the site's header or footer if most pages repeat them."""

import zlib
from collections.abc import Collection

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom

_WRAPPERS = dom.word_set("div table ul section header footer aside center address form")
_EACH_SIDE = 6


def mark_edges(root: LexborNode) -> None:
    """Mark the wrappers before and after the content, at each level down to it."""
    total = dom.size(root)
    title = dom.top_heading(root) or root.css_first(dom.HEADINGS)
    parent: LexborNode | None = root
    while parent is not None:
        children = dom.children(parent)
        if parent.tag in ("table", "tbody", "tr"):
            outer = [child for child in children if child.tag == "td"]
        else:
            outer = _run(children) + _run(children[::-1])
        parent = next((child for child in children if dom.size(child) * 2 > total), None)
        for node in {node.mem_id: node for node in outer}.values():
            has_title = title is not None and dom.contains(node, title)
            if 0 < dom.size(node) * 2 <= total and not has_title and not node.css_first("pre"):
                mark(node)
        # Beside the title there is only the article itself.
        if parent is not None and title is not None and not dom.contains(parent, title):
            break


def _run(children: list[LexborNode]) -> list[LexborNode]:
    """Return the wrappers at the start of `children`, up to the first heading or paragraph."""
    run = []
    for child in children[:_EACH_SIDE]:
        if child.tag in _WRAPPERS:
            run.append(child)
        elif child.tag not in ("hr", "br", "a", "img"):
            break
    return run


def mark(node: LexborNode) -> None:
    """Wrap a block in an element whose key is the same wherever the block has the same text."""
    wrapper = dom.element(node, "div")
    wrapper.attrs["data-edge"] = f"{zlib.crc32(''.join(node.text().split()).encode()):08x}"
    if node.tag == "td":
        dom.move_children(node, wrapper)
        node.insert_child(wrapper, move=True)
    else:
        dom.wrap(node, wrapper)


def edge_keys(root: LexborNode) -> tuple[str, ...]:
    return tuple(dict.fromkeys(dom.attribute(n, "data-edge") for n in root.css("[data-edge]")))


def drop_edges(root: LexborNode, keys: Collection[str]) -> None:
    for node in dom.select(root, "[data-edge]"):
        if dom.attribute(node, "data-edge") in keys:
            node.decompose()
