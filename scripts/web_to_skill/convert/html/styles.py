"""Apply what a site's style sheets say of its text: hidden, struck out, code, grid or set apart.

Chromium reads the sheets of the pages that it renders, and says what each rule really does. The
same rules then serve the site's other pages. A rule that it has not yet seen at work is reported,
so that such a page can be rendered.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from functools import lru_cache

from selectolax.lexbor import LexborNode, SelectolaxError

from web_to_skill.convert.html import dom, grids, hidden, struck
from web_to_skill.convert.html.code import LINE_CLASS
from web_to_skill.convert.html.element_index import ElementIndex

Rule = tuple[str, str]
"""A selector and its kind: struck, hidden, opens, pre, grid, row, apart, text or cross."""
Styles = Mapping[Rule, str | None]
"""What each rule does: nothing if "", and unknown if None."""

_INLINE = dom.word_set("span a small b strong em i code label time font")
_CODE_OR_TITLE = frozenset(("pre", "code", "dt", *dom.HEADING_TAGS))
_CLASS = re.compile(r"\.((?:\\.|[\w-])+)")
_ICON = re.compile("[\ue000-\uf8ff\u200b]")


@lru_cache(maxsize=16384)
def classes_needed(selector: str) -> frozenset[str]:
    """Return the classes that a matching element and its ancestors must have between them.

    >>> sorted(classes_needed(".menu ~ .text p.note:not(.old)"))
    ['note', 'text']
    """
    plain = re.sub(r"(?<!\\)(\(.*\)|\[.*\])", "", selector)
    names = _CLASS.findall(re.split(r"(?<!\\)[+~]", plain)[-1])
    return frozenset(name.replace("\\", "") for name in names)


def classes_in_reach(root: LexborNode, elements: ElementIndex) -> frozenset[str]:
    """Return the classes of the article's elements and ancestors. No other can style it."""
    above = (dom.attribute(node, "class") for node in (root, *dom.ancestors(root)))
    return frozenset(" ".join((*elements.groups, *above)).split())


def apply_styles(root: LexborNode, styles: Styles, classes: Set[str]) -> dict[Rule, str | None]:
    """Apply the rules. Return those that matter to this article, each with the value applied."""
    used: dict[Rule, str | None] = {}
    changes = []
    for (selector, kind), value in styles.items():
        if value == "" or kind == "opens" or not classes_needed(selector) <= classes:
            continue
        matters, change = _KINDS[kind]
        with suppress(SelectolaxError):
            if nodes := [node for node in dom.select(root, selector) if matters(node, value)]:
                used[selector, kind] = value
                changes += [(kind, change, node, value) for node in nodes if value]
    if any(value == "gone" for *_, value in changes):
        openable = _openable(root, styles, classes)
        changes = [c for c in changes if c[3] != "gone" or not _is_closed_block(c[2], openable)]
    # All are found first, since a change would alter what the other selectors match.
    done = set()
    for kind, change, node, value in sorted(changes, key=lambda c: list(_KINDS).index(c[0])):
        if node.parent is not None and (kind, node.mem_id) not in done:
            done.add((kind, node.mem_id))
            change(node, value)
    return used


def _openable(root: LexborNode, styles: Styles, classes: Set[str]) -> set[int]:
    """Return the elements that a rule shows in some state, or that follow something to click."""
    found: set[int] = set()
    for selector, kind in styles:
        if kind == "opens" and classes_needed(selector) <= classes:
            with suppress(SelectolaxError):
                found.update(node.mem_id for node in root.css(selector))
    return found


def _is_closed_block(node: LexborNode, openable: Set[int]) -> bool:
    return node.mem_id in openable and not _is_in_line(node)


def _in_code(node: LexborNode) -> bool:
    for up in dom.ancestors(node):
        if up.tag in _CODE_OR_TITLE:
            return up.tag in ("pre", "code")
    return False


def _may_be_hidden(node: LexborNode, value: str | None) -> bool:
    """Return whether a rule that hides this element would matter.

    `value` is "hint" for a hover's text, "faded" for what is transparent, or else "gone".
    """
    if hidden.KEEP in node.attrs:
        return False
    text = node.text()
    if not any(map(str.isalnum, text)) and not (text.strip() and _in_code(node)):
        return False
    if node.css_first("pre,math,h1") is not None and value != "hint":
        return False
    if node.tag == "code" and node.parent is not None and node.parent.tag == "pre":
        return False
    # A transparent block is nearly always waiting to fade in as the reader scrolls.
    return value != "faded" or _is_in_line(node)


def _is_in_line(node: LexborNode) -> bool:
    return (node.tag in _INLINE and node.css_first("p,div,table") is None) or _in_code(node)


