"""Whether a page's scripts may change what its plain HTML says."""

from __future__ import annotations

import re

from web_to_skill.extract.records import Document
from web_to_skill.extract.traits import hooks_in

_INLINE = re.compile(r"<script\b[^<>]*>(.*?)(?:</script|\Z)", re.I | re.S)
_PLACEHOLDER = re.compile(
    r"\W*|\W*(?:loading|please wait|加载中|正在加载|载入中|请稍[候后等]).{0,30}|.*\{\{.*\}\}.*",
    re.I,
)


def is_scripted(document: Document) -> bool:
    return any(trait.startswith("script") for trait in document.traits)


def is_placeholder(text: str) -> bool:
    return len(text) < 200 and bool(_PLACEHOLDER.fullmatch(text))


def script_hooks(html: str) -> set[str]:
    """The ids and classes by which the page's inline scripts find elements."""
    return {name for code in _INLINE.findall(html) for name in hooks_in(code)}


def has_gaps(document: Document, html: str) -> bool:
    """Whether the article holds a placeholder, or an empty element that a script may fill."""
    hooks = script_hooks(html)
    return is_scripted(document) and any(
        trait.startswith(("placeholder:", "element:"))
        or (trait.startswith("folded:") and trait.endswith("False"))
        or (trait.startswith("empty:") and not hooks.isdisjoint(trait.split()[1:]))
        or (trait.startswith(("empty:div", "empty:section")) and "'id'" in trait)
        for trait in document.traits
    )
