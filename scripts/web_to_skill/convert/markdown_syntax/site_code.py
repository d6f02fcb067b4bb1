"""Code and expressions that a site shows otherwise than they are written. They stay as they are."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from web_to_skill.model.unread import UnreadParts

# Shiki's. With an escape before it, a mark is shown, and the escape is not.
_CODE_MARK = re.compile(r"\[[\\!]?!code [^\[\]\n]{1,80}\]")
_VUE_FENCE = re.compile(r"\s*(?:[\w+#]+-)+vue(?![\w-])")
_EXPRESSION = re.compile(r"\{\{(?:(?!\{\{).)+?\}\}", re.S)
_NOT_SHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.S)


def count_code_mark(code: str, unread: UnreadParts) -> None:
    """Count a block that has a mark. Without it, a removed line would read like an added one."""
    if mark := _CODE_MARK.search(code):
        unread.add("code_mark", mark[0])


def count_vue_expressions(tokens: Sequence[Token], unread: UnreadParts) -> None:
    """Count the expressions that Vue computes: in text, in HTML and in a fence such as `js-vue`."""
    for text in _read_by_vue(tokens):
        for expression in _EXPRESSION.findall(text):
            unread.add("unknown_markup", expression)


def _read_by_vue(tokens: Sequence[Token]) -> Iterator[str]:
    turned_off_by = ""  # The name of the open tag or container that says `v-pre`.
    for token in (each for block in tokens for each in block.children or [block]):
        if tag := token.meta.get("tag"):
            if turned_off_by:
                turned_off_by = "" if tag.name == turned_off_by and tag.closes else turned_off_by
            elif not tag.closes and "v-pre" in (tag.name, *tag.attributes):
                turned_off_by = tag.name
        elif turned_off_by:
            continue
        elif token.type == "text" or (token.type == "fence" and _VUE_FENCE.match(token.info)):
            yield token.content
        elif token.type == "html_block" and "v-pre" not in token.content:
            yield _NOT_SHOWN.sub("", token.content)
