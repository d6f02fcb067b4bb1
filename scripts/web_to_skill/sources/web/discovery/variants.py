"""Knowing a query or a hash route that only puts a page into another state."""

import re
from collections.abc import Callable

from web_to_skill.model.document import Document, Outcome
from web_to_skill.net import links, urls

_LINK = re.compile(r"\[([^\]]*)\]\(([^)\s]*)\)")
_PAGE_NUMBER = re.compile(r"[?&](?:\w*page\w*|p|offset|start)=(\d{1,9})", re.IGNORECASE)
_STATE_CHARS = 40


def _file_of(url: str) -> str:
    return links.loose_key(urls.without_query(url))


class VariantFinder:
    """Compares each page with the first that came from the same file."""

    def __init__(self, load: Callable[[str], Outcome | None]) -> None:
        self._load = load
        self._first: dict[str, str] = {}

    def is_variant(self, page: Document) -> bool:
        """Return whether the page says all that its file's first page does, and hardly more."""
        url = self._first.setdefault(_file_of(page.url), page.url)
        if url == page.url or not isinstance(first := self._load(url), Document):
            return False
        numbers = {int(n) for n in _PAGE_NUMBER.findall(url + page.url)}
        counters = {str(n + step) for n in (numbers and {1, *numbers}) for step in (-1, 0, 1)}
        old, new = (_lines(document, counters) for document in (first, page))
        added = "".join(new - old)
        is_slight = len(added) < min(_STATE_CHARS, sum(map(len, old)) / 10)
        return old <= new and is_slight and not any(map(str.isdigit, added))


def _lines(page: Document, counters: set[str]) -> set[str]:
    """Return a page's lines, without page numbers and links to the page's other states."""
    own, lines = _file_of(page.url), set()
    for line in (page.article.title, *page.article.markdown.split("\n")):
        others = _LINK.sub(lambda link: "" if _file_of(link[2]) == own else link[1], line)
        if any(map(str.isalnum, others)):
            words = _LINK.sub(r"\1", line)
            lines.add(
                re.sub(r"\d+", lambda number: "" if number[0] in counters else number[0], words)
            )
    return lines
