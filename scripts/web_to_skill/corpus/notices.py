"""Knowing a maintenance, firewall or sign-in notice that comes with status 200.

No wording is looked for, so any language works. A notice shows in two ways: an article collapses
into a short, unrelated text, or many different addresses give one text.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict, deque
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from urllib.parse import unquote

from web_to_skill.model.document import Document
from web_to_skill.net import links, urls
from web_to_skill.runtime.messages import digest

_LEAST_ARTICLE_BYTES, _BARE_NOTICE_BYTES, _NOTICE_BYTES = 150, 500, 1500
_RELATED, _ALIKE = 0.2, 0.7  # Shares of word pairs that two texts have in common.
_SEVERAL, _MANY = 3, 5
_REMEMBERED, _QUOTED_CHARS = 20, 120
_WORD = re.compile(r"[\u2e80-\u9fff\uac00-\ud7af]|[^\W_\u2e80-\u9fff\uac00-\ud7af]+")
# A notice differs from one request to the next in its reference number and its time.
_REFERENCE = re.compile(r"\b(?=[\w-]*\d)[\w-]{10,}|\d+:\d\d(:\d\d)?|#?\b\w+(\.[0-9a-f]+){3}")


@dataclass(frozen=True)
class PageText:
    """What is compared of a page."""

    url: str
    title: str
    markdown: str
    template: str

    @classmethod
    def of(cls, page: Document) -> PageText:
        return cls(page.url, page.article.title, page.article.markdown, page.evidence.template)

    @cached_property
    def body(self) -> str:
        """Return the text without its heading, since a notice may keep the old heading."""
        return links.without_targets(re.sub(r"\A# .*", "", self.markdown)).strip()

    @cached_property
    def size(self) -> int:
        return len(self.body.encode())  # A Chinese character says as much as three letters.

    @cached_property
    def steady_body(self) -> str:
        path = unquote(links.path_of(self.url))
        return _REFERENCE.sub("", self.body.replace(path, "") if len(path) > 1 else self.body)

    @cached_property
    def word_pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(_WORD.findall(self.steady_body.lower())))


def _has_other_layout(old: PageText, new: PageText) -> bool:
    return bool(old.template and new.template) and old.template != new.template


def _is_replaced(old: PageText, new: PageText) -> bool:
    """Return whether most of an article's text is gone."""
    # A sentence or two are often rewritten whole, but then the page keeps its layout.
    may_be_notice = _has_other_layout(old, new) and new.size < _LEAST_ARTICLE_BYTES
    is_article = old.size >= _LEAST_ARTICLE_BYTES or may_be_notice
    return is_article and 2 * len(old.word_pairs & new.word_pairs) <= len(old.word_pairs)


def _has_collapsed(old: PageText, new: PageText) -> bool:
    """Return whether a text that was replaced gave way to a notice, and not to a rewrite."""
    if len(old.word_pairs & new.word_pairs) > _RELATED * len(new.word_pairs):
        return False
    titles = [set(_WORD.findall(text.title.lower())) for text in (old, new)]
    retitled = 2 * len(titles[0] & titles[1]) <= min(map(len, titles))
    other_layout = _has_other_layout(old, new)
    # One short line under the page's own title, such as "discontinued", is the page's new text.
    if new.size <= _BARE_NOTICE_BYTES and 3 * new.size < old.size:
        return retitled or (other_layout and new.title != old.title)
    return retitled and new.size <= _NOTICE_BYTES and (other_layout or new.size < 0.8 * old.size)


@dataclass
class _SameText:
    """The addresses that gave one short text."""

    template: str
    asked: dict[str, str] = field(default_factory=dict)  # Each with where it ended up.


class NoticeFinder:
    """Takes in the pages of a run, and names those that are notices."""

    def __init__(self, entries: Collection[str] = ()) -> None:
        self._entries = entries
        self._templates: dict[str, str] = {}
        self._openings: dict[str, str] = {}
        self._collapsed: set[str] = set()
        self._short: dict[str, _SameText] = {}
        self._replaced: defaultdict[str, set[str]] = defaultdict(set)
        self._samples: deque[PageText] = deque(maxlen=_REMEMBERED)

    def add(self, url: str, new: PageText, old: PageText | None = None) -> None:
        """Take in a page. `old` is what its address held in an earlier skill."""
        self.forget(url)
        self._templates[url] = new.template
        if old and old.markdown == new.markdown:
            return
        self._openings[url] = " ".join(new.markdown[:_QUOTED_CHARS].split())
        if len(new.markdown) < 4 * _NOTICE_BYTES and new.size <= _NOTICE_BYTES:
            key = digest(f"{new.title}\n{new.steady_body}")
            self._short.setdefault(key, _SameText(new.template)).asked[url] = new.url
        if old and _is_replaced(old, new):
            if _has_collapsed(old, new):
                self._collapsed.add(url)
            self._replaced[self._first_like(new).url].add(url)

    def opening(self, url: str) -> str:
        """Return the first words of a notice, by which its owner can tell what it is."""
        return self._openings[url]

    def forget(self, url: str) -> None:
        if self._templates.pop(url, None) is not None:
            self._collapsed.discard(url)
            for group in self._short.values():
                group.asked.pop(url, None)
            for members in self._replaced.values():
                members.discard(url)

    def _first_like(self, new: PageText) -> PageText:
        for sample in self._samples:
            shared = len(sample.word_pairs & new.word_pairs)
            if shared >= _ALIKE * len(sample.word_pairs | new.word_pairs):
                return sample
        self._samples.append(new)
        return new

    def found(self) -> set[str]:
        """Return the addresses that gave a notice."""
        notices = self._collapsed.union(*(g for g in self._replaced.values() if len(g) >= _SEVERAL))
        templates = Counter(self._templates.values())
        for group in self._short.values():
            if not notices.isdisjoint(group.asked) or self._is_notice(group, templates):
                notices.update(group.asked)
        return notices

    def _is_notice(self, group: _SameText, templates: Counter[str]) -> bool:
        """Return whether one short text at several addresses is a notice, without an old text.

        Several products may well have the same short page, so the evidence must be strong.
        """
        if len(group.asked) < _SEVERAL:
            return False
        count = len({links.loose_key(urls.without_query(url)).lower() for url in group.asked})
        share = len(group.asked) / len(self._templates)
        # Dead links often lead to the front page, and merged pages to the one that remains.
        targets = {final for url, final in group.asked.items() if final != url}
        if share <= 1 / 2 and any(url in self._entries or url in targets for url in group.asked):
            return False
        has_own_layout = share < 1 and templates[group.template] == len(group.asked)
        return count >= _SEVERAL if has_own_layout else count >= _MANY and share > 1 / 5
