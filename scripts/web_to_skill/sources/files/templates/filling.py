"""Filling in one Liquid or Jinja page. Loops and whatever else is not understood become gaps."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from web_to_skill.convert.markdown_syntax.placeholders import gap
from web_to_skill.convert.markdown_syntax.tags import TagReader
from web_to_skill.model.unread import UnreadKind
from web_to_skill.sources.files.includes import Includer
from web_to_skill.sources.files.templates import values
from web_to_skill.sources.files.templates.syntax import (
    EXPRESSION,
    STRING,
    TEXT,
    Delimiters,
    Node,
    parse,
)
from web_to_skill.sources.files.templates.values import UNKNOWN, NotKnown, Parameters, Variables

MAX_FILLED_CHARS = 20_000_000  # All that the variables of one page stand for.

_ASSIGNMENT = re.compile(r"([\w-]+)\s*=\s*(.+)", re.S)
_ASSIGNED_NAME = re.compile(r"\b(?:assign|capture|set)\s+([\w-]+)")
_PARAMETER = re.compile(rf"""\s*([\w-]+)\s*=\s*("(?:[^"\\]|\\.)*"|{STRING}|[^\s"']+)""")
_INCLUDED_PATH = re.compile(rf"{STRING}|(?:\{{\{{[^{{}}]*\}}\}}|\S)+")
_INCLUDES = ("include", "include_cached", "include_relative", "include-markdown")
_BRANCHES = ("elsif", "elif", "else")
_DEEPEST = 60  # Blocks in blocks, through all the included files.


@dataclass(frozen=True, kw_only=True)
class Language:
    """What a generator adds to the syntax that Liquid and Jinja share."""

    delimiters: Delimiters = field(default_factory=Delimiters)
    filters: values.Filters
    is_true: Callable[[Any], bool]
    includes_folder: str  # From the folder of the settings.
    # For each tag that stands for an address: what gives it, or raises NotKnown.
    links: Mapping[str, Callable[[str], str]] = field(default_factory=dict)


