"""Small helpers over the lexbor tree, for the passes.

Three habits of selectolax matter here. A search includes the node it starts from. `==` compares
markup, so nodes are told apart by `mem_id`. And `attrs` is slow to say that it lacks a name, so
attributes are read from `attributes`.
"""

import re
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from selectolax.lexbor import LexborNode

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
HEADINGS = ",".join(HEADING_TAGS)

_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def select(root: LexborNode, selector: str) -> Iterator[LexborNode]:
    """Yield each match below `root` once, skipping those that the caller removes meanwhile."""
    seen = {root.mem_id}
    for node in root.css(selector):
        if node.mem_id not in seen and node.parent is not None:
            seen.add(node.mem_id)
            yield node


def attribute(node: LexborNode | None, name: str) -> str:
    return "" if node is None else node.attributes.get(name) or ""


def classes(node: LexborNode) -> list[str]:
    return attribute(node, "class").split()


def linked_page(link: LexborNode | None) -> str:
    """Return a link's address without its anchor, which is empty for a link within the page."""
    return attribute(link, "href").partition("#")[0]


def is_hidden(node: LexborNode) -> bool:
    attributes = node.attributes
    return "hidden" in attributes or bool(_HIDING.search(attributes.get("style") or ""))


def text_of(node: LexborNode | None) -> str:
    """Return a node's text on one line."""
    return "" if node is None else " ".join(node.text().replace("\u200b", "").split())


def spaced_text(node: LexborNode) -> str:
    """Return a node's text on one line, with a space wherever an element begins or ends."""
    return " ".join(node.text(separator=" ").split())


def lone_text(node: LexborNode) -> str | None:
    """Return the element's text if that is its only child, and else None."""
    child = node.first_child
    return child.text_content if child is not None and child.next is None else None


def shown_text(node: LexborNode) -> str:
    """Return a node's text on one line, without that of its scripts and styles."""
    parts = (
        child.text_content or ""
        for child in node.traverse(include_text=True)
        if child.parent is not None and child.parent.tag not in ("script", "style", "noscript")
    )
    return " ".join("".join(parts).split())


def size(node: LexborNode) -> int:
    """Return how many characters a node holds, white space aside."""
    return len("".join(node.text().split()))


def has_at_most(node: LexborNode, most: int) -> bool:
    """Return whether its `size` is at most this, without reading the rest of a large element."""
    for part in node.traverse(include_text=True, skip_empty=True):
        if (text := part.text_content) and (most := most - len("".join(text.split()))) < 0:
            return False
    return True


def link_size(node: LexborNode) -> int:
    return sum(map(size, node.css("a[href]")))


def unlinked_size(node: LexborNode) -> int:
    """Return how many of a node's characters are outside links."""
    return size(node) - link_size(node) if node.is_element_node else size(node)


def texts(node: LexborNode) -> Iterator[LexborNode]:
    """Yield the text nodes that hold more than white space."""
    parts = node.traverse(include_text=True, skip_empty=True)
    return (part for part in parts if (text := part.text_content) and not text.isspace())


def top_heading(root: LexborNode) -> LexborNode | None:
    """Return the page's own `h1`: one that is a link, or in a header with links, may name the
    site.
    """
    first = root.css_first("h1")
    if first is None or root.tag != "body":
        return first
    return (
        root.css_first("h1:not(header:has(a) *,:has(>a[href]:only-child:not([href^='#'])))")
        or first
    )


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    parent = node.parent
    while parent is not None and parent.is_element_node:
        yield parent
        parent = parent.parent


def nearest_ancestors(nodes: Iterable[LexborNode], levels: int) -> list[LexborNode]:
    """Return the elements up to so many levels above any of the nodes, each once."""
    found = {up.mem_id: up for node in nodes for up in islice(ancestors(node), levels)}
    return list(found.values())


def own_ancestors(node: LexborNode, other: LexborNode) -> list[LexborNode]:
    """Return the elements that hold this node and not the other one, innermost first."""
    shared = {up.mem_id for up in ancestors(other)}
    return [up for up in ancestors(node) if up.mem_id not in shared]


def is_inside(node: LexborNode, tags: Container[str | None], levels: int | None = None) -> bool:
    """Return whether an ancestor has one of these tags. `levels` limits how far up to look."""
    return any(up.tag in tags for up in islice(ancestors(node), levels))


def contains(outer: LexborNode, inner: LexborNode) -> bool:
    wanted = outer.mem_id
    return inner.mem_id == wanted or any(node.mem_id == wanted for node in ancestors(inner))


def children(node: LexborNode) -> list[LexborNode]:
    """Return the element's child elements."""
    return [child for child in node.iter() if child.is_element_node]


