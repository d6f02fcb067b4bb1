"""Drop a text that a page says again in another role: a preview, a summary, a picture's link.

The items of a list, such as two plans or two products, may each need the same words. They are
built alike, so a text is an echo only where the elements around it differ from the original's.
"""

from collections import deque
from functools import cache
from itertools import takewhile

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.copies import VARIANT_NAMES
from web_to_skill.convert.html.inline import BLOCK_TAGS
from web_to_skill.convert.html.money import texts_with_currency
from web_to_skill.convert.html.region import Region
from web_to_skill.convert.html.tabs import PANEL_LABEL

_PASSAGE_BYTES = 100  # A Chinese character says as much as three letters.
_TITLE_BYTES = 12
_NEAR_TEXTS = 3
_KEEPS_ITS_TEXT = dom.word_set("td th dt dd pre code del s")


def drop_echoes(region: Region) -> None:
    """Remove each long passage that came before, and each title that was given a moment ago."""
    passages: dict[str, LexborNode] = {}
    recent: deque[tuple[str, LexborNode]] = deque(maxlen=_NEAR_TEXTS)
    echoes: dict[int, LexborNode] = {}
    offers = cache(lambda: _elements_with_currency(region.root))  # Few pages need them.
    for node in region.root.traverse(include_text=True):
        if not node.is_text_node or not (text := " ".join((node.text_content or "").split())):
            continue
        length, first = len(text.encode()), None
        if length >= _PASSAGE_BYTES:
            first = passages.setdefault(text, node)
        elif length >= _TITLE_BYTES:
            first = next((one for said, one in recent if said == text), None)
        recent.append((text, node))
        if first is None or first is node or first.mem_id in echoes:
            continue
        echo, original = (first, node) if dom.is_inside(node, dom.HEADING_TAGS) else (node, first)
        is_title = any(dom.is_inside(one, ("a", *dom.HEADING_TAGS)) for one in (first, node))
        if (length >= _PASSAGE_BYTES or is_title) and _is_echo(echo, original, offers()):
            echoes[echo.mem_id] = echo
    for echo in echoes.values():
        region.drop(echo)


def _elements_with_currency(root: LexborNode) -> set[int]:
    return {up.mem_id for text in texts_with_currency(root) for up in dom.ancestors(text)}


def _is_echo(text: LexborNode, original: LexborNode, offers: set[int]) -> bool:
    own, other = dom.own_ancestors(text, original), dom.own_ancestors(original, text)
    if not own or own[-1].mem_id in offers or dom.is_inside(text, dom.HEADING_TAGS):
        return False
    if any(up.tag in _KEEPS_ITS_TEXT or PANEL_LABEL in up.attrs for up in (*own, *other)):
        return False
    if not _is_whole_line(text) or not _is_whole_line(original):
        return False
    # What a table of contents lists must stay where its links lead.
    if any(up.tag == "a" and dom.attribute(up, "href").startswith("#") for up in other):
        return False
    if own[-1].tag == "li" and other and other[-1].tag == "li":  # Two entries of one list.
        return False
    is_variant = not VARIANT_NAMES.isdisjoint(_class_words(own) ^ _class_words(other))
    is_other_role = [up.tag for up in own] != [up.tag for up in other]
    return is_variant or (is_other_role and not _opens_section(own[-1]))


def _opens_section(block: LexborNode) -> bool:
    """Return whether the block is the first under a heading, and so describes what that names."""
    before = dom.neighbour(block, after=False)
    return block.tag == "p" and before is not None and before.tag in dom.HEADING_TAGS


def _class_words(nodes: list[LexborNode]) -> set[str]:
    return {word for node in nodes for word in dom.name_words(dom.attribute(node, "class"))}


def _is_whole_line(text: LexborNode) -> bool:
    """Return whether no other words stand beside the text, so that no sentence is cut."""
    for node in takewhile(lambda up: up.tag not in BLOCK_TAGS, (text, *dom.ancestors(text))):
        for side in (dom.neighbour(node, after=False), dom.neighbour(node, after=True)):
            if side is not None and side.tag not in BLOCK_TAGS and side.text().strip():
                return False
    return True
