"""Reading pages for discovery. Each is kept, for a rerun and for the crawl that follows."""

from __future__ import annotations

from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from web_to_skill import limits
from web_to_skill.formats.page import Outcome, Page
from web_to_skill.formats.run_log import RunLog
from web_to_skill.formats.store import Store
from web_to_skill.net import links
from web_to_skill.net.client import Client
from web_to_skill.pages.downloader import Download
from web_to_skill.pages.loader import View, following
from web_to_skill.pages.pipeline import read_pages
from web_to_skill.pages.reader import Reader
from web_to_skill.progress import Progress


class CutShort(Exception):
    """Discovery cannot go on now; a rerun may."""


class Visitor:
    def __init__(self, client: Client, store: Store, log: RunLog, progress: Progress) -> None:
        self.reader = Reader(client, self._must_render, explore=True)
        self.log = log
        self.fresh = 0  # Pages that this run has read, and no earlier one had.
        self.faults = 0  # Pages and lists whose links are unknown, for a fault that may pass.
        self._store, self._progress = store, progress
        self._done = 0
        self._render_all = False
        self._folders: set[str] | None = None

    def render_each_folder(self, entry: str) -> None:
        """Scripts draw this site's menu, which may differ from one section to the next."""
        self._folders = {_folder(entry)}

    def render_all(self) -> None:
        self._render_all = True

    def _must_render(self, url: str) -> bool:
        if self._folders is not None and _folder(url) not in self._folders:
            self._folders.add(_folder(url))
            return True
        return self._render_all

    async def open(self, entry: str) -> View:
        download = await self.reader.download(entry)
        assert isinstance(download, Download)
        return await following(download.response, self.reader.loader.plain, self.reader.client.page)

    async def finish(self, plain: View) -> Outcome:
        outcome = await self.reader.finish(plain.url, Download(plain.response))
        self._keep(plain.url, outcome)
        return outcome

    async def read(
        self, queue: deque[str], total: Callable[[], int]
    ) -> AsyncGenerator[tuple[str, Outcome], None]:
        kept: set[str] = set()

        async def download(url: str) -> Download | Outcome:
            if outcome := self._store.get(url, whole=True):
                kept.add(url)
                return outcome
            return await self.reader.download(url)

        pages = read_pages(queue, self.reader, download, spared=kept)
        async with aclosing(pages) as outcomes:
            async for url, outcome in outcomes:
                if url not in kept:
                    self._keep(url, outcome)
                    self.fresh += isinstance(outcome, Page)
                self._done += 1
                self._progress.step("Finding pages", min(self._done, total()), total())
                yield url, outcome
        if queue:
            raise CutShort(f"{limits.TIMEOUTS_IN_A_ROW} pages in a row timed out")

    def _keep(self, url: str, outcome: Outcome) -> None:
        self._store.put(url, outcome, whole=True)
        if isinstance(outcome, Page) and outcome.url != url:
            self._store.put(outcome.url, outcome, whole=True)


def _folder(url: str) -> str:
    return links.location(url).rstrip("/").rpartition("/")[0]
