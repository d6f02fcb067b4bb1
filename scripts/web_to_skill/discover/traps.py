"""Ending chains of pages that never end: calendars, ?page=N, every order of one table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection

from web_to_skill.formats.page import Page
from web_to_skill.net.messages import digest

_PAGING = re.compile(
    r"[?&]\w*(page|offset|start|cursor|sort|order|filter|year|month|week|day|date)\w*="
    r"|/page/\d+|/calendar\b|[/=]\d{4}[-/]\d\d?([-/]\d\d?)?(/|\.html)?(&|$)",
    re.IGNORECASE,
)
_DATES = re.compile(
    r"\]\([^)]*|\d+|\W+|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat"
    r"|sun)[a-z]*",
    re.IGNORECASE,
)
# Pages of one shape in a row that led to no other page: with nothing new to say, or with something.
_IDLE_PAGES, _FRUITLESS_PAGES = 10, 100
_LONGEST_CHAIN = 2000


def _shape(url: str) -> str:
    address, _, query = url.partition("?")
    names = sorted({pair.partition("=")[0] for pair in query.split("&")})
    return re.sub(r"\d+", "0", address) + "?" + "&".join(names)


class Traps:
    def __init__(self) -> None:
        self._texts: set[str] = set()
        self._idle: Counter[str] = Counter()
        self._fruitless: Counter[str] = Counter()
        self._depths: dict[str, int] = {}

    def worth_following(self, url: str, page: Page, new: Collection[str]) -> list[str]:
        """Those of a page's newly seen links that are not more of an endless chain."""
        shape, depth = _shape(url), self._depths.pop(url, 0) + 1
        if _PAGING.search(url):
            text = digest(_DATES.sub("", page.article.markdown))
            fruit = [link for link in new if not _PAGING.search(link)]
            self._idle[shape] = 0 if fruit or text not in self._texts else self._idle[shape] + 1
            self._fruitless[shape] = 0 if fruit else self._fruitless[shape] + 1
            self._texts.add(text)
            if self._idle[shape] >= _IDLE_PAGES or self._fruitless[shape] >= _FRUITLESS_PAGES:
                return fruit
        chain = {link: depth for link in new if _shape(link) == shape}
        self._depths |= chain
        return [link for link in new if depth < _LONGEST_CHAIN or link not in chain]
