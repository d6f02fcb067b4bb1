"""Bringing a page's heading and introduction into its article, where they stand just outside it."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom, edges
from web_to_skill.convert.html.head import Head
from web_to_skill.convert.html.layout import Layout

_FRAME = dom.word_set("nav aside footer form script style noscript dialog")
_MOST_CHARS = 6000
_BYLINE_CHARS = 100
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")


def adopt_opening(root: LexborNode, body: LexborNode, head: Head, layout: Layout | None) -> bool:
    """Move them to the start of the article. Return whether the article has changed."""
    heading = body.css_first(layout.title) if layout and layout.title else None
    is_title = heading is not None
    if heading is None and root.css_first("h1") is None:
        above = (up.css_first("h1") for up in dom.ancestors(root))
        heading = next((node for node in above if node is not None), None)
        text = dom.text_of(heading)
        is_title = bool(text) and text != head.site_name and head.title.startswith(text[:30])
    if heading is None or dom.contains(heading, root) or dom.contains(root, heading):
        return False
    own = dom.text_of(root.css_first(dom.HEADINGS))
    if dom.text_of(heading) == own:
        return False
    is_named_inside = bool(own) and head.title.startswith(own)
    may_open = is_title or not (is_named_inside or _is_banner(heading, head))
    blocks = _introduction(heading, root) if may_open and not (layout and layout.content) else []
    if layout and layout.introduction:
        blocks = body.css(layout.introduction)[:1]
    if blocks:
        # If it proves to be the site's slogan, it is dropped with whatever else most pages repeat.
        dom.prepend(root, wrapper := dom.element(root, "div"))
        for block in blocks:
            wrapper.insert_child(block, move=True)
        edges.mark(wrapper)
    if is_title or blocks:
        dom.prepend(
            root, heading if heading.tag == "h1" else dom.element(root, "h1", dom.text_of(heading))
        )
    return is_title or bool(blocks)


def _is_banner(heading: LexborNode, head: Head) -> bool:
    in_frame = dom.is_inside(heading, ("header", "a", *_FRAME))
    is_link = dom.link_size(heading) * 2 > dom.size(heading)
    return in_frame or is_link or dom.text_of(heading) in ("", head.site_name)


def _introduction(heading: LexborNode, root: LexborNode) -> list[LexborNode]:
    """Return the blocks between the heading and the article, if they hold prose or a date."""
    blocks: list[LexborNode] = []
    around = {root.mem_id, *(up.mem_id for up in dom.ancestors(root))}
    node: LexborNode | None = heading
    while node is not None and node.mem_id != root.mem_id:
        if node.mem_id in around:
            node = node.first_child
            continue
        is_prose = node.is_element_node and node.tag not in _FRAME and node.mem_id != heading.mem_id
        if is_prose and 0 <= dom.link_size(node) * 2 < dom.size(node):
            blocks.append(node)
        while node.next is None and node.parent is not None and node.parent.mem_id not in around:
            node = node.parent
        node = node.next
    has_prose = any(dom.size(p) > 15 for block in blocks for p in block.css("p,pre,dd"))
    has_prose = has_prose or any(map(_is_byline, blocks))
    is_before = node is not None
    return blocks if is_before and has_prose and sum(map(dom.size, blocks)) < _MOST_CHARS else []


def _is_byline(block: LexborNode) -> bool:
    return dom.has_at_most(block, _BYLINE_CHARS) and bool(_YEAR.search(dom.spaced_text(block)))
