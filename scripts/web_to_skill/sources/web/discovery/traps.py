"""Ending chains of pages that never end: calendars, ?page=N, every order of one table.

A chain is judged by what its pages say, never by its length: a finite archive may be very long.
"""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise

from web_to_skill.model.document import Document
from web_to_skill.net import links

_PAGING = re.compile(
    r"[?&]\w*(page|offset|start|cursor|sort|order|filter|year|month|week|day|date)\w*="
    r"|/page/\d+|/calendar\b|[/=]\d{4}[-/]\d\d?([-/]\d\d?)?(/|\.html)?(&|$)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+")
_FIGURE = re.compile(r"\d+(?:\.\d+)*")
_DATE_WORD = re.compile(
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t?ember|ober)?"
    r"|(mon|tue|wed|thu|fri|sat|sun)([a-z]*day)?|st|nd|rd|th|[年月日]|(星期|周)."
)
# How many pages of one shape may come in a row with nothing new, or with only new figures.
_IDLE_PAGES, _FIGURES_ONLY_PAGES = 10, 100


def _shape(url: str) -> str:
    address, _, query = url.partition("?")
    names = sorted({pair.partition("=")[0] for pair in query.split("&")})
    return re.sub(r"\d+", "0", address) + "?" + "&".join(names)


class TrapDetector:
    """Remembers what the pages of each shape of address have said."""

    def __init__(self) -> None:
        self._said: set[int] = set()
        self._idle: Counter[str] = Counter()
        self._wordless: Counter[str] = Counter()
        self._listed_by: dict[str, str] = {}  # The shape of the page that linked to an address.

    def endless(self, url: str, page: Document, new: Collection[str]) -> set[str]:
        """Return those of a page's new links that only continue an endless chain."""
        shape, lister = _shape(url), self._listed_by.pop(url, "")
        if not _PAGING.search(url):
            return self._repeated(shape, page, new)
        paging = set(filter(_PAGING.search, new))
        self._listed_by |= dict.fromkeys(paging, shape)
        self._idle[shape] += 1
        self._wordless[shape] += 1
        has_words, has_figures = self._news(url, page)
        # An archive's lists say little themselves, and are worth as much as their entries.
        if has_words or len(paging) < len(new):
            self._wordless[shape] = self._wordless[lister] = 0
        if has_words or has_figures or len(paging) < len(new):
            self._idle[shape] = self._idle[lister] = 0
        is_spent = self._idle[shape] >= _IDLE_PAGES or self._wordless[shape] >= _FIGURES_ONLY_PAGES
        return paging if is_spent else set()

    def _repeated(self, shape: str, page: Document, new: Collection[str]) -> set[str]:
        """Return the links of a chain whose ordinary addresses keep giving the very same text."""
        if not (chain := {link for link in new if _shape(link) == shape}):
            return set()
        self._idle[shape] = 0 if self._adds({hash(page.fingerprint)}) else self._idle[shape] + 1
        return chain if self._idle[shape] >= _IDLE_PAGES else set()

    def _news(self, url: str, page: Document) -> tuple[bool, bool]:
        """Return whether the page has new words, and whether it has new figures (not dates)."""
        text = links.without_targets(page.article.markdown).lower()
        words = ["", *(word for word in _WORD.findall(text) if not _DATE_WORD.fullmatch(word))]
        own = {int(digits[:18]) + step for digits in re.findall(r"\d+", url) for step in (-1, 0, 1)}
        figures = {
            figure
            for figure in _FIGURE.findall(text)
            if "." in figure or (int(figure[:18]) > 31 and int(figure[:18]) not in own)
        }
        return self._adds(set(map(hash, pairwise(words)))), self._adds(set(map(hash, figures)))

    def _adds(self, hashes: set[int]) -> bool:
        before = len(self._said)
        self._said |= hashes
        return len(self._said) > before
