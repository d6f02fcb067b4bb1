"""Parse a page, refusing one that is nested past the limit."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

from web_to_skill.convert.html.dom import word_set
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import PageError

# The parser's time grows with the square of the depth, which only tells with this many tags.
_MANY_TAGS = 20_000
_SUSPECT_DEPTH = 5_000
# A long selector takes a while to read, so a short one first rules out nearly every page.
_DEEP, _TOO_DEEP = ("*>" * depth + ":first-child" for depth in (40, limits.NESTING_DEPTH))
_TAG = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(script|style)\b.*?(?:</\1|\Z)|(/?)([a-z][^\s/<>]*))", re.I | re.S
)
_NEVER_NESTED = word_set("area br col hr img input link meta option p source td th tr wbr")


def parse(html: str) -> LexborHTMLParser:
    if html.count("<") > _MANY_TAGS:
        _refuse_early(html)
    return _parse_checked(html)


def _parse_checked(html: str) -> LexborHTMLParser:
    tree = LexborHTMLParser(html)
    if tree.css_first(_DEEP) is not None and tree.css_first(_TOO_DEEP) is not None:
        raise PageError("too_large", f"its elements are nested over {limits.NESTING_DEPTH} deep")
    return tree


def _refuse_early(html: str) -> None:
    """Count open tags. Sloppy markup inflates the count, so the parser has the last word."""
    stack: list[str] = []
    opened: Counter[str] = Counter()
    for tag in _TAG.finditer(html):
        name = (tag[3] or "br").lower()
        if name in _NEVER_NESTED:
            continue
        if tag[2]:
            while opened[name]:
                opened[top := stack.pop()] -= 1
                if top == name:
                    break
        elif name != "li" or stack[-1:] != ["li"]:
            stack.append(name)
            opened[name] += 1
            if len(stack) > _SUSPECT_DEPTH:
                _parse_checked(html[: tag.start()])
                stack.clear()
                opened.clear()
