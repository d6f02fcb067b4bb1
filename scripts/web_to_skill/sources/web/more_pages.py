"""Finding the pages that a crawl must read beyond its list, where that list was discovered.

Discovery leaves the pages of a trusted sitemap unread, and may have been refused others. Their
links are first seen by the crawl, and are followed here by discovery's own rules.
"""

import html
from dataclasses import replace

from web_to_skill.corpus.corpus import Corpus
from web_to_skill.model.discovery import Skip
from web_to_skill.model.document import Document
from web_to_skill.model.progress import Progress
from web_to_skill.net import links, urls
from web_to_skill.sources.old_skill import OldSkill
from web_to_skill.sources.web.discovery.visitor import DiscoveryReader
from web_to_skill.sources.web.discovery.walk import SiteWalk
from web_to_skill.sources.web.orphans import orphans, orphans_to_ask_for
from web_to_skill.sources.web.reading.reader import Reader

# An unchanged page's links with these reasons need no second look.
_LASTING = {Skip.TRANSLATION, Skip.ENDLESS, Skip.UNREAD_TYPE, Skip.OUTSIDE, Skip.ACTION}


class MorePages:
    """Collects the links of the crawl's pages, and adds the new pages to the corpus's list."""

    def __init__(self, reader: Reader, corpus: Corpus, old: OldSkill, progress: Progress) -> None:
        self._corpus, self._old, self._notes = corpus, old, corpus.discovery
        self._linked_files: dict[str, str] = {}  # Each with a page whose article links to it.
        self._client = reader.client
        self._walks: list[SiteWalk] = []
        # A list that was cut short is finished by discovery, which has a limit of time.
        if self._notes.is_complete and not corpus.options.debug:
            visitor = DiscoveryReader(reader, corpus.store, corpus.log, progress)
            for scope in self._notes.scopes:
                self._walks.append(walk := SiteWalk(visitor, corpus.source, self._notes))
                walk.resume(scope, corpus.listed)

    async def note_links(self, url: str, page: Document) -> None:
        """Take in the links of a page that the crawl has read or confirmed."""
        if page.status == "reused":
            page = replace(page, links=self._restore_links(page))
        for walk in self._walks:
            if page.links and walk.frontier.covers(page.url) and walk.follow_links(url, page):
                await walk.learn_places(page)
        if self._corpus.source.entries and not self._corpus.options.debug:
            for file in _files_in_article(page):
                self._linked_files.setdefault(file, page.url)

    def _restore_links(self, confirmed: Document) -> tuple[str, ...]:
        """Return the links of an unchanged page that gave no page last time, to try them again."""
        to_try = []
        for problem in self._old.problems_from(confirmed.url):
            is_now_listed = problem.reason == Skip.ACTION and self._client.is_listed(problem.url)
            if problem.reason not in _LASTING or is_now_listed:
                to_try.append(problem.url)
            elif not self._notes.why_skipped(problem.url):
                self._notes.skip(problem.url, Skip(problem.reason), confirmed.url)
                self._notes.note_target(problem.url, problem.target)
        return tuple(to_try)

    async def list_linked_pages(self) -> list[str]:
        """Follow the links that were noted. Return the pages and files that are new to the list."""
        found = []
        for walk in self._walks:
            await walk.read_on()
            for url in walk.pages:
                found.append(url)
                if place := walk.places.of(url):
                    self._notes.set_place(url, place)
        for url, page in self._linked_files.items():
            if self._notes.why_skipped(url):
                continue
            self._notes.note_link(url, page)
            if links.excluded(url, self._corpus.source.exclude):
                self._notes.skip(url, Skip.EXCLUDED)
            else:
                found.append(url)
        if added := self._corpus.extend(found):
            self._corpus.log.add("list.extended", pages=len(added))
        return added

    def list_old_pages(self, take_all: bool) -> list[str]:
        """Add the old pages that discovery may have overlooked to the list, and return them."""
        overlooked = (orphans if take_all else orphans_to_ask_for)(self._old, self._corpus)
        api_lists = self._notes.api_lists()
        for url, linked_from in overlooked.items():
            if linked_from in api_lists:  # Its own address may refuse a token, or show a shell.
                self._notes.note_api_page(url, api_lists[linked_from])
            self._notes.note_link(url, linked_from)
            self._notes.set_place(url, self._notes.place(url) or self._old.place(url))
        for walk in self._walks:
            walk.frontier.restore(overlooked)
        return self._corpus.extend(overlooked)


def _files_in_article(page: Document) -> list[str]:
    """Return the documents of its own site that a page's article links to.

    Discovery finds these too, but not on a page that is unchanged or that an API gave.
    """
    if page.is_file:
        return []
    hrefs = dict.fromkeys(links.in_article(page.article.html))
    to_files = (href for href in hrefs if _may_be_file(href))
    found = filter(None, (urls.page_url(html.unescape(href)) for href in to_files))
    return [url for url in found if links.is_own_file(url, page.url)]


def _may_be_file(href: str) -> bool:
    has_path = urls.without_query(href).count("/") > 2
    return has_path and links.is_readable_file(href)
