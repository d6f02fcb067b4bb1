"""Getting each listed page: from an interrupted run, from discovery, an old skill or the site."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import replace
from functools import partial

from web_to_skill import limits
from web_to_skill.crawl.results import Results
from web_to_skill.errors import PageError
from web_to_skill.extract.records import EXTRACTOR_VERSION
from web_to_skill.formats.page import Outcome, Page
from web_to_skill.formats.run_log import RunLog
from web_to_skill.formats.store import Store
from web_to_skill.net.client import Client
from web_to_skill.pages.downloader import Download
from web_to_skill.pages.pipeline import read_pages
from web_to_skill.pages.reader import Reader

OldPages = Callable[[str], Page | None]


class Loop:
    def __init__(
        self,
        client: Client,
        results: Results,
        log: RunLog,
        *,
        store: Store,
        received: Store | None,
        old: OldPages,
        render_always: bool,
    ) -> None:
        self._reader = Reader(client, lambda url: self._render, explore=False)
        self._results, self._log = results, log
        self._store, self._received, self._old = store, received, old
        self._render = render_always
        self._sources: dict[str, Store] = {}  # For pages that are on disk already.

    async def run(self, listed: list[str], step: Callable[[], None]) -> None:
        queue = deque(listed)
        try:
            await self._read(queue, step)
            if not queue and (again := self._results.recall(self._reader.templates.condemned)):
                self._log.add("template.recalled", pages=len(again))
                self._render, queue = True, deque(again)
                await self._read(queue, step)
        finally:
            await self._reader.close()
        if queue:
            self._log.add("run.timeouts", why=f"{limits.TIMEOUTS_IN_A_ROW} timeouts in a row")
        for url in queue:
            self._keep_old(url, PageError("timeout", "the crawl stopped before it"))

    async def _read(self, queue: deque[str], step: Callable[[], None]) -> None:
        async with aclosing(read_pages(queue, self._reader, self._download)) as outcomes:
            async for url, outcome in outcomes:
                await self._take(url, outcome)
                step()

    async def _download(self, url: str) -> Download | Outcome:
        if (done := self._store.get(url)) and not self._needs_rendering(done):
            self._sources[url] = self._store
            return done
        received = self._received
        seen = received and received.get(url, self._render, limits.RESPONSE_AGE_SECONDS)
        if received and seen and not _worth_asking_again(seen):
            if self._reader.client.manners.obey_robots:
                await self._reader.client.robots.admit(url)
            if isinstance(seen, PageError) or not (seen.hollow or self._needs_rendering(seen)):
                self._sources[url] = received
                return seen
            if seen.response:
                return Download(seen.response)
        old = self._old(url)
        return await self._reader.download(url, None if self._needs_rendering(old) else old)

    def _needs_rendering(self, page: Outcome | None) -> bool:
        return self._render and isinstance(page, Page) and page.evidence.fetched_with == "http"

    async def _take(self, url: str, outcome: Outcome) -> None:
        source = self._sources.pop(url, None)
        if isinstance(outcome, PageError):
            if not outcome.passing:
                self._store.put(url, outcome, whole=False)
            if not (outcome.passing and self._keep_old(url, outcome)):
                self._results.fail(url, outcome)
            return
        if outcome.evidence.condemns:
            self._reader.templates.condemn(outcome.evidence.template)
        if outcome.status == "saved" and (old := self._old(url)):
            same = old.evidence.article == outcome.evidence.article
            if same and old.evidence.extractor in {0, EXTRACTOR_VERSION}:
                outcome = replace(outcome, status="reused")
            elif outcome.evidence.incomplete and not old.evidence.incomplete:
                self._keep_old(url, PageError("network", "part of the page did not load"))
                return
        if not source:
            source = self._store
            source.put(url, outcome, whole=False)
        load = partial(source.get, url)
        await self._reader.loader.work(partial(self._results.save, url, outcome, load))

    def _keep_old(self, url: str, why: PageError) -> bool:
        if not (old := self._old(url)):
            return False
        self._log.fault("page.unreachable", url, why)
        self._results.save(
            url, replace(old, status="unconfirmed"), partial(self._old, url), unchecked=True
        )
        return True


def _worth_asking_again(seen: Outcome) -> bool:
    """For a fault that may have passed, or a refusal that this run's flags may lift."""
    return isinstance(seen, PageError) and (seen.passing or seen.reason in {"robots", "address"})
