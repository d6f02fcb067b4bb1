"""Reduce markup to a small set of tags that can run nothing, in one spelling."""

import re

import nh3
from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.model.invisible import without_smuggled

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
    "*": frozenset[str](),
    "a": frozenset({"href"}),
    "img": frozenset({"src", "alt"}),
    "ol": frozenset({"start", "reversed"}),
    "li": frozenset({"value"}),
    "td": _SPANS,
    "th": _SPANS,
    "code": frozenset({"class"}),
    "div": frozenset({"data-edge"}),
    **dict.fromkeys((*dom.HEADING_TAGS, "dt", "hr"), frozenset({"id"})),
}
_ABSOLUTE = re.compile(r"[a-z][a-z\d+.-]*:/", re.I)
_OWN_CLASS = re.compile(r"language-[\w+#.-]+|math-inline|math-display")
# The patterns below are for UTF-8, which is several times as quick to search as wide text.
_CODE_BLOCK = re.compile(rb"(<pre>.*?</pre>)", re.S)
_MAYBE_EMPTY = re.compile(rb"<[^/][^>]*> ?</\w+>")  # Far quicker to look for than _EMPTY.
_EMPTY = re.compile(
    rb"<(div|p|section|li|ul|dl|dd|blockquote|figure|h[1-6]|(a|b|i|em|strong|code|sup|sub))"
    rb"(?: [^<>]*)?>( ?)</\1>"
)
_BEFORE_BLOCK = re.compile(rb"> (?=</?(?:p|li|ul|ol|d[dlt]|div|section|t[dhr]|h[1-6])[ >])")
_INVISIBLE = "\u200b \ufeff \xad".encode().split()
# U+2E80 to 30FF, 3400 to 9FFF and FF00 to FFEF.
_CJK = (
    rb"\xe2[\xba-\xbf].|\xe3[\x80-\x83\x90-\xbf].|[\xe4-\xe9].."
    rb"|\xef[\xbc-\xbe].|\xef\xbf[\x80-\xaf]"
)
_CJK_LINE_BREAK = re.compile(rb"\n(?<=(?:%s)\n)[ \t\n]*(?=%s)" % (_CJK, _CJK))
_BARE_ANCHOR = re.compile(rb"<a>(.*?)</a>", re.S)
_BARE_PRE = re.compile(b"<pre>(?!<code)")
_CONTROLS = bytes([*range(1, 9), 11, *range(14, 32)])
_TO_SPACE, _SPACES = bytes.maketrans(b"\t\n\f\r", b"    "), re.compile(b"   *")
_ROUNDS = 5


def sanitise(html: str, base: str) -> tuple[str, LexborNode]:
    """Return safe markup with absolute addresses, and its tree. A second call changes nothing."""
    cleaner = nh3.Cleaner(
        tags=_TAGS,
        clean_content_tags=_DROPPED_WHOLE,
        attributes=_ATTRIBUTES,
        set_tag_attribute_values={"details": {"open": ""}},
        url_schemes={"http", "https", "mailto", "tel", "ftp"},
        # A local file is cited by a path, which cannot be a base.
        url_relative=("rewrite_with_base", base) if _ABSOLUTE.match(base) else "pass_through",
        link_rel=None,
    )
    # With tags taken out, the rest may nest in a way that a parser rearranges.
    for _ in range(_ROUNDS):
        safe = _compact(_without_bare_anchors(cleaner.clean(html).encode()))
        body = body_of(LexborHTMLParser(b"<!doctype html><body>" + safe))
        if _BARE_PRE.search(safe):  # An unclosed `<b>` was reopened.
            for node in dom.select(body, "pre :not(code)"):
                node.unwrap(delete_empty=True)
        before, html = html, body.inner_html or ""
        if html in (text := safe.decode(), before):
            break
    return text, body


def _without_bare_anchors(html: bytes) -> bytes:
    """Return the markup without the tags of those links whose address was refused."""
    return _BARE_ANCHOR.sub(rb"\1", html) if b"<a>" in html else html


def unwrap_bare_anchors(root: LexborNode) -> None:
    """Remove the `a` tags that lead nowhere, and keep what they hold.

    XHTML's `<a id="x"/>` never closes when read as HTML, and takes in the blocks after it.
    """
    for node in dom.select(root, "a:not([href])"):
        node.unwrap(delete_empty=True)


def drop_foreign_classes(root: LexborNode) -> None:
    """Remove from `code` elements the classes that our own passes did not set."""
    for node in root.css("code[class]"):
        attributes = node.attrs
        if not _OWN_CLASS.fullmatch(attributes["class"] or ""):
            del attributes["class"]


def body_of(tree: LexborHTMLParser) -> LexborNode:
    """Return the body, or an empty one for a frameset."""
    return tree.body if tree.body is not None else tree.create_node("body")


def _compact(html: bytes) -> bytes:
    if b"\xf3" in html or (b"\xef" in html and b"\xef\xb8" in html):  # How their UTF-8 starts.
        html = without_smuggled(html.decode()).encode()
    parts = _CODE_BLOCK.split(html)
    parts[::2] = _compact_prose(b"\0".join(parts[::2])).split(b"\0")
    return b"".join(parts)


def _compact_prose(html: bytes) -> bytes:
    if not html.isascii():
        for invisible in _INVISIBLE:
            if invisible[-1] in html:  # One byte is found far sooner than three.
                html = html.replace(invisible, b"")
        # A line break in Chinese source text is no space between words.
        html = _CJK_LINE_BREAK.sub(b"", html)
    html, before = _SPACES.sub(b" ", html.translate(_TO_SPACE, _CONTROLS)), b""
    while html != before:
        before, html = html, _MAYBE_EMPTY.sub(_unless_empty, html)
        if html != before:
            html = _SPACES.sub(b" ", html)
    return _BEFORE_BLOCK.sub(b">", html).strip(b" ")


def _unless_empty(found: re.Match[bytes]) -> bytes:
    empty = _EMPTY.fullmatch(found[0])
    return found[0] if not empty else empty[3] if empty[2] else b" "
