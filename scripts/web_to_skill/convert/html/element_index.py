"""What an article's markup has: its tags, its attributes and the words in its class names.

Most passes look for something rare, and a CSS query walks the whole article to find nothing. The
index is made in one walk, and then spares them that. It also finds an element by a word of its
class, which no CSS selector can do.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom

# The passes add such elements after the index is made, so it cannot rule them out.
_ADDED_BY_PASSES = dom.word_set("a code div img p pre span strong")
_PARENTHESES = re.compile(r"\([^()]*\)")
_NAME = re.compile(r"(?<![\w:#-])[\w-]+")


class ElementIndex:
    """The elements below a root, grouped by their `class` attribute."""

    def __init__(self, root: LexborNode) -> None:
        self._root = root
        self.groups: defaultdict[str, list[LexborNode]] = defaultdict(list)
        nodes = list(root.traverse())
        attributes = [node.attributes for node in nodes]
        for node, own in zip(nodes[1:], attributes[1:], strict=True):
            if "class" in own:
                self.groups[own["class"] or ""].append(node)
        self._words = frozenset().union(*map(dom.name_words, self.groups))
        self.tags = {node.tag or "" for node in nodes}
        names = self.tags.union(*attributes, _ADDED_BY_PASSES)
        self._names = set(" ".join((*names, *self.groups, *dom.classes(root))).lower().split())

    def has(self, words: frozenset[str]) -> bool:
        """Return whether any class name has one of `words`."""
        return not words.isdisjoint(self._words)

    def nodes(self, words: frozenset[str]) -> Iterator[LexborNode]:
        """Yield the elements still in the tree that have any of `words` in a class name."""
        if self.has(words):
            for names, nodes in self.groups.items():
                if not words.isdisjoint(dom.name_words(names)):
                    yield from (node for node in nodes if node.parent is not None)

    def select(self, selector: str) -> Iterator[LexborNode]:
        """Do as `dom.select` does for the root, without looking for what the article lacks."""
        narrowed = self._narrowed(selector)
        return dom.select(self._root, narrowed) if narrowed else iter(())

    def search(self, selector: str) -> list[LexborNode]:
        """Return the matches. Unlike with `select`, the root itself may be one of them."""
        narrowed = self._narrowed(selector)
        return self._root.css(narrowed) if narrowed else []

    def _narrowed(self, selector: str) -> str:
        return ",".join([part for part, needed in _parts(selector) if needed <= self._names])


@lru_cache(maxsize=256)
def _parts(selector: str) -> list[tuple[str, frozenset[str]]]:
    """Split a list of selectors, and give each with the names that a match must have.

    >>> [(part, sorted(names)) for part, names in _parts("p>a.b[rel=up], :is(s,u):empty")]
    [('p>a.b[rel=up]', ['a', 'b', 'rel']), (' :is(s,u):empty', [])]
    """
    parts: list[str] = []
    for piece in selector.split(","):
        if parts and parts[-1].count("(") > parts[-1].count(")"):
            parts[-1] += f",{piece}"
        else:
            parts.append(piece)
    return [(part, _names_needed(part)) for part in parts]


def _names_needed(selector: str) -> frozenset[str]:
    """Return the tag, classes and attributes that a selector asks of the element that it finds."""
    plain = re.sub(r"[~|^$*]?=[^\]]*", "", selector.strip().lower())
    while _PARENTHESES.search(plain):
        plain = _PARENTHESES.sub("", plain)
    return frozenset(_NAME.findall(re.split("[ >+~]", plain)[-1]))
