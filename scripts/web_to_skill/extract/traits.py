"""Signs in a page's plain HTML that scripts may change its article."""

from __future__ import annotations

from selectolax.lexbor import LexborHTMLParser, LexborNode


def script_traits(tree: LexborHTMLParser) -> set[str]:
    """The sorts of script on the page."""
    return {f"script:{node.attributes.get('src') or ''}" for node in tree.css("script")}


def article_traits(root: LexborNode) -> set[str]:
    """What the uncleaned article holds that a script could fill in."""
    return {"frame" for _ in root.css("iframe")}
