"""Splitting a Liquid or Jinja template into text, `{{ expressions }}` and `{% tags %}`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from web_to_skill.convert.markdown_syntax.placeholders import literal

TEXT, EXPRESSION = "", "="  # The names of the nodes that are no tags.
STRING = r""""[^"]*"|'[^']*'"""

_BLOCKS = ("capture", "comment", "if", "unless", "case", "for", "tablerow", "macro", "set")
_MOST_OPEN_BLOCKS = 20
_NAME = re.compile(r"#|[\w-]*")


class Delimiters(NamedTuple):
    """What starts and ends each part of a template. Liquid has no signs for a comment."""

    variable: tuple[str, str] = ("{{", "}}")
    block: tuple[str, str] = ("{%", "%}")
    comment: tuple[str, str] | None = None


@dataclass(frozen=True)
class Node:
    """A piece of text, an expression, a tag, or a whole block from its tag to its end tag."""

    name: str
    written: str  # With the white space that a hyphen, as in `{%-`, takes away beside it.
    argument: str = ""
    children: tuple["Node", ...] = ()  # A block's first tag, its body, and its end tag.

    @property
    def body(self) -> tuple["Node", ...]:
        return self.children[1:-1]


def parse(text: str, delimiters: Delimiters) -> list[Node]:
    """Return a template's nodes. A block that never ends is only a tag.

    >>> [node.name for node in parse("a{% if b %}c{% endif %}{{ d }}", Delimiters())]
    ['', 'if', '=']
    """
    nodes: list[Node] = []
    opened: list[int] = []
    for node in _pieces(text, delimiters):
        nodes.append(node)
        is_block = node.name in _BLOCKS and not (node.name == "set" and "=" in node.argument)
        if is_block and len(opened) < _MOST_OPEN_BLOCKS:
            opened.append(len(nodes) - 1)
        elif starts := [at for at in opened if node.name == f"end{nodes[at].name}"]:
            start = starts[-1]
            children = tuple(nodes[start:])
            written = "".join(child.written for child in children)
            nodes[start:] = [replace(children[0], written=written, children=children)]
            del opened[opened.index(start) :]
    return nodes


def _pieces(text: str, delimiters: Delimiters) -> Iterator[Node]:
    pattern, raw_end = _patterns(delimiters)
    done = 0
    while found := pattern.search(text, done):
        inside, start, end = found[found.lastgroup or 0], found.start(), found.end()
        if inside.startswith("-"):
            start = done + len(text[done:start].rstrip())
        while inside.endswith("-") and text[end : end + 1].isspace():
            end += 1
        if start > done:
            yield Node(TEXT, text[done:start])
        inside, done = inside.removeprefix("-").removesuffix("-").strip(), end
        if found.lastgroup == "variable":
            yield Node(EXPRESSION, text[start:end], inside)
        elif found.lastgroup == "comment":
            continue
        elif inside == "raw":
            closing = raw_end.search(text, end)
            yield Node(TEXT, literal(text[end : closing.start() if closing else None]))
            done = closing.end() if closing else len(text)
        else:
            name = "".join(_NAME.findall(inside)[:1])
            yield Node(name or "?", text[start:end], inside.removeprefix(name).strip())
    if done < len(text):
        yield Node(TEXT, text[done:])


@cache
def _patterns(delimiters: Delimiters) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the pattern for any part that is not text, and that for the end of `raw`."""
    choices = []
    for group, signs in delimiters._asdict().items():
        if signs:
            start, end = map(re.escape, signs)
            # A string may hold the opening sign: `{{ "{{" }}` is a way to show it.
            string = r"""(?:-? *(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'))?"""
            choices.append(rf"{start}(?P<{group}>{string}(?:(?!{start}).)*?){end}")
    start, end = map(re.escape, delimiters.block)
    return re.compile("|".join(choices), re.S), re.compile(rf"{start}-?\s*endraw\s*-?{end}")
