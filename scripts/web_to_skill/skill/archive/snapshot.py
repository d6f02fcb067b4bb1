"""Snapshot files: one page or several, readable in a browser and able to run nothing."""

import re
from html import escape

from web_to_skill.runtime.search.snapshot import FILE_END, PAGE_END, page_start

_HEAD = (
    '<!doctype html><html lang="{lang}"><head><meta charset="utf-8">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; img-src http: https:; style-src 'unsafe-inline'\">"
    '<meta name="referrer" content="no-referrer">'
    '<meta name="viewport" content="width=device-width">'
    "<title>{title}</title><style>body{{font:16px/1.6 system-ui;max-width:52em;margin:auto;"
    "padding:1em}}pre{{background:#8881;padding:.7em;overflow:auto}}img{{max-width:100%}}"
    "table{{border-collapse:collapse}}td,th{{border:1px solid #8886;padding:.2em .5em}}"
    "header{{color:#777;font-size:.85em;border-top:1px solid;margin-top:2em}}"
    "</style></head><body>\n"
)
_START, _END = "<!--page-->", "<!--/page-->"
# A sanitised fragment escapes every > in its text, so this matches only inside a tag.
_ID, _PREFIXED_ID = (re.compile(f' id="{prefix}(?=[^<>]*>)') for prefix in ("", r"p\d+-"))


def anchor_of(number: int) -> str:
    """Return the anchor of the skill's page of this number, for a file that pages share."""
    return f"p{number}"


def section(url: str, fetched_at: str, fragment: str, anchor: str = "") -> str:
    """Return one page's HTML. In a shared file it has an anchor, which starts each of its ids."""
    if anchor:
        fragment = _ID.sub(f' id="{anchor}-', fragment)
    source = f'Source: <a href="{escape(url)}">{escape(url)}</a>, fetched {escape(fetched_at)}'
    place = f' id="{anchor}"' if anchor else ""
    return f"<div{place}><header>{source}</header><article>{_START}{fragment}{PAGE_END}"


def document(title: str, lang: str, sections: list[str]) -> bytes:
    head = _HEAD.format(title=escape(title), lang=escape(lang))
    return "".join([head, *sections, FILE_END]).encode(errors="replace")


def fragment(text: str, anchor: str = "") -> str | None:
    """Return the fragment that `section` was given, or None if the file's text lacks the page."""
    at = page_start(text, anchor) if anchor else 0
    start = text.find(_START, at)
    end = text.find(_END, start)
    if min(at, start, end) < 0:
        return None
    found = text[start + len(_START) : end]
    return _PREFIXED_ID.sub(' id="', found) if anchor else found