def _hide(node: LexborNode, value: str) -> None:
    """Remove hidden words. A block is only marked, since it may prove to be a closed tab."""
    if value == "hint" or _is_in_line(node):
        node.decompose()
    else:
        node.attrs["hidden"] = ""


def _is_empty(node: LexborNode, value: str | None) -> bool:
    if node.first_child is not None or node.tag not in ("span", "i", "td", "b", "em"):
        return False
    is_in_cell = node.tag == "td" or (node.parent is not None and node.parent.tag == "td")
    return not _in_code(node) and (is_in_cell or bool(_edge(node, -1) and _edge(node, 0)))


def _fill(node: LexborNode, text: str) -> None:
    text = _ICON.sub("", text).strip()
    if not text and node.tag != "td":  # It stays empty, since its class may still name an icon.
        node.insert_after(" ")
        return
    holder = node if node.tag == "td" else dom.rename(node, "span")
    holder.insert_child(text if text in (".", "/", "-", "_", "::") else f" {text} ")


def _crossed_item(node: LexborNode) -> LexborNode | None:
    """Return the list's item that this element is, or that it begins with no text of its own."""
    is_opening = node.first_child is None and dom.neighbour(node, after=False) is None
    item = node.parent if is_opening else node
    return item if item is not None and item.tag == "li" and dom.size(item) else None


def _draw_cross(node: LexborNode, value: str) -> None:
    """Add an icon for the cross that a style sheet draws, so that it is read as any other."""
    if (item := _crossed_item(node)) is not None:
        dom.prepend(item, dom.element(item, "i", class_name="cross"))


def _edge(node: LexborNode, side: int) -> str:
    """Return the character just before (-1) or after (0) an element, within its parent."""
    other = node.prev if side else node.next
    while other is not None and (other.is_comment_node or not other.text()):
        other = other.prev if side else other.next
    return other.text()[side] if other is not None else ""


def _glued_sides(node: LexborNode) -> Iterator[int]:
    if text := node.text():
        for side, own in ((-1, text[0]), (0, text[-1])):
            if own.isalnum() and own.isascii() and _edge(node, side).strip("([.,;:)]/-").strip():
                yield side


def _is_glued(node: LexborNode, value: str | None) -> bool:
    if node.tag not in _INLINE:
        return False
    if _in_code(node):  # Lines that only their style sheet sets apart.
        return (
            value != "yes"
            and node.next is not None
            and node.next.tag == node.tag == "span"
            and (dom.classes(node.next) == dom.classes(node) and not node.text().endswith("\n"))
        )
    return any(True for _ in _glued_sides(node))


def _set_apart(node: LexborNode, value: str) -> None:
    if _in_code(node):
        node.attrs["class"] = LINE_CLASS
        return
    for side in list(_glued_sides(node)):
        (node.insert_before if side else node.insert_after)(" ")


def _glued_children(node: LexborNode) -> list[LexborNode]:
    if node.tag in ("pre", "code") or _in_code(node):
        return []
    return [child for child in node.iter() if _is_glued(child, "yes")]


def _space_children(node: LexborNode, value: str) -> None:
    for child in _glued_children(node):
        _set_apart(child, value)


def _may_be_code(node: LexborNode, value: str | None) -> bool:
    in_line = dom.is_inside(node, _CODE_OR_TITLE)
    is_block = node.tag in ("div", "p", "code") and not in_line
    return (
        is_block
        and node.css_first(f"pre,table,{dom.HEADINGS}") is None
        and bool(node.text().strip())
    )


def _set_as_code(node: LexborNode, value: str) -> None:
    before = dom.neighbour(node, after=False)
    if _in_code(node) or any("fragment" in dom.classes(up) for up in dom.ancestors(node)):
        return
    # Some sites style each line. Such neighbours are one block.
    is_line = node.tag == "div" and "\n" not in node.text().strip()
    if is_line and before is not None and before.tag == "pre" and "data-lines" in before.attrs:
        before.insert_child(node, move=True)
        return
    dom.wrap(node, pre := dom.element(node, "pre"))
    if is_line:
        pre.attrs["data-lines"] = ""


_Test = Callable[[LexborNode, str | None], bool]
_Change = Callable[[LexborNode, str], None]
_KINDS: dict[str, tuple[_Test, _Change]] = {  # In the order in which they are applied.
    "struck": (lambda node, value: struck.can_be_struck(node), lambda node, _: struck.strike(node)),
    "hidden": (_may_be_hidden, _hide),
    "pre": (_may_be_code, _set_as_code),
    "text": (_is_empty, _fill),
    "cross": (lambda node, value: _crossed_item(node) is not None, _draw_cross),
    "grid": (grids.may_be_table, grids.make_table),
    "apart": (_is_glued, _set_apart),
    "row": (lambda node, value: bool(_glued_children(node)), _space_children),
}
