"""Kancloud: every page carries the book's whole tree as JSON."""

from __future__ import annotations

from urllib.parse import quote

from web_to_skill.net import urls
from web_to_skill.platforms import reading
from web_to_skill.platforms.platform import Platform, TocEntry, TocSource

_PAYLOAD = "script[type='application/payload+json']"


async def _toc(source: TocSource) -> list[TocEntry] | None:
    from bs4 import BeautifulSoup

    script = BeautifulSoup(source.html, "lxml").select_one(_PAYLOAD)
    payload = reading.load(script.get_text()) if script else None
    summary = reading.dig(payload, "summary") or reading.dig(payload, "book", "summary")
    roots = reading.nodes(summary) or reading.nodes(reading.dig(summary, "articles"))
    tree = list(reading.walk(roots, lambda node: reading.nodes(node.get("articles"))))
    ids = {quote(reading.words(node, "id")) for node, _ in tree}
    book = urls.without_query(source.url).rstrip("/")
    parent, _, last = book.rpartition("/")
    if last in ids or last == "content":
        book = parent.removesuffix("/content")
    return [
        TocEntry(url, place)
        for node, place in tree
        if node.get("id") and (url := urls.page_url(f"{book}/{quote(reading.words(node, 'id'))}"))
    ] or None


KANCLOUD = Platform(
    name="kancloud",
    hosts=("kancloud.cn",),
    marker=_PAYLOAD,
    content=(".article-body .content", ".content"),
    title=".article-head h1",
    toc=_toc,
)
