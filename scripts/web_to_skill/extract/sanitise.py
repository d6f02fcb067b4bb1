"""Reduce markup to a small set of tags that can run nothing, in one spelling."""

from __future__ import annotations

import re

import nh3
from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.markup import dom

_TAGS = dom.word_set(
    "a b blockquote br caption code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6"
    " hr i img kbd li ol p pre s samp section strong sub summary sup table tbody td tfoot th thead"
    " tr ul var"
)
_DROPPED_WHOLE = dom.word_set(
    "script style template noscript svg iframe title textarea select noembed noframes"
)
_SPANS = frozenset({"colspan", "rowspan"})
_ATTRIBUTES = {
    "a": frozenset({"href"}),
    "img": frozenset({"src", "alt"}),
    "ol": frozenset({"start"}),
    "td": _SPANS,
    "th": _SPANS,
    "code": frozenset({"class"}),
    "div": frozenset({"data-edge"}),
    **dict.fromkeys((*dom.HEADING_TAGS, "dt"), frozenset({"id"})),
}
_OWN_CLASS = re.compile(r"language-[\w+#.-]+|math-inline|math-display")
_CODE_BLOCK = re.compile(r"(<pre>.*?</pre>)", re.S)
_EMPTY = re.compile(
    r"<(div|p|section|li|ul|dl|dd|blockquote|figure|h[1-6]|(a|b|i|em|strong|code|sup|sub))"
    r"(?: [^<>]*)?>( ?)</\1>"
)
_BEFORE_BLOCK = re.compile(r"> (?=</?(?:p|li|ul|ol|d[dlt]|div|section|t[dhr]|h[1-6])[ >])")
_CJK = "\u2e80-\u303f\u3040-\u30ff\u3400-\u9fff\uff00-\uffef"
_CJK_LINE_BREAK = re.compile(rf"\n(?<=[{_CJK}]\n)[ \t\n]*(?=[{_CJK}])")
_CONTROLS = bytes([*range(1, 9), 11, *range(14, 32)])
_ROUNDS = 5


def sanitise(html: str, base: str) -> tuple[str, LexborNode]:
    """Safe markup with absolute addresses, and its tree. Sanitising it again changes nothing."""
    cleaner = nh3.Cleaner(
        tags=set(_TAGS),
        clean_content_tags=set(_DROPPED_WHOLE),
        attributes={"*": set(), **{tag: set(names) for tag, names in _ATTRIBUTES.items()}},
        set_tag_attribute_values={"details": {"open": ""}},
        url_schemes={"http", "https", "mailto", "tel", "ftp"},
        url_relative=("rewrite_with_base", base) if base else "pass_through",
        link_rel=None,
    )
    # With tags taken out, the rest may nest in a way that a parser rearranges.
    for _ in range(_ROUNDS):
        safe = _compact(cleaner.clean(html))
        body = body_of(LexborHTMLParser(f"<!doctype html><body>{safe}"))
        if "<a>" in safe:  # Its address was refused.
            unwrap_bare_anchors(body)
        if safe.count("<pre>") != safe.count("<pre><code"):  # An unclosed `<b>` was reopened.
            for node in dom.select(body, "pre :not(code)"):
                node.unwrap(delete_empty=True)
        before, html = html, body.inner_html or ""
        if html in (safe, before):
            break
    return safe, body


def unwrap_bare_anchors(root: LexborNode) -> None:
    """XHTML's `<a id="x"/>` never closes when read as HTML, and takes in the blocks after it."""
    for node in dom.select(root, "a:not([href])"):
        node.unwrap(delete_empty=True)


def drop_foreign_classes(root: LexborNode) -> None:
    """Only the classes that the passes set may stay on `code`."""
    for node in root.css("code[class]"):
        if not _OWN_CLASS.fullmatch(node.attrs["class"] or ""):
            del node.attrs["class"]


def body_of(tree: LexborHTMLParser) -> LexborNode:
    """The body, or an empty one for a frameset."""
    return tree.body if tree.body is not None else tree.create_node("body")


def _compact(html: str) -> str:
    parts = _CODE_BLOCK.split(html)
    parts[::2] = _compact_prose("\0".join(parts[::2])).split("\0")
    return "".join(parts)


def _compact_prose(html: str) -> str:
    if not html.isascii():
        html = html.replace("\u200b", "").replace("\ufeff", "").replace("\xad", "")
        # A line break in Chinese source text is no space between words.
        html = _CJK_LINE_BREAK.sub("", html)
    html = b" ".join(html.encode().translate(None, _CONTROLS).split()).decode()
    removed = 1
    while removed:
        html, removed = _EMPTY.subn(lambda empty: empty[3] if empty[2] else " ", html)
        while "  " in html:
            html = html.replace("  ", " ")
    return _BEFORE_BLOCK.sub(">", html).strip(" ")
