"""Signs in a page's plain HTML that scripts may change its article."""

from __future__ import annotations

import re
from functools import lru_cache
from zlib import crc32

from selectolax.lexbor import LexborHTMLParser, LexborNode

_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?""")
_ACTION = re.compile(r"(?<![\w$])[A-Za-z_$][\w$]*(?=\s*(?:\(|\+?=[^=]))")
_LOOKUP = re.compile(
    r"""(?:(getElementById|getElementsByClassName)|querySelector(?:All)?|jQuery|\$)"""
    r"""\(\s*["'`]([^"'`\n]{1,200})"""
)
_NAME_IN_SELECTOR = re.compile(r"(?:[#.]|\[(?=data-))([\w-]+)")
_CLASSES, _IDS = re.compile(r"""class=["']?([^"'>]*)"""), re.compile(r"""id=["']?([^"'>\s]*)""")
_DATA = re.compile(r"data-[\w-]+")
_MOUNTS = ":is(div, span, p, section, td, ul, tbody, pre, code, b, strong, output):empty"
_PLACEHOLDER = re.compile(
    r">\s*(?:[-–—…?]{1,3}|\.{3}|(?:[Ll]oading|加载中|正在加载|载入中)[^<]{0,30}|\{\{[^<]*\}\})\s*<"
)
_CUSTOM_ELEMENT = re.compile(r"<([a-z]+-[a-z0-9-]+)")
_LIVE = ":is([aria-busy], [v-cloak], [hx-get], [x-text])"
_ENCLOSED = "iframe, frame, template[shadowrootmode]"
_FOLDED = "[role=tab], [aria-expanded=false]"


def script_traits(tree: LexborHTMLParser) -> set[str]:
    """The sorts of script on the page: each file, and each kind of inline code."""
    traits = set()
    for script in tree.css("script"):
        kind = (script.attributes.get("type") or "").lower()
        if source := script.attributes.get("src"):
            traits.add(f"script:{source.partition('?')[0].lstrip('./')}")
        elif kind in {"", "module"} or "script" in kind:
            traits.add(f"script:{_shape(script.text()[:20_000])}")
        else:
            traits.add(f"data:{kind}")
    if tree.css_first("body[onload]"):
        traits.add("script:onload")
    return traits


@lru_cache(maxsize=256)
def _shape(code: str) -> int:
    """What inline code calls, sets and looks up, without the data that differs on each page."""
    actions = set(_ACTION.findall(_STRING.sub("", code))) | hooks_in(code)
    return crc32(" ".join(sorted(actions)).encode())


def article_traits(root: LexborNode, scripted: bool) -> set[str]:
    """What the uncleaned article holds that a browser could fill in."""
    traits = {"frame" if node.tag != "template" else "shadow" for node in root.css(_ENCLOSED)}
    if not scripted:
        return traits
    for node in root.css(f"{_MOUNTS}, {_LIVE}"):
        named = node.attributes
        if named and "token" not in (named.get("class") or ""):
            # An empty span with only an id is how generators write a link target.
            identity = "" if node.tag == "span" else re.sub(r"\d+", "", named.get("id") or "")
            traits.add(f"empty:{node.tag} {named.get('class')} {identity} {sorted(named)}")
    if controls := root.css(_FOLDED):
        drawn = {node.id for node in root.css("[id]:not(:empty)")}
        for control in controls:
            is_drawn = control.attributes.get("aria-controls") in drawn
            traits.add(f"folded:{control.tag} {control.attributes.get('role')} {is_drawn}")
    html = root.html or ""
    traits.update(f"element:{name}" for name in set(_CUSTOM_ELEMENT.findall(html)))
    for found in _PLACEHOLDER.finditer(html):
        at = found.start()
        tag = html[html.rfind("<", 0, at) : at]
        nearby = max(0, at - 20_000)
        in_code = html.rfind("<pre", nearby, at) > html.rfind("</pre", nearby, at)
        if not (in_code or tag.startswith(("</", "<a ", "<code"))):
            traits.add(f"placeholder:{tag[:100]}")
    return traits


def hooks_in(code: str) -> set[str]:
    """The ids, classes and data attributes by which a script finds elements."""
    return {
        name
        for by_name, selector in _LOOKUP.findall(code)
        for name in (selector.split() if by_name else _NAME_IN_SELECTOR.findall(selector))
    }


def names_in(html: str) -> set[str]:
    """The ids, classes and data attributes of a page, and a few words that only look like one."""
    classes = " ".join(set(_CLASSES.findall(html))).split()
    return {*classes, *_IDS.findall(html), *_DATA.findall(html)}
