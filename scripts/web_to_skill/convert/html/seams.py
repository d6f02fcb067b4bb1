"""Put a space between two labels that only a style sheet sets apart, such as a post's tags."""

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom

_LABELS = ":is(a,span,time,small,strong,b,em,cite)"
_NEIGHBOURS = f"{_LABELS}+{_LABELS}:not(:is(pre,code) *)"


def part_glued_labels(root: LexborNode) -> None:
    """Part `<span>Ann Lee</span><span>Sales</span>`, which would read as "Ann LeeSales"."""
    for node in dom.select(root, _NEIGHBOURS):
        before = node.prev
        while before is not None and before.is_comment_node:
            before = before.prev
        if before is not None and before.is_element_node and _are_two_labels(before, node):
            node.insert_before(" ")


def _are_two_labels(first: LexborNode, second: LexborNode) -> bool:
    end, start = first.text()[-2:], second.text()[:2]
    # An animation may give each letter an element of its own.
    if len(end) < 2 or len(start) < 2 or not (end + start).isascii():
        return False
    if not (end[1].isalnum() and start[0].isalnum()):
        return False
    if first.tag == second.tag == "a":  # An editor may cut one link in two.
        return dom.attribute(first, "href") != dom.attribute(second, "href")
    if not (dom.classes(first) or dom.classes(second)):
        return False
    return start[0].isupper() or (end[1].isalpha() and start[0].isdigit())
