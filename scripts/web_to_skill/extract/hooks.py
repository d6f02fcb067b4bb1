"""The names by which scripts find elements, and those that a page has."""

from __future__ import annotations

import re

_LOOKUP = re.compile(
    r"""(getElementById|getElementsByClassName|querySelectorAll|querySelector|jQuery|\$)"""
    r"""\(\s*["'`]([^"'`\n]{1,200})"""
)
_NAME_IN_SELECTOR = re.compile(r"(?:[#.]|\[(?=data-))([\w-]+)")
_CLASSES = re.compile(r"""class=("[^"]*|'[^']*|[^\s>]*)""")
_IDS = re.compile(r"""id=["']?([^"'>\s]*)""")
_DATA = re.compile(r"data-[\w-]+")


def hooks_in(code: str) -> set[str]:
    """The ids, classes and data attributes by which a script finds elements."""
    return {
        name
        for call, selector in _LOOKUP.findall(code)
        for name in (selector.split() if call[0] == "g" else _NAME_IN_SELECTOR.findall(selector))
    }


def names_in(html: str) -> set[str]:
    """The ids, classes and data attributes of a page, and a few words that only look like one."""
    classes = re.findall(r"""[^\s"'\\]+""", " ".join(set(_CLASSES.findall(html))))
    return {*classes, *_IDS.findall(html), *_DATA.findall(html)}
