"""Mark text that a style strikes out with `del`, so that an old price does not read as current."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex
from web_to_skill.convert.html.inline import BLOCK_TAGS

_LINE_THROUGH = re.compile(r"text-decoration(-line)?\s*:[^;]*line-through", re.I)
_CLASS_WORDS = dom.word_set("through strikethrough strike")
# Classes that are named after the style itself. One with a prefix such as `hover:` does not count.
_STRIKING_CLASS = re.compile(
    r"(?!no)[\w-]*(line-?through|strike-?through)[\w-]*|(text-)?strike", re.I
)
_STRIKING_TAGS = ("del", "s", "strike")
_BLOCKS = ",".join(sorted(BLOCK_TAGS))


def mark_struck_text(elements: ElementIndex) -> None:
    """Mark what an inline style or a class strikes out. Style sheets are applied elsewhere."""
    for node in elements.select("[style*=line-through i],del,s,strike"):
        if node.tag not in _STRIKING_TAGS:
            if _LINE_THROUGH.search(dom.attribute(node, "style")):
                strike(node)
        elif node.css_first(_BLOCKS) is not None:
            # Markdown cannot strike out several blocks at once.
            strike(dom.rename(node, "div"))
    for node in elements.nodes(_CLASS_WORDS):
        if any(map(_STRIKING_CLASS.fullmatch, dom.classes(node))):
            strike(node)


def can_be_struck(node: LexborNode) -> bool:
    """Return whether the element has text that is neither code nor marked as struck already."""
    around = (node, *dom.ancestors(node))
    return not any(up.tag in ("pre", *_STRIKING_TAGS) for up in around) and dom.size(node) > 0


def strike(node: LexborNode) -> None:
    """Put the element's text in `del` elements, one for each run between blocks."""
    waiting = [node] if can_be_struck(node) else []
    while waiting:
        parent, mark = waiting.pop(), None
        for child in list(parent.iter(include_text=True)):
            if child.is_element_node and child.css_first(_BLOCKS) is not None:
                mark = None
                if child.tag != "pre":
                    waiting.append(child)
            elif mark is not None:
                mark.insert_child(child, move=True)
            elif child.text().strip():
                dom.wrap(child, mark := dom.element(parent, "del"))
    for inner in node.css("del :is(del,s,strike)"):
        inner.unwrap(delete_empty=True)
