"""Signs in a page's plain HTML that scripts may change its article."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from zlib import crc32

from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.billing import may_have_switch
from web_to_skill.convert.html.element_index import ElementIndex
from web_to_skill.convert.html.head_elements import HeadElements
from web_to_skill.convert.html.script_targets import hooks_in

_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?""")
_ACTION = re.compile(r"(?<![\w$])[A-Za-z_$][\w$]*(?=\s*(?:\(|\+?=[^=]))")
_MOUNTS = ":empty:is(div, span, p, section, td, ul, tbody, pre, code, b, strong, output)"
_PLACEHOLDER = re.compile(
    r">(?=[-–—…?.Ll加正载{\s])\s*"  # The first letter rules out nearly every tag, and quickly.
    r"(?:([-–—…?]{1,3}|\.{3})|(?:[Ll]oading|加载中|正在加载|载入中)[^<]{0,30}|\{\{[^<]*\}\})\s*<"
)

_SHAPES_TEXT = re.compile(
    r"display\s*:\s*(none|grid|table)|white-space\s*:\s*pre|(?<![\w-])content\s*:|visibility"
    r"|line-through"
)
_CONTROLS = "button,a[href='#'],a[href^=javascript]"
_SHOWS_MORE = re.compile(r"\b(more|all|older|expand)\b|更多|全部|展开", re.I)
_TALL = re.compile(r"height: ?\d{4,}")
_LOCAL_LINK = re.compile(r' href="#([^" ]*)"')
_NAMED = re.compile(" id=| data-")
_LITERAL = ("<code", "<a ", '<dt class="sig')
_LIVE = "[aria-busy], [v-cloak], [hx-get], [x-text]"
_ENCLOSED = "iframe, frame, template[shadowrootmode]"
_VIEWER_WORDS = ("wagger", "edoc", "scalar/", "scalar.", "piReference", 'api-reference"')
_FOLDED = "[role=tab], [aria-expanded=false]"


def script_traits(tree: LexborHTMLParser, by_tag: HeadElements) -> set[str]:
    """Return the sorts of script on the page: each file, and each kind of inline code."""
    traits = set()
    for script in by_tag["script"]:
        kind = (script.attributes.get("type") or "").lower()
        if source := script.attributes.get("src"):
            traits.add(f"script:{source.partition('?')[0].lstrip('./')}")
        elif kind in {"", "module"} or "script" in kind:
            traits.add(f"script:{_shape(script.text()[:20_000])}")
        else:
            traits.add(f"data:{kind}")
    if tree.body is not None and "onload" in tree.body.attributes:
        traits.add("script:onload")
    return traits


def names_api_viewer(by_tag: HeadElements) -> bool:
    """Return whether the page names Swagger UI, Redoc or Scalar. This is a quick first test."""
    if by_tag["redoc"] or by_tag["div"]:
        return True
    markup = "".join(node.html or "" for node in by_tag["script"])
    return any(word in markup for word in _VIEWER_WORDS)


def style_traits(by_tag: HeadElements) -> set[str]:
    """Return each style sheet of the page, and each inline rule that may hide, lay out or add
    text.
    """
    sheets = {
        f"sheet:{dom.attribute(link, 'href').partition('?')[0].lstrip('./')}"
        for link in by_tag["link"]
        if "stylesheet" in dom.attribute(link, "rel").lower().split()
    }
    return sheets.union(*(_inline_rules(style.text()) for style in by_tag["style"]))


@lru_cache(maxsize=64)
def _inline_rules(css: str) -> frozenset[str]:
    rules = (rule.rpartition("{") for rule in css.split("}"))
    return frozenset(
        f"rule:{names.strip()[-100:]}" for names, _, style in rules if _SHAPES_TEXT.search(style)
    )


@lru_cache(maxsize=256)
def _shape(code: str) -> int:
    """Return what inline code calls, sets and looks up, without the data that differs on each
    page.
    """
    actions = set(_ACTION.findall(_STRING.sub("", code))) | hooks_in(code)
    return crc32(" ".join(sorted(actions)).encode())


