"""Gather in one search the elements that a page has for the browser, and not for the reader."""

from collections import defaultdict
from collections.abc import Mapping

from selectolax.lexbor import LexborHTMLParser, LexborNode

HeadElements = Mapping[str, list[LexborNode]]
"""Each tag's elements in the page's order. A tag that the page lacks has an empty list."""


def find_head_elements(tree: LexborHTMLParser) -> HeadElements:
    """Return the page's metadata, scripts, style sheets and API viewers, wherever they stand."""
    by_tag: defaultdict[str, list[LexborNode]] = defaultdict(list)
    for node in tree.css("base,link,meta,script,style,title,redoc,div#swagger-ui"):
        by_tag[node.tag or ""].append(node)
    return by_tag