def siblings(node: LexborNode, *, after: bool) -> Iterator[LexborNode]:
    """Yield the elements on one side of the node, nearest first."""
    other = node.next if after else node.prev
    while other is not None:
        if other.is_element_node:
            yield other
        other = other.next if after else other.prev


def outermost(nodes: Iterable[LexborNode]) -> list[LexborNode]:
    """Return those of `nodes` that no other one holds."""
    by_id = {node.mem_id: node for node in nodes}
    return [n for n in by_id.values() if not any(up.mem_id in by_id for up in ancestors(n))]


def neighbour(node: LexborNode, *, after: bool) -> LexborNode | None:
    """Return the nearest sibling on one side that is an element or real text."""
    other = node.next if after else node.prev
    while other is not None and not other.is_element_node:
        if other.is_text_node and not other.is_empty_text_node:
            break
        other = other.next if after else other.prev
    return other


def is_beside_text(node: LexborNode) -> bool:
    sides = (neighbour(node, after=False), neighbour(node, after=True))
    return any(side is not None and side.is_text_node for side in sides)


def in_sentence(node: LexborNode) -> bool:
    if node.tag not in ("a", "span", "code", "em", "strong", "b", "i", "kbd"):
        return False
    in_cell = node.parent is not None and node.parent.tag in ("td", "th", "dt")
    return in_cell or is_beside_text(node)


def last_with_text(parent: LexborNode) -> LexborNode | None:
    """Return the last child that holds any text."""
    node = parent.last_child
    while node is not None and next(texts(node), None) is None:
        node = node.prev
    return node


def text_after(node: LexborNode, within: LexborNode) -> LexborNode | None:
    """Return the first text node that follows the element, without leaving `within`."""
    for inner in (node, *ancestors(node)):
        if inner.mem_id == within.mem_id:
            break
        after = inner.next
        while after is not None:
            if (text := next(texts(after), None)) is not None:
                return text
            after = after.next
    return None


def is_in_flow(node: LexborNode) -> bool:
    """Return whether the element stands right beside a paragraph or a heading."""
    sides = (neighbour(node, after=False), neighbour(node, after=True))
    return any(side is not None and side.tag in ("p", "pre", *HEADING_TAGS) for side in sides)


def is_section(node: LexborNode) -> bool:
    """Return whether the element's id is only its own heading, as in a section called
    "Navigation".
    """
    if not node.id or (heading := node.css_first(HEADINGS)) is None:
        return False
    # A generator may put a letter before the id, as in `s-navigation`.
    words = {word for word in name_words(node.id) if len(word) > 1}
    return words <= name_words(heading.text()) and words.isdisjoint(("toc", "contents", "outline"))


def element(near: LexborNode, tag: str, text: str = "", class_name: str = "") -> LexborNode:
    """Return a new element for the document that `near` is in."""
    node = near.parser.create_node(tag)
    if text:
        node.insert_child(text)
    if class_name:
        node.attrs["class"] = class_name
    return node


def replace(node: LexborNode, new: LexborNode | str) -> None:
    node.insert_before(new, move=True)
    node.decompose()


def rename(node: LexborNode, tag: str) -> LexborNode:
    """Put an element of another tag in a node's place, with its children and id."""
    new = element(node, tag)
    if node.id:
        new.attrs["id"] = node.id
    move_children(node, new)
    replace(node, new)
    return new


def move_children(old_parent: LexborNode, new_parent: LexborNode) -> None:
    while (child := old_parent.first_child) is not None:
        new_parent.insert_child(child, move=True)


def remove_children(node: LexborNode) -> None:
    while (child := node.first_child) is not None:
        child.decompose()


def wrap(node: LexborNode, wrapper: LexborNode) -> None:
    node.insert_before(wrapper, move=True)
    wrapper.insert_child(node, move=True)


def prepend(parent: LexborNode, node: LexborNode | str) -> None:
    if parent.first_child is None:
        parent.insert_child(node, move=True)
    else:
        parent.first_child.insert_before(node, move=True)


def label(near: LexborNode, text: str) -> LexborNode:
    """Return a paragraph in bold, to name a tab or callout."""
    paragraph = element(near, "p")
    paragraph.insert_child(element(near, "strong", text), move=True)
    return paragraph


@lru_cache(maxsize=8192)
def name_words(names: str) -> frozenset[str]:
    """Return the words in a class or id attribute, without utility classes such as `md:has-[nav]`.

    >>> sorted(name_words("pageNav side-bar md:hidden"))
    ['bar', 'nav', 'page', 'side']
    """
    plain = " ".join(name for name in names.split() if ":" not in name and "[" not in name)
    return frozenset(word.lower() for word in _WORD.findall(plain))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