def article_traits(root: LexborNode, elements: ElementIndex, text: str, scripted: bool) -> set[str]:
    """Return what the uncleaned article, whose text is `text`, has that a browser could fill."""
    traits = {
        "shadow" if node.tag == "template" else "frame" for node in elements.select(_ENCLOSED)
    }
    if not scripted:
        return traits
    for node in elements.search(f"{_MOUNTS}, {_LIVE}"):
        named = node.attributes
        if named.keys() - {"colspan", "rowspan"} and not _is_token(node):
            # An empty span with only an id is how generators write a link target.
            identity = "" if node.tag == "span" else re.sub(r"\d+", "", named.get("id") or "")
            traits.add(f"empty:{node.tag} {named.get('class')} {identity} {sorted(named)}")
    if controls := elements.search(_FOLDED):
        drawn = {node.id for node in root.css("[id]:not(:empty)")}
        for control in controls:
            is_drawn = control.attributes.get("aria-controls") in drawn
            traits.add(f"folded:{control.tag} {control.attributes.get('role')} {is_drawn}")
    for control in elements.search(_CONTROLS):  # It may load more, or unfold something.
        label = dom.attribute(control, "aria-label") or dom.text_of(control)
        if _SHOWS_MORE.search(label[:40]):
            traits.add(f"control:{label.partition(' ')[0][:20]}")
        elif control.tag == "button":
            traits.add(f"control:{dom.attribute(control, 'class')}")
    traits.update(f"element:{tag}" for tag in elements.tags if "-" in tag[1:])
    if any(
        _TALL.search(dom.attribute(node, "style")) for node in elements.search("[style*=height]")
    ):
        traits.add("tall")
    if may_have_switch(html := root.html or "", text):
        traits.add("billing")
    return traits.union(_placeholders(html))


def widget_names(root: LexborNode, elements: ElementIndex) -> set[str]:
    """Return the article's ids and classes, but for anchors and code tokens, which are ordinary
    words.
    """
    names = {
        node.id or "" for node in root.css(f"[id]:not(section,dt,a,span:empty,{dom.HEADINGS})")
    }
    for classes, nodes in elements.groups.items():
        node = nodes[0]
        if node.tag != "span" or not dom.is_inside(node, ("pre", "dt")):
            names.update(classes.split())
    return names


def _placeholders(html: str) -> Iterator[str]:
    anchors = cache(lambda: set(_LOCAL_LINK.findall(html)))  # Few pages need them.
    for found in _PLACEHOLDER.finditer(html):
        at = found.start()
        tag = html[html.rfind("<", 0, at) : at]
        if tag.startswith(("</", "<a ", "<code")) or _inside(html, at, "<pre"):
            continue
        # A heading such as "Loading plug-ins" is final if a permalink was made of its words.
        if tag[1:3] in dom.HEADING_TAGS and "-".join(found[0][1:-1].lower().split()) in anchors():
            continue
        # Dots and dashes are only themselves where they open a line, or stand in code or a link.
        is_punctuation = found[1] and (
            not html.startswith("/", found.end()) or any(_inside(html, at, x) for x in _LITERAL)
        )
        if _NAMED.search(tag) or not is_punctuation:
            yield f"placeholder:{tag[:100]}"


def _is_token(node: LexborNode) -> bool:
    """Return whether the element is a highlighter's token, or an unused part of a signature."""
    if "token" in dom.attribute(node, "class"):
        return True
    parent = node.parent
    in_signature = parent is not None and parent.tag == "dt" and "sig" in dom.classes(parent)
    return in_signature and node.attributes.keys() == {"class"}


def _inside(html: str, at: int, opening: str) -> bool:
    nearby, closing = max(0, at - 20_000), f"</{opening[1:].partition(' ')[0]}>"
    return html.rfind(opening, nearby, at) > html.rfind(closing, nearby, at)
