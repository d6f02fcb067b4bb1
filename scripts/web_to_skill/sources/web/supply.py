"""Getting a listed page from the nearest place that has it. The site itself is the last."""

from dataclasses import replace
from functools import partial

from web_to_skill.corpus.corpus import Load
from web_to_skill.corpus.store import Store
from web_to_skill.model.document import Document, Outcome
from web_to_skill.net import links
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.reuse import Reuse, is_comparable
from web_to_skill.sources.web.api_pages import ApiArticles, ApiFiles
from web_to_skill.sources.web.orphans import orphans
from web_to_skill.sources.web.reading.downloader import Download
from web_to_skill.sources.web.reading.reader import Reader


class PageSupply:
    """Gives the crawl each page, as a finished document or as a download to be converted."""

    def __init__(self, reader: Reader, reuse: Reuse, from_discovery: Store | None) -> None:
        self._reader, self._reuse, self._corpus = reader, reuse, reuse.corpus
        self._from_discovery = from_discovery
        self._api = ApiArticles(reader.client, from_discovery, bool(reuse.old.linked_from))
        self._api_files = ApiFiles(reader.client, self._corpus.discovery.api_lists().values())
        self._on_disk: dict[str, Load] = {}
        self._read_by_discovery: set[str] = set()
        self.must_render = self._corpus.source.render == "always"
        # A confirmed page shows no links, and only links can tell whether an orphan is still named.
        self._may_confirm_pages = all(map(links.is_readable_file, orphans(reuse.old, self._corpus)))

    async def get(self, url: str) -> Download | Outcome:
        """Return the page from an interrupted run, from discovery, or else from the site."""
        stored = self._corpus.store.get(url)
        if isinstance(stored, Document) and not self._is_lacking(stored):
            self._on_disk[url] = partial(self._corpus.store.get, url)
            return stored
        seen = await self._take_from_discovery(url)
        if isinstance(seen, Document | Download):
            return seen
        if confirmed := await self._unchanged_file(url):
            return confirmed
        return await self._ask_site(url, is_last_try=isinstance(seen, PageError))

    async def get_again(self, url: str, is_last_try: bool) -> Download | Outcome:
        """Return the page from the site, whatever this run has stored of it."""
        self._read_by_discovery.discard(url)
        return await self._ask_site(url, is_last_try)

    def take_loader(self, url: str) -> Load | None:
        """Return a function that reads the page's document back, if that is on disk already."""
        return self._on_disk.pop(url, None)

    def was_read_by_discovery(self, url: str) -> bool:
        return url in self._read_by_discovery

    def is_unchanged_file(self, url: str) -> bool:
        """Return whether discovery found this page of a built site's folder as it was."""
        # The scripts' list may be old, and a file may have changed since.
        return not self._corpus.options.is_chain and self._corpus.discovery.is_unchanged_file(url)

    async def _take_from_discovery(self, url: str) -> Download | Outcome | None:
        """Return what discovery got for the page a short while ago, if anything."""
        self._read_by_discovery.discard(url)
        if not (store := self._from_discovery):
            return None
        seen = store.get(url, whole=self.must_render, max_age=limits.RESPONSE_AGE_SECONDS)
        if not isinstance(seen, Document):
            return seen
        if self._reader.client.policy.obey_robots:
            await self._reader.client.robots.admit(url)
        if seen.has_no_article or self._is_lacking(seen):
            return Download(seen.response) if seen.response else None
        self._on_disk[url] = partial(store.get, url)
        self._read_by_discovery.add(url)
        return replace(seen, links=())  # Discovery has followed them.

    async def _unchanged_file(self, url: str) -> Document | None:
        if not (self.is_unchanged_file(url) and (old := self._old_copy(url))):
            return None
        if not await self._reader.downloader.confirmer.are_unchanged(old.evidence.loads):
            return None
        self._on_disk[url] = partial(self._confirmed_copy, url)
        return old.confirmed()

    async def _ask_site(self, url: str, is_last_try: bool) -> Download | Document:
        downloader = self._reader.downloader
        if api_page := self._corpus.discovery.api_page(url):
            old = self._reuse.old_copy(url)
            etag = old.evidence.source.etag if old and is_comparable(old.evidence) else ""
            if old and await self._api.is_unchanged(url, *api_page, etag):
                self._on_disk[url] = partial(self._confirmed_copy, url)
                return old.confirmed()
            downloader.from_api[url] = partial(self._api.get, url, *api_page)
        elif self._api_files.needs_api(url):
            downloader.from_api[url] = partial(self._api_files.download, url)
        found = await downloader.download(url, self._old_copy(url), last_try=is_last_try)
        if isinstance(found, Document):
            # It is stored at once, in case the run is killed before its turn.
            self._corpus.store.put(url, found, whole=False)
            self._on_disk[url] = partial(self._corpus.store.get, url)
        return found

    def _confirmed_copy(self, url: str) -> Document | None:
        old = self._reuse.old_copy(url)
        return old.confirmed() if old else None

    def _old_copy(self, url: str) -> Document | None:
        if not (self._may_confirm_pages or links.is_readable_file(url)):
            return None
        old = self._reuse.old_copy(url)
        return None if old and self._lacks_rendering(old) else old

    def _is_lacking(self, page: Document) -> bool:
        """Return whether an earlier run read less of the page than this one would."""
        return self._lacks_rendering(page) or self._reuse.has_unread_pictures(page)

    def _lacks_rendering(self, page: Document) -> bool:
        """Return whether the page skipped the browser, although every page must go through it."""
        return self.must_render and not page.is_file and page.evidence.fetched_with == "http"
