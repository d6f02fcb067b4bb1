"""Measure the parts of an article, for the passes that decide which of them are not its content."""

from collections.abc import Iterator
from functools import cached_property

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex

_NAMED_BLOCKS = (
    "div",
    "section",
    "aside",
    "ul",
    "ol",
    "table",
    "td",
    "form",
    "header",
    "footer",
    "article",
)


class Region:
    """An article that is being cleaned. It counts the parts that are dropped from it."""

    def __init__(self, root: LexborNode, elements: ElementIndex) -> None:
        self.root, self.dropped = root, 0
        self._elements = elements
        self.title = dom.top_heading(root)
        around = (self.title, *dom.ancestors(self.title)) if self.title is not None else ()
        self._around_title = {node.mem_id for node in around}
        self.size = dom.size(root)

    @cached_property
    def _with_id(self) -> list[tuple[LexborNode, frozenset[str]]]:
        blocks = dom.select(self.root, f"[id]:is({','.join(_NAMED_BLOCKS)})")
        return [(node, dom.name_words(node.id or "")) for node in blocks]

    def named(self, words: frozenset[str]) -> Iterator[LexborNode]:
        """Yield the blocks still in the article with one of `words` in their class or id."""
        by_id = (
            node
            for node, own in self._with_id
            if not words.isdisjoint(own) and node.parent is not None and not dom.is_section(node)
        )
        for node in (*self._elements.nodes(words), *by_id):
            is_block = node.tag in _NAMED_BLOCKS or "-" in (node.tag or "")
            if is_block and node.parent is not None:
                yield node

    def holds_title(self, node: LexborNode) -> bool:
        return node.mem_id in self._around_title

    def has_twin(self, node: LexborNode) -> bool:
        """Return whether another element has the very same classes."""
        return len(self._elements.groups.get(dom.attribute(node, "class"), ())) > 1

    def is_minor(self, node: LexborNode, most: float = 0.5) -> bool:
        """Return whether the element has no title or code, and at most this share of the text."""
        if self.holds_title(node) or node.mem_id == self.root.mem_id:
            return False
        return node.css_first("pre") is None and dom.size(node) <= most * self.size

    def text_beside(self, node: LexborNode, *, after: bool, enough: int) -> int:
        """Count the characters outside links before or after the element, up to `enough`."""
        count = 0
        for inner in (node, *dom.ancestors(node)):
            if inner.mem_id == self.root.mem_id:
                break
            other = inner.next if after else inner.prev
            while other is not None and count < enough:
                if not other.is_comment_node:
                    count += dom.unlinked_size(other)
                other = other.next if after else other.prev
        return count

    def drop(self, node: LexborNode) -> None:
        """Remove the element. A table's cell is only emptied, so that the columns stay in place."""
        self.size -= dom.size(node)
        self.dropped += 1
        if node.tag == "td":
            dom.remove_children(node)
        else:
            node.decompose()
