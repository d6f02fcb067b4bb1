"""Markdown and plain-text pages as HTML, so that they take the same path as any other page."""

from __future__ import annotations

import re
from collections import Counter
from html import escape
from itertools import pairwise

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n){0,100}?)---[ \t]*(?:\n|\Z)")
_LAID_OUT = re.compile(r"^[ \t]|\S {3,}\S|\t", re.M)
_OWN_ANCHOR = re.compile(r" ?\{#([\w-]+)\}$")


def markdown_page(text: str) -> str:
    from markdown_it import MarkdownIt

    text, fields = _tidy(text), {}
    if front := _FRONT_MATTER.match(text):
        fields = {k: v.strip("'\" ") for k, v in re.findall(r"^(\w+):(.*)", front[1], re.M)}
        text = text[front.end() :]
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    tokens = parser.parse(text)
    seen: Counter[str] = Counter()
    for opening, content in pairwise(tokens):
        if opening.type == "heading_open" and content.children:
            words = "".join(c.content for c in content.children if c.type != "html_inline")
            slug = re.sub(r"[^\w\- ]", "", words.lower()).strip().replace(" ", "-")
            if own := _OWN_ANCHOR.search(content.children[-1].content):
                slug, content.children[-1].content = own[1], own.string[: own.start()]
            opening.attrSet("id", f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    body = parser.renderer.render(tokens, parser.options, {})
    return _page(fields.get("title", ""), fields.get("description", ""), body)


def text_page(text: str) -> str:
    """Paragraphs stay prose; what is indented or set in columns keeps its layout."""
    text = _tidy(text)
    blocks = []
    for block in re.split(r"\n(?:[ \t]*\n)+", text):
        if _LAID_OUT.search(block):
            blocks.append(f"<pre>{escape(block)}</pre>")
        else:
            blocks.append("<p>" + escape(block).replace("\n", "<br>") + "</p>")
    body = "".join(blocks).replace("</pre><pre>", "\n\n")
    return _page(text.strip().partition("\n")[0][:120], "", body)


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").lstrip("\n")


def _page(title: str, description: str, body: str) -> str:
    meta = f'<meta name="description" content="{escape(description)}">'
    return f"<!doctype html><title>{escape(title)}</title>{meta}<main>{body}</main>"
