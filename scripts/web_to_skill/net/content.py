"""What a response holds: its text, and which kind of page that is."""

from __future__ import annotations

import re

from w3lib.encoding import html_to_unicode

from web_to_skill.errors import PageError
from web_to_skill.net.messages import Response


def decode(response: Response) -> str:
    return html_to_unicode(response.headers.get("content-type"), response.body)[1]


def page_type(response: Response) -> str:
    """text/html, text/markdown or text/plain; raises for a response that is no page."""
    kind = response.media_type
    path = re.split("[?#]", response.url)[0].lower()
    if kind in {"", "text/plain", "application/octet-stream"} and path.endswith((".md", ".mdx")):
        return "text/markdown"
    if not response.headers.get("content-disposition", "").lower().startswith("attachment"):
        if kind in {"", "text/html", "application/xhtml+xml"}:
            return "text/html"
        if kind in {"text/markdown", "text/x-markdown", "text/plain"}:
            return kind.replace("x-", "")
    raise PageError("not_page", f"it is a download ({kind[:80] or 'no type'}), not a page")