class Filler:
    """Fills in one page, and the files that it includes."""

    def __init__(
        self, language: Language, variables: Mapping[str, Any], page: Path, includer: Includer
    ) -> None:
        self._language, self._includer = language, includer
        self._variables = Variables(variables, {"include": Parameters()})
        self._chain = [page]  # The page, and the files that are being included.
        self._tags = TagReader("")
        self._chars_left, self._depth = MAX_FILLED_CHARS, 0

    def fill(self, text: str) -> str:
        """Return the text with its values, and with a placeholder for each gap."""
        nodes = parse(text, self._language.delimiters)
        if all(node.name == TEXT for node in nodes):
            return "".join(node.written for node in nodes)
        outer, self._tags = self._tags, TagReader(text)
        filled = self._all(nodes)
        self._tags = outer
        return filled

    def _all(self, nodes: Sequence[Node]) -> str:
        parts: list[str] = []
        self._depth += 1
        for node in nodes:
            try:
                part = self._one(node, parts[-1] if parts else "")
            except NotKnown:
                self._forget(node)
                is_reference = node.name in (*_INCLUDES, *self._language.links)
                part = _as_gap(node, "unresolved_reference" if is_reference else "unknown_markup")
            # An indented tag after an empty line would be taken for code.
            follows_block = node.name == TEXT and parts and parts[-1].endswith("\n\n")
            parts.append(part.lstrip() if follows_block and part.lstrip()[:1] == "<" else part)
        self._depth -= 1
        return "".join(parts)

    def _one(self, node: Node, before: str) -> str:
        """Return the text for a node, or raise NotKnown. `before` is that of the node before."""
        name = node.name
        if name == TEXT:
            return node.written
        if self._depth > _DEEPEST:
            raise NotKnown
        if name == EXPRESSION:
            text = values.as_shown(self._evaluate(node.argument))
            # The empty lines round `markdownify` would end a table.
            return text.strip("\n") if before.rstrip(" ").endswith("|") else text
        if name in ("#", "toc") or (name == "comment" and node.children):
            return ""
        if name in ("capture", "set") and node.children:
            self._variables[node.argument.strip("\"'")] = self._all(node.body)
            return ""
        if name in ("assign", "set"):
            return self._assign(node)
        if name in ("if", "unless") and node.children:
            return self._chosen_branch(node)
        if name in _INCLUDES:
            return self._included(node, before.rpartition("\n")[2])
        if name in self._language.links:
            return self._language.links[name](self.fill(node.argument).strip("\"'"))
        # The converter reads a pair of tags round some text, such as a callout.
        if not node.children and self._tags.read(node.written.strip(), 0):
            return node.written
        raise NotKnown

    def _evaluate(self, expression: str) -> Any:
        if self._chars_left < 0:
            raise NotKnown
        value = values.evaluate(expression, self._variables, self._language.filters)
        self._chars_left -= len(value) if isinstance(value, str) else 0
        return value

    def _assign(self, node: Node) -> str:
        if not (found := _ASSIGNMENT.fullmatch(node.argument)):
            raise NotKnown
        try:
            self._variables[found[1]] = self._evaluate(found[2])
        except NotKnown:
            self._forget(node)  # It is a gap only where the page shows it.
        return ""

    def _forget(self, node: Node) -> None:
        """Make each variable unknown that a tag or block may have changed."""
        for name in _ASSIGNED_NAME.findall(node.written):
            self._variables[name] = UNKNOWN

    def _chosen_branch(self, block: Node) -> str:
        """Return the branch whose condition holds. If that is not known, return all that may."""
        branches: list[tuple[Node, list[Node]]] = [(block.children[0], [])]
        for node in block.body:
            if node.name in _BRANCHES:
                branches.append((node, []))
            else:
                branches[-1][1].append(node)
        for number, (tag, body) in enumerate(branches):
            try:
                if tag.name == "else" or self._holds(tag):
                    return self._all(body)
            except NotKnown:
                return self._every_branch(branches[number:], block.children[-1])
        return ""

    def _holds(self, tag: Node) -> bool:
        is_met = values.holds(tag.argument, self._variables, self._language.is_true)
        return is_met != (tag.name == "unless")

    def _every_branch(self, branches: list[tuple[Node, list[Node]]], end: Node) -> str:
        """Return each branch after a gap for its condition, so that a reader sees the choice."""
        before, texts = self._variables, []
        changed: set[str] = set()
        for _, body in branches:
            self._variables = Variables(before.given, before)
            texts.append(self._all(body))
            changed |= {name for name, new in self._variables.items() if new != before.get(name)}
        self._variables = Variables(before.given, before | dict.fromkeys(changed, UNKNOWN))
        if not "".join(texts).strip():
            return ""
        marked = (_as_gap(tag) + text for (tag, _), text in zip(branches, texts, strict=True))
        return "".join(marked) + _as_gap(end)

    def _included(self, node: Node, margin: str) -> str:
        """Return an included file's text. `margin` stands before the tag, in its line."""
        if not (written := _INCLUDED_PATH.match(node.argument)):
            raise NotKnown
        path, rest = self.fill(written[0].strip("\"'")), node.argument[written.end() :]
        # The options of MkDocs's plug-in choose a part of the file, in a way that is not followed.
        if (rest if node.name == "include-markdown" else _PARAMETER.sub("", rest)).strip():
            raise NotKnown
        is_relative = node.name in ("include_relative", "include-markdown")
        paths = [path] if is_relative else [f"/{self._language.includes_folder}/{path}", path]
        chain = tuple(self._chain)
        found = (self._includer.template(each, chain) for each in paths)
        if not (included := next(filter(None, found), None)):
            raise NotKnown
        outer = self._variables["include"]
        self._variables["include"] = self._parameters(rest)
        self._chain.append(included[0])
        # After `-%}`, only the file's own last line break parts it from the text that follows.
        goes_on = node.written[-1].isspace()
        text = self.fill(included[1] if goes_on else included[1].rstrip("\n"))
        if included[0].suffix != ".html" and not margin.strip(" \t>"):
            text = text.replace("\n", f"\n{margin}")  # It then stays in its list or callout.
        self._chain.pop()
        self._variables["include"] = outer
        return text

    def _parameters(self, written: str) -> Parameters:
        given = Parameters()
        for name, term in _PARAMETER.findall(written):
            try:
                is_string = term[0] == '"'
                given[name] = term[1:-1].replace('\\"', '"') if is_string else self._evaluate(term)
            except NotKnown:
                given[name] = gap(f"{{{{ {term} }}}}")
        return given


def _as_gap(node: Node, kind: UnreadKind = "unknown_markup") -> str:
    """Return a node's placeholder, with the white space that stood round it."""
    before, written, after = node.written.partition(node.written.strip())
    return before + gap(written, kind) + after
