"""Rewriting what kramdown, Jekyll's Markdown parser, reads otherwise than CommonMark does."""

import re

from web_to_skill.convert.markdown_syntax.tags import FENCE_LINE
from web_to_skill.sources.files.templates.code import rewritten

_CONTAINERS = "div|table|ul|ol|dl|p|section|article|aside|details|figure|blockquote|header|footer"
_CONTAINER = re.compile(rf"<(/?)(?:{_CONTAINERS})(?=[\s>]|$)", re.I)
_MARKDOWN_INSIDE = re.compile(r"\bmarkdown=")
# A list that `{:toc}` replaces by the page's headings, and the parser's own options.
_NOT_SHOWN = re.compile(
    r"^ *(?:[-*+]|\d+\.) .*\n *\{: *toc\b[^{}\n]*\} *$|^ *\{::options [^{}\n]*\} *$", re.M
)
_INDENTED_FENCE = re.compile(r"^( {2,})(?:```|~~~)", re.M)
_KEEPS_BLOCK_OPEN = "<!---->"


def as_commonmark(text: str) -> str:
    """Return the text so that CommonMark shows what kramdown would.

    >>> as_commonmark("<div>\\n\\n    <p>a</p>\\n</div>\\n# b")
    '<div>\\n<!---->\\n    <p>a</p>\\n</div>\\n\\n# b'
    """
    if "{:" in text:
        text = rewritten(text, prose=lambda prose: _NOT_SHOWN.sub("", prose))
    text = rewritten(text, code=_evenly_indented) if _INDENTED_FENCE.search(text) else text
    return "\n".join(_with_whole_html_blocks(text.split("\n"))) if "</" in text else text


def _evenly_indented(code: str) -> str:
    """Indent each line of a block as far as its fence. To CommonMark, any less ends its list."""
    if not ((fence := _INDENTED_FENCE.match(code)) and code.rstrip().endswith(("```", "~~~"))):
        return code
    return re.sub(rf"\n {{0,{len(fence[1]) - 1}}}(?=\S)", f"\n{fence[1]}", code)


def _with_whole_html_blocks(lines: list[str]) -> list[str]:
    """End a block of HTML at its end tag, as kramdown does, and not at the next empty line.

    Otherwise indented HTML after an empty line is code, and Markdown after the end tag is text.
    """
    result: list[str] = []
    fence, depth, empty_lines, is_html, has_ended = "", 0, 0, False, False
    for line in lines:
        if not line.strip() and not fence:
            empty_lines += 1
            continue
        is_indented = line.startswith(("    ", "\t"))
        goes_on = is_html and (is_indented or not empty_lines)
        result += [_KEEPS_BLOCK_OPEN if goes_on else ""] * (empty_lines or has_ended)
        empty_lines, has_ended = 0, False
        result.append(line)
        if not goes_on and (marks := FENCE_LINE.match(line)):
            closes = fence and marks[1].startswith(fence) and not marks[2].strip()
            fence = "" if closes else fence or marks[1]
        starts = not (fence or is_indented) and _CONTAINER.match(line.lstrip())
        if is_html := bool(goes_on or starts):
            depth = max(0, depth + sum(-1 if end else 1 for end in _CONTAINER.findall(line)))
            has_ended = not depth and line.rstrip().endswith(">")
            is_html = bool(depth) and not _MARKDOWN_INSIDE.search(line)
    return result + [""] * empty_lines
