"""The pages of one entry that have been heard of, and what has become of each."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable

from web_to_skill import limits
from web_to_skill.discover.mirrors import Mirrors
from web_to_skill.discover.scope import on_site
from web_to_skill.formats.page import Page
from web_to_skill.formats.url_list import too_many_urls
from web_to_skill.net import links, urls

_MARKDOWN = re.compile(r"\.mdx?$")


class Frontier:
    def __init__(self, entry: Page, scope: str, exclude: Collection[str]) -> None:
        self.scope = scope
        self.mirrors = Mirrors(entry.url, entry.article.lang, scope)
        self.pages = {urls.page_key(entry.url): entry.url}  # By key, in the order found.
        self.unread: deque[str] = deque()
        self.passed_over: dict[str, str] = {}
        self.suspects: defaultdict[str, list[str]] = defaultdict(list)  # By doubtful folder.
        self.entry, self._exclude = entry.url, exclude
        self._heard = {entry.url}
        self._spellings: defaultdict[str, list[str]] = defaultdict(list)
        self._markdown: list[str] = []
        self.note_translations(entry)

    def new(self, found: Iterable[str]) -> list[str]:
        """Those of these links that are in scope and have not been heard of before."""
        fresh = [url for url in found if url not in self._heard]
        self._heard.update(fresh)
        fresh = [on_site(url, self.entry) for url in fresh]
        return [url for url in fresh if links.under(url, [self.scope]) and links.may_be_page(url)]

    def add(self, found: Iterable[str]) -> list[str]:
        """Take in new links. Gives those that joined the pages; doubtful ones wait."""
        joined = []
        for url in found:
            key = urls.page_key(url)
            if key in self.pages:
                self._spellings[key].append(url)
            elif links.excluded(url, self._exclude):
                self.passed_over[url] = "excluded"
            elif self.mirrors.by_name(url, self.pages):
                self.passed_over[url] = "translation"
            elif folder := self.mirrors.suspect(url):
                if folder not in self.mirrors.verdicts:
                    self.suspects[folder].append(url)
            elif _MARKDOWN.search(url) and "#" not in url:
                self._markdown.append(url)
            else:
                joined.append(self._join(url))
        return joined

    def _join(self, url: str) -> str:
        if len(self.pages) >= limits.URL_COUNT:
            raise too_many_urls()
        self.pages[urls.page_key(url)] = url
        self.unread.append(url)
        return url

    def add_markdown(self) -> None:
        """Take in the Markdown files that are not some known page's twin."""
        known = {links.loose_key(url) for url in self.pages.values()}
        for url in self._markdown:
            if links.loose_key(url) in known:
                self.passed_over[url] = "alias"
            else:
                known.add(links.loose_key(url))
                self._join(url)
        self._markdown.clear()

    def note_translations(self, page: Page) -> None:
        for url in page.translations:
            folder = self.mirrors.suspect(url) if links.under(url, [self.scope]) else None
            if folder:
                self.mirrors.verdicts[folder] = True
                self.suspects.pop(folder, None)

    def drop(self, url: str, why: str) -> None:
        """Leave a page out. Where it was not found, another spelling of it gets its turn."""
        key = urls.page_key(url)
        self.pages.pop(key, None)
        self.passed_over[url] = why
        if why == "not_found" and self._spellings[key]:
            self._join(self._spellings[key].pop(0))

    def arrived(self, url: str, final: str) -> None:
        """`url` is the first to have led to the page at `final`."""
        if urls.page_key(final) == urls.page_key(url):
            self.pages[urls.page_key(url)] = final
        else:
            self.drop(url, "alias")
            self.pages[urls.page_key(final)] = final
        self._heard.add(final)
